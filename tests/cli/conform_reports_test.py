"""What a conformance run shows on the terminal, and what it leaves in files."""

import json
import re
import unicodedata
import unittest

from conforming import FORMATTED, OTHER, Conforming, example, requirement

COLOUR = re.compile(r"\x1b\[[\d;]*m")
FOLDER = ".fuzzd/conform"


def cells(line):
    """The line with one character for each column of a terminal."""
    return "".join(char * 2 if unicodedata.east_asian_width(char) in "WF" else char
                   for char in line.expandtabs() if not unicodedata.combining(char))


class Display(Conforming):
    def setUp(self):
        super().setUp()
        self.pair(formatted=OTHER + "int a_rather_long_name;\n")

    def show(self, columns=120):
        self.env["COLUMNS"] = str(columns)
        return self.fuzzctl("conform", status=1).stdout

    def boxes(self, text):
        """The top, left, width and height of each box. All its sides must be straight."""
        rows = [cells(line) for line in text.splitlines()]
        found = []
        for top, row in enumerate(rows):
            for edge in re.finditer("[┌╭].*?[┐╮]", row):
                left, right = edge.start(), edge.end() - 1
                sides = " ".join(below[left:left + 1] + below[right:right + 1]
                                 for below in rows[top + 1:])
                outline = re.match("(││ )+[└╰][┘╯]", sides)
                self.assertTrue(outline, text)
                found.append((top, left, right - left + 1, len(outline[0].split()) + 1))
        self.assertEqual(len(found), 2, text)
        return found

    def assert_side_by_side(self, text):
        first, second = self.boxes(text)
        self.assertEqual((first[0], first[2:]), (second[0], second[2:]), text)
        self.assertLessEqual(second[1] + second[2], 120, text)
        return first

    def test_the_boxes_are_side_by_side_and_alike_with_the_diff_beneath(self):
        text = self.show()
        top, _, _, height = self.assert_side_by_side(text)
        lines = text.splitlines()
        self.assertRegex(lines[top], "(?i)expected.*actual")
        self.assertRegex(text, "return 2;.*│.*return 1;")
        self.assertRegex("\n".join(lines[top + height:]), r"-  return 2;\n *\+  return 1;")

    def test_tabs_and_wide_characters_keep_the_sides_straight(self):
        self.pair(formatted=OTHER + "//\t漢字 🙂 e\u0301\n")
        self.assert_side_by_side(self.show())

    def test_a_narrow_terminal_stacks_the_boxes(self):
        first, second = self.boxes(self.show(columns=40))
        self.assertGreaterEqual(second[0], first[0] + first[3])
        self.assertEqual(first[1:3], second[1:3])
        self.assertLessEqual(first[1] + first[2], 40)

    def test_the_diff_is_whole_however_long_the_texts(self):
        names = [f"name_{index}_{'x' * 150 * (index == 7)}" for index in range(300)]
        self.pair(formatted="".join(f"int {name};\n" for name in names))
        text = self.show()
        self.assertEqual(re.findall(r"(?m)^ *-int (name\w+);$", text), names)
        for _, left, width, _ in self.boxes(text):
            self.assertLessEqual(left + width, 120)

    def test_colour_highlights_the_boxes_and_changes_nothing_else(self):
        plain = self.show()
        self.assertNotIn("\x1b", plain)
        del self.env["NO_COLOR"]
        self.assertNotIn("\x1b", self.show())
        self.env["FORCE_COLOR"] = "1"
        coloured = self.show()
        self.assertRegex(coloured, "│[^│\n]*\x1b[^│\n]*2")
        self.assertEqual(self.boxes(COLOUR.sub("", coloured)), self.boxes(plain))
        self.assertNotIn("\x1b", self.read(f"{FOLDER}/report.md"))

    def test_a_passing_run_shows_no_box(self):
        self.pair()
        text = self.fuzzctl("conform").stdout
        self.assertIn("1 passed", text)
        self.assertNotIn("│", text)


class Folder(Conforming):
    def diffs(self, suffix, folder=FOLDER):
        return sorted(path.read_text() for path in (self.dir / folder).glob(f"diffs/**/*{suffix}"))

    def test_it_holds_both_sides_the_diff_and_the_json(self):
        self.pair(formatted=OTHER)
        self.pair("good")
        report = self.conform(status=1)
        self.assertEqual(json.loads(self.read(f"{FOLDER}/report.json")), report)
        self.assertEqual((self.diffs(".expected"), self.diffs(".actual")), ([OTHER], [FORMATTED]))
        diff, = self.diffs(".diff")
        self.assertIn("\n-  return 2;\n+  return 1;\n", diff)

    def test_cases_with_like_names_get_files_of_their_own(self):
        texts = [f"int n{index};\n" for index in range(5)]
        for name, text in zip(("a/b", "a_b", "a-b"), texts):
            self.pair(name, formatted=text)
        self.page(example(after=texts[3]), example(after=texts[4]))
        self.conform(status=1)
        self.assertEqual(self.diffs(".expected"), texts)

    def test_it_is_cleared_once_for_all_the_suites_of_a_run(self):
        self.suite('[suite.more]\npaths = ["more"]')
        self.pair(formatted="int a;\n")
        self.pair(formatted="int b;\n", folder="more")
        self.conform(status=1)
        self.assertEqual(self.diffs(".expected"), ["int a;\n", "int b;\n"])
        self.pair()
        self.conform(status=1)
        self.assertEqual(self.diffs(".expected"), ["int b;\n"])

    def test_another_folder_may_be_new_or_empty(self):
        self.pair(formatted=OTHER)
        (self.dir / "empty").mkdir()
        for folder in ("out/new", "empty", "empty"):
            self.conform("-o", folder, status=1)
            self.assertEqual(self.diffs(".expected", folder), [OTHER])
        self.assertFalse((self.dir / FOLDER).exists())

    def test_a_folder_that_it_did_not_fill_is_refused(self):
        self.pair()
        for index, name in enumerate(("notes.txt", "report.md", "diffs/mine.diff")):
            with self.subTest(name):
                self.write(f"mine{index}/{name}", "Mine.\n")
                self.refuses(f"mine{index}", "conform", "-o", f"mine{index}")
                self.assertEqual(self.read(f"mine{index}/{name}"), "Mine.\n")


class Markdown(Conforming):
    def setUp(self):
        super().setUp()
        self.write("cases/requirements.toml", requirement(1))
        self.pair("a_req_cli_001_good")
        self.pair("z-wrong", formatted=OTHER)

    def test_failures_come_before_the_matrix(self):
        self.conform(status=1)
        self.assertRegex(self.read(f"{FOLDER}/report.md"),
                         r"(?s)^((?!REQ-CLI-001).)*z-wrong.*return 2;.*\|[^\n]*REQ-CLI-001")

    def test_what_a_gate_found_is_in_the_report_and_on_the_terminal(self):
        text = self.fuzzctl("conform", "--close", "9.9", status=1).stdout
        self.assertIn("9.9", text)
        self.assertIn("9.9", self.read(f"{FOLDER}/report.md"))

    def test_the_report_is_appended_to_the_job_summary(self):
        self.env["GITHUB_STEP_SUMMARY"] = str(self.write("job.md", "An earlier step.\n"))
        self.conform(status=1)
        summary = self.read("job.md")
        self.assertTrue(summary.startswith("An earlier step.\n"), summary)
        self.assertIn(self.read(f"{FOLDER}/report.md"), summary)

        self.conform("--summary", "other.md", status=1)
        self.assertIn(self.read(f"{FOLDER}/report.md"), self.read("other.md"))
        self.assertEqual(self.read("job.md"), summary)


if __name__ == "__main__":
    unittest.main()
