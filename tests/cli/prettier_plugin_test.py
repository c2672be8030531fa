"""Prettier's worker loads plugins, and formats with them as the command line does."""

import json
import unittest

from support import Project

# It prints each word of a JSON file as its options say, and notes which script loaded it.
PLUGIN = """\
import { appendFileSync } from "node:fs";
export const languages = [{ name: "words", parsers: ["words"], extensions: [".jsonc"] }];
export const parsers = {
  words: { astFormat: "words", parse: (text) => ({ text }), locStart: () => 0, locEnd: () => 0 },
};
export const options = {
  wordsIndent: { type: "int", category: "Words", default: 0 },
  wordsHead2: { type: "string", array: true, category: "Words", default: [{ value: [] }] },
  wordsEnd: { type: "boolean", category: "Words", default: true },
};
function print({ node }, { wordsIndent, wordsHead2, wordsEnd }) {
  const head = wordsHead2.map((word) => `/* ${word} */\\n`).join("");
  const body = " ".repeat(wordsIndent) + JSON.stringify(JSON.parse(node.text.replace(COMMENT, "")));
  const text = head + body + (wordsEnd ? "\\n" : "");
  appendFileSync(LOG, JSON.stringify([process.argv[1].includes("/workers/"), text]) + "\\n");
  return text;
}
const COMMENT = /\\/\\*.*?\\*\\//g;
export const printers = { words: { print } };
"""

# It has only an option, which prettier refuses unless it is loaded.
OTHER = "exports.options = { otherFlag: { type: 'boolean', category: 'Other', default: false } };\n"


class Plugins(Project):
    def setUp(self):
        super().setUp()
        (self.dir / "fuzzd.toml").unlink()
        self.write("a.json", '{ "a": [1, 2] }\n')
        self.plugin = f"const LOG = {json.dumps(str(self.dir / 'log'))};\n{PLUGIN}"
        self.write("words.mjs", self.plugin)

    def words(self, *args):
        return ("--target", "prettier", "--language", "json", "--driver", "worker",
                *(f"--arg={arg}" for arg in args), "a.json")

    def formats(self, expected, *args):
        """Both the worker and the command line print `expected`, and only through the plugin."""
        self.write("log", "")
        self.forget_state()
        run = self.sweep(*self.words(*args), lane="corpus", status=0)
        self.assertEqual(run["files"]["formatted"], 1)
        printed = [json.loads(line) for line in self.read("log").splitlines()]
        self.assertIn([True, expected], printed)
        by_command = {text for in_worker, text in printed if not in_worker}
        self.assertTrue(by_command)
        self.assertLessEqual(by_command, {text for in_worker, text in printed if in_worker})

    def test_a_path_in_either_spelling(self):
        self.formats('{"a":[1,2]}\n', "--plugin=words.mjs")
        self.formats('{"a":[1,2]}\n', "--plugin", "./words.mjs")

    def test_options_of_two_plugins_before_and_after_them(self):
        self.write("other.cjs", OTHER)
        self.formats('/* x */\n/* y */\n   {"a":[1,2]}', "--words-indent", "3", "--other-flag",
                     "--plugin=words.mjs", "--plugin=other.cjs", "--words-head2=x",
                     "--words-head2=y", "--no-words-end")

    def test_a_package_is_sought_upwards_from_the_scratch_folder(self):
        # Only `import` finds this entry.
        manifest = {"name": "words", "exports": {"import": "./entry.mjs"}}
        self.write("../node_modules/words/package.json", json.dumps(manifest))
        self.write("../node_modules/words/entry.mjs", self.plugin)
        self.formats('{"a":[1,2]}\n', "--plugin=words")

    def test_a_missing_plugin_is_named(self):
        self.refuses("absent-plugin", "run", "--lane", "corpus",
                     *self.words("--plugin=absent-plugin"))


if __name__ == "__main__":
    unittest.main()
