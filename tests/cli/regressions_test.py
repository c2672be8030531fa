"""Publicly reported bugs of real formatters, each found from a program that does not show it."""

import json
import unittest

from support import ROOT, Project

# The releases that `deploy/setup.sh --tests` installs.
INSTALLED = {
    "@biomejs/biome@1.5.3": ROOT / "tests/releases/node_modules/biome-1.5.3/biome",
    "@biomejs/biome@2.6.11": ROOT / "node_modules/.bin/biome",
    "prettier@3.0.3": ROOT / "tests/releases/node_modules/prettier-3.0.3/bin/prettier.cjs",
    "prettier@3.10.3": ROOT / "node_modules/.bin/prettier",
    "clang-format-14": "clang-format-14",
    "clang-format=19.1.7": "clang-format-19",
}


class Regressions(Project):
    def finds(self, name, minimal):
        folder = ROOT / "tests" / "regressions" / name
        case = json.loads((folder / "case.json").read_text())
        clean = next(folder.glob("clean.*"))
        target = ["--target", case["target"], "--exe", INSTALLED[case["fails_on"]["package"]]]
        self.json("check", *target, clean, status=0)
        self.sweep(*target, clean, lane="gaps", status=1)
        found = self.json("findings", "--oracle", case["oracle"])["findings"]
        ids = {finding["minimal"]: finding["id"] for finding in found}
        self.assertIn(minimal, ids)
        self.json("repro", ids[minimal], status=1)
        if case["fixed_in"]:
            self.execute("fuzzctl", "recheck", "--exe", INSTALLED[case["fixed_in"]["package"]])
            self.assertEqual(self.json("findings", ids[minimal])["state"], "fixed")

    def test_biome_is_unstable_before_a_body(self):
        self.finds("biome-1485", "(function()\n/*c*/\n{})")

    def test_req_oracle_004_biome_loses_a_comment_in_parentheses(self):
        self.finds("biome-2578", "a((a/*c*/))")

    def test_req_oracle_004_clang_format_is_unstable_in_an_empty_body(self):
        self.finds("clang-format-41854", "{\n/*c*/\n}")

    def test_req_oracle_004_prettier_repeats_its_directive(self):
        self.finds("prettier-18167", "class a extends/*prettier-ignore*/a{}")

    def test_prettier_parts_yield_from_its_operand(self):
        self.finds("prettier-19913", "function*a(){yield(//c\na)}")


if __name__ == "__main__":
    unittest.main()
