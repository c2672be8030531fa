"""Sweeping a target that prints a tree."""

import unittest

from conforming import BABEL
from support import Project, oracles

# `tree` is the words of the source, with "comment" for each comment. A fault may change it, and
# may add to the output through `more` and `notes`.
PARSER = """\
#!/bin/sh
source=$(cat)
tree=$(printf '%s\\n' "$source" | planted --dump) || exit 1
tree=${tree%)}
after_return() { case $tree in *"return comment"*) true ;; *) false ;; esac; }
FAULT
printf '{"ast": {"children": [{"children": ['
for word in $tree; do
  [ "$word" = comment ] || printf '{"type": "Word", "text": "%s"}, ' "$word"
done
printf '{"type": "End", "at": %d}]}]%s}, "diagnostics": [%s]}\\n' "${#source}" "$more" "$notes"
"""

TARGET = """\
[target.mine]
languages = ["c"]
corpus = ["src"]
command = ["./parse"]
parser = true
reads = []
"""


class Planted(Project):
    def setUp(self):
        super().setUp()
        self.write("src/a.c", "int f() { return 1; }\n")
        self.write("fuzzd.toml", TARGET)
        self.parser(name="correct")

    def parser(self, fault="", name="parse"):
        self.script(name, PARSER.replace("FAULT", fault))

    def fires(self, fault, oracle, *args, lane="gaps"):
        self.parser(fault)
        self.sweep(*args, lane=lane)
        findings = self.findings()
        self.assertEqual(oracles(findings), [oracle])
        for key in ("id", "label"):
            self.assertEqual(self.json("repro", findings[0][key], status=1)["oracle"], oracle)
        self.fuzzctl("repro", findings[0]["id"], "--exe", "./correct")
        return findings[0]

    def test_a_correct_parser_passes_although_positions_move(self):
        self.parser()
        run = self.sweep("--lane", "corpus", "--lane", "whitespace", status=0)
        self.assertGreater(run["probes"], 50)
        self.assertEqual(run["hits"], 0)

    def test_crash(self):
        self.assertIn("return", self.fires("after_return && kill -SEGV $$", "crash")["minimal"])

    def test_hang(self):
        self.write("src/a.c", "int stuck;\n")
        self.parser("case $tree in *stuck*) exec sleep 1000 ;; esac")
        self.assertIn("hang", self.fuzzctl("check", "--timeout", "1s", "src", status=1).stdout)

    def test_rejects_valid(self):
        self.fires("after_return && echo 'expected a value' >&2 && exit 1", "rejects-valid")

    def test_output_that_is_not_json(self):
        self.fires("after_return && echo 'skipping a comment'", "output-unparsable")

    def test_another_answer_each_time(self):
        self.fires('case $tree in *return*) more=", \\"id\\": \\"$$\\"" ;; esac',
                   "nondeterministic", lane="corpus")

    def test_a_tree_that_a_comment_changes(self):
        finding = self.fires('after_return && tree="$tree void"', "meaning-changed")
        self.assertRegex(finding["minimal"], r"return\s*/[*/]")

    def test_a_diagnostic_that_a_comment_causes(self):
        self.fires("""after_return && notes='{"code": "E1", "level": "error"}'""",
                   "meaning-changed")

    def test_a_tree_that_whitespace_changes(self):
        self.fires('case $source in *"return\t"*) tree="$tree tab" ;; esac',
                   "whitespace-sensitive", lane="whitespace")

    def test_comments_and_the_wording_of_diagnostics_are_not_compared(self):
        self.parser("""\
more=', "nodes": []'
after_return && more=', "leadingTrivia": ["a"], "nodes": [{"kind": "LineComment"}]'
notes='{"code": "W1", "level": "warning", "message": "at byte '${#source}'"}'""")
        self.sweep(status=0)

    def test_keys_that_hold_source_text_can_be_ignored(self):
        self.fires("""more=', "raw": "a"'; after_return && more=', "raw": "b"'""",
                   "meaning-changed")
        self.forget_state()
        self.write("fuzzd.toml", TARGET + 'tree.ignore = ["raw"]\n')
        self.sweep(status=0)

    def test_the_flag_makes_a_parser_of_a_bare_command(self):
        (self.dir / "fuzzd.toml").unlink()
        self.parser('after_return && tree="$tree void"')
        self.sweep("--parser", "--language", "c", "src", "--", "./parse")
        finding = self.findings()[0]
        self.assertEqual(self.json("repro", finding["id"], status=1)["oracle"], "meaning-changed")


class Babel(Project):
    def test_a_real_parser_has_no_false_finding(self):
        (self.dir / "fuzzd.toml").unlink()
        self.write("parse.js", BABEL)
        self.write("a.js", "f('🙂');\nlet a = [];\nif (a) {}\n")
        run = self.sweep("--parser", "--language", "javascript", "a.js", "--", "node", "parse.js",
                         status=0, jobs=2)
        self.assertGreater(run["probes"], 50)
        self.assertEqual((run["hits"], run["complete"]), (0, True))


if __name__ == "__main__":
    unittest.main()
