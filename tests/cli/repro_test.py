"""Replaying labels and findings, and the commands that work on a user's own files."""

import re
import unittest

from support import SAMPLE, SMALL, Project


def short(label):
    return re.sub(r"~[0-9a-f]+", "", label).rsplit("/", 1)[-1]


class Labels(Project):
    def test_req_label_001_a_label_replays_after_its_file_is_edited_or_deleted(self):
        source = self.write("src/lib/b.c", SAMPLE)
        self.find("reject-arrow", "--half", "written")
        label = self.labels()[0]
        self.assertRegex(label, r"^lib/b\.c~[0-9a-f]{8}\[[a-z-]+\]@\d+$")
        probe = self.fuzzctl("repro", label, "--input").stdout
        self.assertTrue(probe.startswith(SAMPLE[:int(label.split("@")[1])]))
        for change in (lambda: source.write_text("int a;\n"), source.unlink):
            change()
            for name in (label, short(label)):
                self.assertEqual(self.fuzzctl("repro", name, "--input").stdout, probe)
                self.fuzzctl("repro", name, status=1)

    def test_req_label_001_a_probe_that_passed_is_rebuilt(self):
        self.sweep(status=0)
        (self.dir / "src/a.c").unlink()
        self.assertEqual(self.fuzzctl("repro", "a.c[block]@3", "--input").stdout,
                         SMALL.replace("int", "int /* fz000 */", 1))
        self.assertIn("every oracle passes", self.fuzzctl("repro", "a.c[block]@3").stdout)

    def test_req_label_002_a_short_label_of_two_files_is_refused_with_the_choices(self):
        self.write("src/app/b.c", SMALL + "int less;\n")
        self.write("src/lib/b.c", SMALL + "int more;\n")
        self.find("lose-else", "--half", "written")
        self.refuses(r"ambiguous.*lib/b\.c~", "repro", short(self.labels()[-1]))

    def test_repro_names_the_pin_and_shows_both_passes(self):
        self.write("src/a.c", SAMPLE)
        finding = self.find("settle-question")
        text = self.fuzzctl("repro", finding["id"], status=1).stdout
        for part in (self.json("pins")["pins"][0]["pin"][:12], "First pass", "Second pass", "Diff"):
            self.assertIn(part, text)
        self.assertEqual(self.fuzzctl("repro", finding["id"], "--minimal").stdout,
                         finding["minimal"])

    def test_req_finding_001_the_plain_commands_show_the_bug_in_a_shell(self):
        self.write("src/a.c", SAMPLE.replace("next()", r'''next("100% it's \\ $HOME é")'''))
        self.build("cycle-plus", "keep-tab", "crash-subscript")
        self.sweep("--lane", "whitespace")
        findings = {finding["oracle"]: finding for finding in self.findings()}
        for key in ("id", "label"):
            def outcomes(oracle):
                shown = self.json("repro", findings[oracle][key], status=1)
                return shown, [self.execute("sh", "-c", line) for line in shown["commands"]]

            for oracle, other in (("non-idempotent", "second_output"),
                                  ("whitespace-sensitive", "twin_output")):
                shown, (first, second) = outcomes(oracle)
                self.assertEqual((first.stdout, second.stdout), (shown["output"], shown[other]))
                self.assertNotEqual(first.stdout, second.stdout)
            self.assertIn("Assertion", outcomes("crash")[1][-1].stderr)


class OwnFiles(Project):
    def setUp(self):
        super().setUp()
        self.write("bad.c", SAMPLE.replace("else", "/* why not */ else"))

    def test_check_names_the_file_and_the_oracle_and_makes_no_state(self):
        self.assertEqual(self.json("check", "bad.c", "src")["passed"], 2)
        self.build("lose-else")
        text = self.fuzzctl("check", "bad.c", "src", status=1).stdout
        self.assertIn("bad.c: comment-lost", text)
        self.assertIn("1 passed, 1 failed", text)
        self.assertFalse((self.dir / ".fuzzd").exists())

    def test_check_sees_whitespace_that_changes_the_output(self):
        self.build("keep-tab")
        self.write("tab.c", SMALL.replace("return n", "return \tn"))
        self.assertIn("whitespace-sensitive", self.fuzzctl("check", "tab.c", status=1).stdout)

    def test_req_finding_004_shrink_gives_the_id_that_a_sweep_gives(self):
        finding = self.find("lose-else")
        self.assertEqual(self.json("shrink", "bad.c")["id"], finding["id"])

    def test_req_finding_003_shrink_prints_or_writes_a_small_file_that_still_fails(self):
        self.build("lose-else")
        shrunk = self.json("shrink", "bad.c", "-o", "small.c")
        self.assertEqual(shrunk["minimal"], self.read("small.c"))
        self.assertEqual(self.fuzzctl("shrink", "bad.c").stdout, shrunk["minimal"])
        self.assertLess(len(shrunk["minimal"]), 50)
        self.fuzzctl("check", "small.c", status=1)

    def test_shrink_refuses_a_file_that_passes(self):
        self.refuses("breaks no oracle", "shrink", "bad.c")


if __name__ == "__main__":
    unittest.main()
