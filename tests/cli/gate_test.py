"""Hits decide: regressions against a reference or the pin before, and what counts as fixed."""

import shutil
import unittest

from support import SYNTAX_LANES, Project, ids, without

# One assertion, so one finding, for a comment before each word that the build names.
CRASHES = """#!/bin/sh
input=$(cat; echo .)
if printf %s "$input" | tr -d ' \\n' | grep -Eq '\\*/({words})'; then
  echo "Assertion 'comment was not attached' failed" >&2
  exit 70
fi
printf %s "${{input%.}}" | planted
"""

PLAIN = """\
[target.planted]
languages = ["c"]
corpus = ["src"]
command = ["./planted"]
reject_exits = [1]
reads = []
"""


class OneMessage(Project):
    def setUp(self):
        super().setUp()
        self.write("fuzzd.toml", without(*SYNTAX_LANES) + PLAIN)
        self.write("src/a.c", "void f() { /*c*/ while (a) b(); }\n")
        self.write("src/b.c", "int g() { a = 1; b = 2; /*c*/ return a + b; }\n")

    def crash_before(self, words, name="planted"):
        self.script(name, CRASHES.format(words=words))

    def run_text(self, *args, status):
        return self.fuzzctl("run", "-j1", "--lane", "corpus", *args, status=status).stdout

    def accept(self, words):
        self.crash_before(words)
        self.sweep(lane="corpus")
        self.fuzzctl("baseline", "update", "--reason", "reported")
        (finding,) = self.findings()
        return finding

    def test_a_regression_fails_though_its_finding_is_accepted(self):
        accepted = self.accept("while")
        shutil.copy(self.dir / "planted", self.dir / "old")
        self.crash_before("while|return")
        for flags in [], ["--only-new"]:
            self.forget_state()
            run = self.sweep("--against", "./old", *flags, lane="corpus")
            (regression,) = run["regressions"]
            self.assertEqual([regression["id"]], run["failing"])
            self.assertEqual(regression["id"], accepted["id"])
            self.assertIn("return", self.json("repro", regression["repro"], status=1)["input"])
        text = self.run_text("--against", "./old", "--junit", "out.xml", status=1)
        self.assertIn("accepted, but this input passes on the reference", text)
        self.assertRegex(text, r"(?s)Options: -\n  Input:\n.*return.*comment was not attached")
        self.assertIn('message="regression: ', self.read("out.xml"))
        self.assertIn("regression: " + accepted["id"],
                      self.fuzzctl("recheck", "--against", "./old", status=1).stdout)

    def test_an_accepted_bug_that_the_reference_has_too_passes(self):
        accepted = self.accept("while|return")
        self.crash_before("return|while", name="old")
        run = self.sweep("--against", "./old", lane="corpus", status=0)
        self.assertEqual((run["known"], run["regressions"]), ([accepted["id"]], []))

    def test_two_partial_fixes_leave_nothing_to_shrink(self):
        self.write("src/c.c", "int h() { a = 1; b = 2; c = 3; d = 4; /*c*/ goto out; out:; }\n")
        name = self.accept("while|return|goto")["id"]
        for words in "return|goto", "goto":
            self.crash_before(words)
            self.fuzzctl("recheck")
        self.assertIn("goto", self.finding(name)["minimal"])
        self.assertEqual(self.json("shrink")["unshrunk"], 0)

    def test_a_partial_fix_stays_open_and_is_shrunk_again(self):
        before = self.accept("while|return")
        self.assertIn("while", before["minimal"])
        self.crash_before("return")
        self.assertIn("1 fixed in part", self.fuzzctl("recheck").stdout)
        after = self.finding(before["id"])
        self.assertEqual((after["state"], after["fixed_in_part"]), ("open", True))
        self.assertIn("return", after["minimal"])
        self.assertNotIn("a + b", after["minimal"])
        self.assertIn("fixed-in-part", self.fuzzctl("findings").stdout)

        self.fuzzctl("baseline", "update")
        self.forget_state()
        self.assertEqual(self.sweep(lane="corpus", status=0)["known"], [before["id"]])
        self.crash_before("nothing")
        self.assertEqual(self.json("recheck", status=1)["findings"],
                         [{"id": before["id"], "result": "fixed", "fixed_in_part": False}])


class Nightly(Project):
    def test_each_new_finding_is_a_regression_or_an_old_bug(self):
        self.build("lose-else")
        self.sweep(lane="corpus", status=0)
        self.build("lose-else", "repeat-return")
        text = self.fuzzctl("run", "-j1", "--lane", "gaps", status=1).stdout
        self.assertEqual({one["oracle"]: one["novelty"] for one in self.findings()},
                         {"comment-lost": "old", "comment-duplicated": "regression"})
        self.assertIn("pin before: 1 that it passes (regressions), 1 that it has too", text)

    def test_the_first_pin_says_neither(self):
        self.assertIsNone(self.find("lose-else")["novelty"])

    def test_a_run_counts_the_files_that_it_probed_itself(self):
        self.assertEqual(self.sweep(status=0)["files"]["reached"], 1)
        self.write("src/b.c", "int b;\n")
        self.write("src/c.c", "int c;\n")
        files = self.sweep(status=0)["files"]
        self.assertEqual((files["reached"], files["total"]), (2, 3))

    def test_every_failing_finding_is_printed_with_its_options(self):
        self.build("lose-compact")
        text = self.fuzzctl("run", "--lane", "gaps", "--arg=--compact", status=1).stdout
        (finding,) = self.findings()
        self.assertRegex(text, rf"(?s){finding['id']} comment-lost: .*Options: --compact\n"
                               rf"  Input:\n.*  First pass:\n.*fuzzctl repro {finding['id']}")

    def test_an_update_out_of_time_drops_nothing_that_it_has_not_replayed(self):
        found = ids(self.find_two())
        self.fuzzctl("baseline", "update")
        self.build("lose-else")
        late = self.json("baseline", "update", "--for", "0.001s")
        self.assertEqual((late["dropped"], late["entries"], late["unchecked"]), ([], 2, 2))
        timely = self.json("baseline", "update", "--for", "1h")
        self.assertEqual((len(set(timely["dropped"]) & set(found)), timely["unchecked"]), (1, 0))


class Unconfirmed(Project):
    def test_one_hit_that_only_the_fast_driver_shows_does_not_speak_for_its_group(self):
        self.write("src/a.c", "int a; /*c*/ int b;\n")
        self.write("src/b.c", "int g() { a = 1; b = 2; /*c*/ return a + b; }\n")
        self.script("planted", CRASHES.format(words="return"))
        self.script("fast", CRASHES.format(words="return|int"))
        self.script("batch", '#!/bin/sh\nfor file; do ./fast <"$file" >"$file.new" || exit; '
                             'mv "$file.new" "$file"; done\n'.replace("./", f"{self.dir}/"))
        self.write("fuzzd.toml", without(*SYNTAX_LANES) + PLAIN + 'batch = ["./batch"]\n')
        self.sweep(lane="corpus")
        (finding,) = self.findings()
        self.assertIn("return", finding["minimal"])


if __name__ == "__main__":
    unittest.main()
