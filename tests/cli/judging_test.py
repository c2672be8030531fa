"""The language's parser decides, and what it cannot read leaves no silent hole."""

import unittest

from support import Project, oracles

# The grammar reads the first, and neither it nor the parser reads the second.
BEYOND_THE_PARSER = "class A { constructor() {} constructor() {} }\n"
BEYOND_BOTH = "let x = a ~> b ?! c;\n"

# It takes what Python's grammar takes, but for the word `recent`.
OLD_PARSER = """\
#!/bin/sh
text=$(cat)
case $text in
  *recent*) echo "line 1: this needs version 2" >&2; exit 1 ;;
  *broken*) echo "line 1: this is broken" >&2; exit 1 ;;
esac
"""


class Judging(Project):
    def setUp(self):
        super().setUp()
        (self.dir / "fuzzd.toml").unlink()

    def sed(self, script):
        self.script("fmt", f"#!/bin/sh\nexec sed -E '{script}'\n")
        return "--", "./fmt"

    def verdict(self, name, text, script, *flags):
        self.write(name, text)
        language = {"js": "javascript", "py": "python", "d": "d"}[name.split(".")[1]]
        flags = flags or ("--language", language)
        done = self.execute("fuzzctl", "check", *flags, name, *self.sed(script))
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return [one for one in ("meaning-changed", "output-unparsable") if one in done.stdout]

    def test_a_second_pass_vouches_for_nothing(self):
        self.write("fuzzd.toml", '[target.lax]\nlanguages = ["javascript"]\ncommand = ["./fmt"]\n'
                                 "checks_syntax = true\n")
        self.assertEqual(self.verdict("a.js", "function f(...a) {}\n", r"s/\.a\)/.a,)/",
                                      "--target", "lax"), ["output-unparsable"])

    def test_the_parser_convicts_in_a_packed_sweep_and_in_shrinking(self):
        self.write("a.js", "first(1);\nx = [a, , b];\nlast(2);\n")
        self.sweep("--language", "javascript", "a.js", *self.sed(r"/\/\*/s/, , /, /"))
        self.assertEqual(oracles(self.findings()), ["meaning-changed"])
        self.assertEqual({one["validated"] for one in self.findings()}, {True})

    def test_a_line_break_that_the_grammar_overlooks_is_put_to_the_parser(self):
        self.write("a.ts", "type A = B[];\n")
        done = self.fuzzctl("check", "--language", "typescript", "a.ts",
                            *self.sed(r"s/B\[/B\n[/"), status=1)
        self.assertIn("meaning-changed", done.stdout)

    def test_the_rest_of_a_file_is_judged_beside_a_statement_that_cannot_be_read(self):
        for odd in BEYOND_THE_PARSER, BEYOND_BOTH:
            for text in (odd + "y = [a, , b];\n", f"function f() {{\n{odd}y = [a, , b];\n}}\n"):
                with self.subTest(text):
                    self.assertEqual(self.verdict("a.js", text, "s/, , /, /"), ["meaning-changed"])
                    self.assertEqual(self.verdict("a.js", text, "s/b]/b/"), ["output-unparsable"])
                    self.assertEqual(self.verdict("a.js", text, "s/b]/(b),]/"), [])

    def test_what_only_the_grammar_reads_is_judged_by_the_rewrites(self):
        text = "class A { constructor() {} constructor(b, c) {} }\n"
        self.assertEqual(self.verdict("a.js", text, "s/b, c/c, b/"), ["meaning-changed"])
        self.assertEqual(self.verdict("a.js", text, r"s/b, c\)/b, c,)/"), [])

    def test_a_block_of_python_keeps_a_body(self):
        text = "def f():\n    a ?? b\n    return (c,)\n"
        self.assertEqual(self.verdict("a.py", text, "s/c,/c/"), ["meaning-changed"])
        self.assertEqual(self.verdict("a.py", text, r"s/\(c,\)/c,/"), [])

    def test_a_language_without_trees_is_judged_beside_what_its_grammar_cannot_read(self):
        text = "int a = 1 $$ 2;\nint b = (c + d) * e;\n"
        self.assertEqual(self.verdict("a.d", text, r"s/\(c \+ d\)/c + d/"), ["meaning-changed"])
        self.assertEqual(self.verdict("a.d", text, r"s/ \* /*/"), [])

    def test_a_run_counts_the_seeds_that_lost_validation_and_validates_what_it_shrinks(self):
        self.write("src/a.js", BEYOND_THE_PARSER + "y = [a, , b];\n")
        self.write("src/b.js", "z = 1;\n")
        args = "--language", "javascript", "src", *self.sed("s/, ?,/,/")
        for _ in range(2):  # The second run has only the state to go by.
            run = self.sweep(*args, lane="corpus")
            self.assertEqual(run["files"]["unvalidated"], 1)
            self.assertEqual(run["unvalidated"][0]["path"], "src/a.js")
            self.assertRegex(run["unvalidated"][0]["reason"], "parser cannot read.*constructor")
        self.assertEqual([one["validated"] for one in self.findings()], [True])
        self.assertIn("1 seed lost validation",
                      self.fuzzctl("run", "--lane", "corpus", *args, status=1).stdout)

    def test_a_missing_parser_is_counted_too(self):
        self.write("toy.toml", 'extends = "json"\nname = "toy"\n'
                               'grammar_symbol = "tree_sitter_json"\n'
                               'validate.command = ["no-such-parser"]\n')
        self.write("a.json", "[1]\n")
        run = self.sweep("--language", "toy.toml", "a.json", "--", "cat", lane="corpus", status=0)
        self.assertIn("cannot find no-such-parser", run["unvalidated"][0]["reason"])

    def test_a_parser_that_is_too_old_blames_no_one_but_still_refuses_mistakes(self):
        self.script("old", OLD_PARSER)
        self.write("toy.toml", """\
extends = "python"
name = "toy"
grammar_symbol = "tree_sitter_python"
[validate]
command = ["{here}/old"]
syntax = [{ id = "2", name = "version 2", sample = "recent" }]
""")
        self.write("a.py", "word\n")
        flags = "check", "--language", "toy.toml", "a.py"
        done = self.fuzzctl(*flags, *self.sed("s/word/recent/"))
        self.assertIn("too old for version 2", done.stderr)
        self.assertIn("output-unparsable",
                      self.fuzzctl(*flags, *self.sed("s/word/broken/"), status=1).stdout)

    def test_a_parser_that_dies_on_an_output_does_not_acquit_it(self):
        self.script("frail", "#!/bin/sh\n! grep -q other || kill -9 $$\n")
        self.write("fuzzd.toml", '[target.own]\nlanguages = ["python"]\ncommand = ["./fmt"]\n'
                                 'validate = { command = ["./frail"], prints_tree = true }\n')
        self.assertEqual(self.verdict("a.py", "word\n", "s/word/other/", "--target", "own"),
                         ["meaning-changed"])

    def test_a_targets_own_check_of_syntax_leaves_the_meaning_to_the_profiles_parser(self):
        self.write("fuzzd.toml", '[target.own]\nlanguages = ["javascript"]\ncommand = ["./fmt"]\n'
                                 'validate.command = ["true"]\n')
        self.assertEqual(self.verdict("a.js", "(a?.b).c;\n", r"s/[()]//g", "--target", "own"),
                         ["meaning-changed"])


if __name__ == "__main__":
    unittest.main()
