"""The examples in --help, and shell completion."""

import re
import shlex
import unittest

from support import ROOT, Project, ids


class Examples(Project):
    def commands(self, *words):
        """Every command with its help, those within others too."""
        text = self.fuzzctl(*words, "--help").stdout
        yield words, text
        listed = re.search(r"^Subcommands:\n((?:  .*\n)+)", text, re.MULTILINE)
        for name in re.findall(r"^  (\w+)", listed[1] if listed else "", re.MULTILINE):
            yield from self.commands(*words, name)

    def test_each_command_has_examples_that_parse(self):
        commands = dict(self.commands())
        self.assertIn(("pins", "prune"), commands)
        for words, text in commands.items():
            examples = re.findall(r"^  fuzzctl (.*)", text, re.MULTILINE)
            self.assertTrue(examples, words)
            for example in examples:
                # An unknown flag is named only if all else is right, and then nothing is run.
                args = shlex.split(example.partition(" -- ")[0])
                self.assertEqual(tuple(args[:len(words)]), words)
                self.refuses("argument was not expected: --zzz\n", *args, "--zzz")


class Completion(Project):
    def offers(self, line):
        """What bash offers at the end of this line."""
        script = ('source "$1"; COMP_LINE=$2 COMP_POINT=${#2}; _fuzzd_complete "${2%% *}"; '
                  'echo "${COMPREPLY[@]}"')
        done = self.execute("bash", "-c", script, "-", ROOT / "deploy/completions/fuzzctl.bash",
                            line)
        self.assertEqual(done.stderr, "")
        return done.stdout.split()

    def test_commands_flags_and_values(self):
        for line, expected in {
            "fuzzctl re": ["reach", "recheck", "report", "repro"],
            "fuzzctl pins pr": ["prune"],
            "fuzzctl pins prune --k": ["--keep"],
            "fuzzctl run --target p": ["planted", "prettier"],
            "fuzzctl run --exact --target=ru": ["ruff", "rustfmt"],
            "fuzzctl run --lane ma": ["matrix"],
            "fuzzctl run --language ja": ["java", "javascript"],
            "fuzzctl findings --oracle comment-l": ["comment-lost"],
            "fuzzctl baseline --baseline add --se": ["--server"],
            "fuzzd --no": ["--no-sweep"],
        }.items():
            self.assertEqual(self.offers(line), expected, line)

    def test_paths_are_left_to_the_shell(self):
        for line in "fuzzctl run s", "fuzzctl run --exe ", "fuzzctl run -- ./myfmt --t":
            self.assertEqual(self.offers(line), [], line)
        self.assertFalse((self.dir / ".fuzzd").exists())

    def test_the_ids_of_the_state_that_is_named(self):
        self.build("lose-else")
        self.sweep("--state", "other")
        self.assertEqual(self.offers("fuzzctl repro "), [])
        expected = ids(self.findings("--state", "other"))
        self.assertTrue(expected)
        self.assertEqual(self.offers("fuzzctl repro --state other "), expected)

    def test_a_bad_config_offers_nothing_and_says_nothing(self):
        self.write("fuzzd.toml", "[")
        self.assertEqual(self.offers("fuzzctl run --target "), [])


if __name__ == "__main__":
    unittest.main()
