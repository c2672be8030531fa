"""A language from outside the installation, and the parsers of the bundled ones."""

import re
import unittest

from support import ROOT, Project

GUIDE = (ROOT / "docs" / "languages.md").read_text()


def example(heading, syntax):
    """The guide's first block of this syntax below the heading."""
    below = GUIDE[GUIDE.index(f"# {heading}\n"):]
    return re.search(f"```{syntax}\n(.*?)```", below, re.DOTALL)[1]


class Guide(Project):
    def setUp(self):
        super().setUp()
        (self.dir / "fuzzd.toml").unlink()

    def shell(self, command, status=0):
        done = self.execute("sh", "-ec", command)
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout}\n{done.stderr}")

    def test_a_grammar_of_ones_own(self):
        # C's grammar plays the toy's, so that the planted formatter can format it.
        (self.dir / "tree-sitter-toy").symlink_to(ROOT / "node_modules" / "tree-sitter-c")
        self.shell(example("With a grammar", "sh"))
        profile = example("With a grammar", "toml")
        self.write("toy/profile.toml", profile)
        self.write("toy/seeds/a.toy", self.read("src/a.c"))
        self.build(name="toyfmt")
        check, run = example("Adding a language", "sh").splitlines()
        run = run.replace(" -- ", " --lane gaps -j 1 -- ")
        self.refuses("grammar of toy.*tree_sitter_toy", *check.split()[1:])

        self.write("toy/profile.toml", 'grammar_symbol = "tree_sitter_c"\n' + profile)
        self.shell(check)
        self.shell(run)

        self.build("lose-else", name="toyfmt")
        self.shell(run, status=1)
        [finding] = self.findings()
        self.assertEqual(finding["oracle"], "comment-lost")
        self.assertRegex(finding["label"], r"^a\.toy~")
        self.assertIn("else", finding["minimal"])
        self.assertIn("if_statement", finding["signature"])  # Only the grammar knows this name.

    def test_json_without_comments(self):
        self.write("strict.toml", example("Bundled languages", "toml"))
        self.write("a.json", '{"a": [1, 2]}\n')
        self.script("fmt", "#!/bin/sh\nexec sed 's|/[/*]|!|'\n")  # It spoils every comment.
        rest = "--lane", "corpus", "--shrink-percent", "0", "a.json", "--", "./fmt"
        self.assertEqual(self.sweep("--language", "strict.toml", *rest, status=0)["probes"], 1)
        self.assertGreater(self.sweep("--language", "json", *rest)["hits"], 0)


class Parsers(Project):
    def judges(self, language, source, **outputs):
        """Each keyword is an oracle, or `passes`, with the outputs of `source` that get it."""
        (self.dir / "fuzzd.toml").unlink()
        seeds = ROOT / "corpus" / language / "seeds"
        names = []
        # The formatter leaves all as it is, but for these copies of the source.
        script = "#!/bin/sh\ncat >in$$\n"
        expected = {}
        for oracle, texts in outputs.items():
            for text in texts:
                name = f"case{len(names)}"
                names.append(self.write(name, source + "\n" * (len(names) + 1)))
                script += f"cmp -s in$$ {names[-1]} && exec cat {self.write(name + '.out', text)}\n"
                if oracle != "passes":
                    expected[name] = oracle.replace("_", "-")
        self.script("fmt", script + "cat in$$\n")
        done = self.fuzzctl("check", "--language", language, *names, seeds, "--", "./fmt", status=1)
        self.assertNotIn("warning", done.stderr)
        failed = re.findall(r"(?m)^\S*?([^/\s]+): ([a-z-]+): ", done.stdout)
        self.assertEqual(dict(failed), expected)

    def test_css(self):
        self.judges("css", "a .b{c:.50PX/d;e:'f'}",
                    passes=['a  .b { c: 0.5px / d; e: "f"; }'],
                    meaning_changed=["a.b{c:.50PX/d;e:'f'}", "a .B{c:.50PX/d;e:'f'}",
                                     "a .b{c:.50 PX/d;e:'f'}"],
                    output_unparsable=["a .b{c:.50PX/d e:'f'}", "c:.50PX/d;e:'f';"])

    def test_css_has_selectors_and_conditions_in_its_at_rules(self):
        scope = "@scope ([a=b]) to (:nth-child(2n+1) c){}"
        supports = "@supports (a:b) and selector([a=b]){}"
        self.judges("css", scope + supports,
                    passes=[(scope + supports).replace("=b", '="b"').replace("+", " + ")],
                    meaning_changed=[scope.replace("to (", "to(") + supports,
                                     scope.replace(") c", ") > c") + supports],
                    output_unparsable=[scope.replace(") c", ")c") + supports,
                                       scope + supports.replace("selector", "selector "),
                                       scope + "@media a and(b){}", '""[a]{}', "a,>b{}"])

    def test_d(self):
        self.judges("d", "import nowhere; int a = b < c;",
                    passes=["import nowhere;\nint a=b<c;"],
                    meaning_changed=["import nowhere; int a = b > c;"],
                    output_unparsable=["import nowhere; int a = b < c < d;"])

    def test_elm(self):
        self.judges("elm", "import B\nimport A\na = (b + c) * (d)",
                    passes=["module Main exposing (a)\nimport A\nimport B\na = (b + c) * d\n"],
                    meaning_changed=["import B\nimport A\na = b + c * d\n"],
                    output_unparsable=["import B\nimport A\na = (b + c) * D.\n"])

    def test_java(self):
        self.judges("java", 'class A {static final int a = (b + c) * (d), e = f("gh");}',
                    passes=['class A {final static int a = (b + c) * d, e = f("g" + "h");}'],
                    meaning_changed=['class A {static final int a = b + c * d, e = f("gh");}',
                                     'class A {static int a = (b + c) * d, e = f("gh");}'],
                    output_unparsable=['class A {final final int a = (b + c) * d, e = f("gh");}'])

    def test_json(self):
        self.judges("json", '{"a": [1.50, "//", "\\u0041"]}',
                    passes=['{"a": [1.5, "//", "A",],}'],
                    meaning_changed=['{"a": [1.51, "//", "A"]}', '{"a": ["1.50", "//", "A"]}'],
                    output_unparsable=['{"a": [1.50 "//", "A"]}', '{"a": [,]}', '{"a": NaN}'])

    def test_toml(self):
        self.judges("toml", "a = 0x10\nb = {c = 'd'}",
                    passes=['b.c = "d"\na = 16\n'],
                    meaning_changed=["a = 16.0\nb = {c = 'd'}\n"],
                    output_unparsable=["a = 0x10\na = {c = 'd'}\n"])


if __name__ == "__main__":
    unittest.main()
