"""Formatting a folder in place: each rule fires in each mode on its planted bug."""

import unittest

from writing import LANGUAGE, Writing, kinds

RULES = """\
[target.planted.project]
no_arguments = ["{exe}", "--write"]
folder = ["{exe}", "--write"]
files = ["{exe}", "--write"]
count = 'changed (\\d+)'
"""

MANIFEST = 'manifest = { "planted.toml" = "# The root.\\n" }\n'

MODES = ["project:files", "project:folder", "project:no-arguments"]


def paths(reproduction):
    return [line[4:-4] for line in reproduction.splitlines() if line.startswith("==> ")]


class Projects(Writing):
    lane = "project"

    def declare(self, rules=RULES + MANIFEST, trials=9):
        """Each mode gets a plain trial, then one with a broken file, then one with CRLF."""
        self.configure(f"{rules}[lane.project]\ntrials = {trials}")

    def fires(self, bug, rule, files, trials=9):
        """It is one finding with hits in every mode, which is shrunk to this many files."""
        self.declare(trials=trials)
        finding = self.find(bug)
        self.assert_replays(finding, "project")
        self.assertIn(rule, finding["summary"])
        self.assertEqual(kinds(self.labels()), MODES)
        self.assertEqual(len(paths(finding["minimal"])), files, finding["minimal"])
        return finding

    def test_the_correct_formatter_passes(self):
        self.configure(RULES + MANIFEST)
        run = self.sweep(status=0)
        self.assertEqual((run["probes"], run["complete"]), (12, True))
        self.assertFalse((self.dir / ".fuzzd/projects").exists())

    def test_the_exit_status(self):
        self.fires("write-fails", "does not exit with 0", 1)

    def test_a_file_that_differs_from_standard_input(self):
        self.fires("write-trims", "a file differs", 1, trials=3)

    def test_crlf(self):
        finding = self.fires("write-keeps-cr", "a CRLF file differs", 1)
        self.assertRegex(finding["minimal"], r" <==\nint a;\s*\r\n$")

    def test_the_count(self):
        self.fires("write-miscounts", "the reported count is wrong", 1)

    def test_a_second_run(self):
        self.fires("write-again", "a second run changes a file", 1, trials=3)

    def test_a_file_that_does_not_parse_is_left_alone(self):
        self.fires("write-empties", "a file that does not parse is changed", 1)

    def test_a_file_that_does_not_parse_harms_no_other(self):
        self.fires("write-stops", "harms another", 2)

    def test_a_target_may_declare_that_it_stops_at_such_a_file(self):
        self.declare(RULES + MANIFEST + "goes_on = false\n")
        self.build("write-stops")
        self.sweep(status=0)

    def test_other_files_are_untouched(self):
        finding = self.fires("write-strays", "another file is touched", 2)
        self.assertIn("src/m.c.orig", paths(finding["minimal"]))

    def test_two_broken_rules_are_two_findings(self):
        self.declare(trials=3)
        self.build("write-fails", "write-strays")
        self.sweep()
        self.assertCountEqual([finding["summary"].split(":")[0] for finding in self.findings()],
                              ["it does not exit with 0", "another file is touched"])

    def test_without_its_manifest_the_target_finds_no_project(self):
        self.declare(RULES, trials=3)
        self.sweep()
        self.assertEqual(kinds(self.labels()), ["project:no-arguments"])

    def test_keep_leaves_each_folder_as_the_target_left_it(self):
        self.declare(RULES + MANIFEST + 'sources = "lib/c"\navoid = "union"\n', trials=3)
        self.sweep(status=0)
        self.sweep("--keep", status=0)
        folders = list((self.dir / ".fuzzd/projects").iterdir())
        self.assertEqual(len(folders), 3)
        formatted = self.execute("./planted", stdin=self.read("lang/seeds/pick.c")).stdout
        for folder in folders:
            self.assertEqual((folder / "planted.toml").read_text(), "# The root.\n")
            self.assertEqual({path.read_text() for path in folder.glob("lib/c/**/m[0-9].c")},
                             {formatted})

    def test_the_printed_commands_build_the_folder_and_show_the_bug(self):
        self.write("lang/seeds/pick.c", 'char *a = "100% it\'s \\\\ $HOME é";\n')
        self.declare(trials=3)
        self.find("write-trims")
        for label in self.labels():
            shown = self.json("repro", label, status=1)
            done = self.execute("sh", "-ec", "\n".join([*shown["commands"], "pwd"]))
            self.assertEqual(done.returncode, 0, done.stderr)
            folder = self.dir / done.stdout.splitlines()[-1]
            self.assertNotEqual(folder, self.dir)
            texts = "".join(f"==> {path} <==\n{(folder / path).read_text()}"
                            for path in paths(shown["input"]))
            self.assertEqual(texts, shown["output"].split("\n", 1)[1])

    def test_a_finding_comes_back_from_the_baseline(self):
        self.declare()
        finding = self.find("write-keeps-cr")
        self.fuzzctl("baseline", "update")
        self.forget_state()
        self.assertEqual(self.sweep(lane="corpus", status=0)["known"], [finding["id"]])
        self.build()
        self.assertEqual(self.sweep(lane="corpus")["stale"], [finding["id"]])

    def test_batch_is_enough_and_a_plain_command_is_not(self):
        self.assertEqual(self.sweep(status=0)["probes"], 12)
        self.refuses("neither `batch` nor", "run", "--lane", "project", "--language", LANGUAGE,
                     "--", "./correct")

    def test_bad_configs(self):
        table = "[target.planted.project]\n"
        self.refuses_configs((table + 'folders = ["a"]', 2, "folders"),
                             (table + 'sources = "../src"', 2, "within the project"),
                             (table + 'manifest = { "../a" = "" }', 2, "within the project"),
                             (table + 'count = "("', 2, "count"),
                             ("[lane.project]\ntrials = 0", 2, "trials"))


if __name__ == "__main__":
    unittest.main()
