"""Setting fuzzd up: its config, and languages that a user brings."""

import shutil
import unittest

from support import BIN, SMALL, Project, oracles

LEXER_PROFILE = """\
name = "young"
extensions = [".yg"]

[comments]
line = "//"
block = ["/*", "*/"]

[lexer]
strings = [{ open = '"', escape = "\\\\" }]
operators = ["->"]
"""

GRAMMAR_PROFILE = """\
name = "mine"
extensions = [".mine"]
grammar = "mine.so"
grammar_symbol = "tree_sitter_c"

[comments]
line = "//"
block = ["/*", "*/"]

[nodes]
statements = ["*_statement", "*_definition", "declaration"]
"""


class Config(Project):
    def test_init_writes_a_config_that_runs(self):
        self.refuses("exists already", "init")
        (self.dir / "fuzzd.toml").unlink()
        self.build("lose-else")
        self.assertEqual(self.json("init", "--language", "c", "--", "./planted"),
                         {"config": "fuzzd.toml", "profile": None})
        self.assertEqual(self.sweep("src", lane="corpus", status=0)["target"], "planted")

    def test_every_setting_that_init_suggests_is_valid(self):
        self.fuzzctl("init", "--config", "new.toml", "--language", "c", "--", "./planted")
        lines = [line.removeprefix("# ") if " = " in line or line.startswith("# [") else line
                 for line in self.read("new.toml").splitlines()]
        self.assertIn("[lane.pairs]", lines)
        self.write("new.toml", "\n".join(lines))
        self.assertEqual(self.json("baseline", "--config", "new.toml")["total"], 0)

    def test_init_for_a_preset(self):
        self.fuzzctl("init", "--config", "new.toml", "--target", "clang-format")
        self.assertEqual(self.json("check", "--config", "new.toml", "src")["passed"], 1)

    def test_paths_are_relative_to_the_config(self):
        self.build("lose-else")
        self.dir = self.dir / "elsewhere"
        self.dir.mkdir()
        self.sweep("--config", "../fuzzd.toml")
        self.fuzzctl("baseline", "update", "--config", "../fuzzd.toml")
        self.assertIn("comment-lost", self.read("../fuzzd.baseline"))

    def test_a_lane_of_weight_zero_runs_only_when_named(self):
        self.configure("[lane.pairs]\nweight = 0")
        self.sweep(lane=None, status=0)
        self.assertEqual(self.sweep(lane="runs", status=0)["probes"], 0)
        self.assertGreater(self.sweep(lane="pairs", status=0)["probes"], 0)

    def test_readers_make_no_state(self):
        self.assertEqual(self.json("status")["targets"], [])
        self.assertEqual(self.json("findings"), {"total": 0, "waiting": 0, "findings": []})
        self.assertEqual(self.json("pins"), {"pins": []})
        self.assertFalse((self.dir / ".fuzzd").exists())

    def test_version(self):
        self.assertRegex(self.fuzzctl("--version").stdout, r"^fuzzctl \d+\.\d+")


class Languages(Project):
    def sweep_language(self, profile):
        self.write("lang/profile.toml", profile)
        self.write("fuzzd.toml", self.read("fuzzd.toml").replace('"c"', '"lang/profile.toml"')
                   .replace('corpus = ["src"]\n', ""))
        self.sweep("--lane", "whitespace", status=0)
        self.build("lose-else", "keep-tab")
        self.sweep("--lane", "whitespace")
        findings = self.findings()
        self.assertEqual(oracles(findings), ["comment-lost", "whitespace-sensitive"])
        for finding in findings:
            self.assertLess(len(finding["minimal"]), 40)
            self.fuzzctl("repro", finding["id"], status=1)

    def test_a_profile_with_only_a_lexer(self):
        self.write("lang/seeds/a.yg", 'fn f(n) -> text { when n { "// no" } else { return n } }\n')
        self.sweep_language(LEXER_PROFILE)

    def test_a_grammar_and_a_profile_from_outside_the_installation(self):
        self.write("lang/seeds/a.mine", SMALL)
        shutil.copy(next(BIN.parent.glob("share/**/grammars/c.so")), self.dir / "lang/mine.so")
        self.sweep_language(GRAMMAR_PROFILE)

    def test_bad_profiles_are_refused(self):
        for profile, cause in [(GRAMMAR_PROFILE, r"mine\.so"),
                               (LEXER_PROFILE.replace("block", "blocks"), r"p\.toml:6.*blocks"),
                               (LEXER_PROFILE.replace(".yg", "yg"), r"p\.toml:2.*dot")]:
            with self.subTest(cause):
                self.write("p.toml", profile)
                self.refuses(cause, "run", "--language", "p.toml")


if __name__ == "__main__":
    unittest.main()
