"""Every pair of tests/meaning is judged rightly, as the input and the output of a formatter."""

import hashlib
import json
import shutil
import tomllib
import unittest
from collections import defaultdict

from support import ROOT, Project

PAIRS = ROOT / "tests/meaning"
CHANGES = {"meaning-changed", "output-unparsable"}

# It prints the output that it has for an input, and any other input as it is.
REPLAY = """\
#!/bin/sh
cat >input
known={folder}/$(sha1sum <input | cut -c-40)
if [ -f "$known" ]; then cat "$known"; else cat input; fi
"""


def extension_of(language):
    profile = tomllib.loads((ROOT / "corpus" / language / "profile.toml").read_text())
    return profile["extensions"][0]


def rounds_of(pairs):
    """Groups in which each input has one output, and no output is formatted again."""
    rounds = defaultdict(list)
    for pair in pairs:
        groups = rounds[pair["target"], tuple(pair.get("args", ()))]
        for group in groups:
            if all(pair["input"] not in (other["input"], other["output"])
                   and pair["output"] != other["input"] for other in group):
                group.append(pair)
                break
        else:
            groups.append([pair])
    return [(*key, group) for key, groups in rounds.items() for group in groups]


class Meaning(Project):
    def misjudged(self, pairs, config=""):
        wrong = []
        self.script("replay", REPLAY.format(folder=self.dir / "known"))
        for target, args, group in rounds_of(pairs):
            for folder in ("known", "src"):
                shutil.rmtree(self.dir / folder, ignore_errors=True)
            self.write("fuzzd.toml", f"[target.{target}]\n{config}\n")
            for number, pair in enumerate(group):
                self.write(f"src/{number:04}{pair['ext']}", pair["input"])
                self.write("known/" + hashlib.sha1(pair["input"].encode()).hexdigest(),
                           pair["output"])
            done = self.execute("fuzzctl", "check", "--json", "-j1", "--target", target,
                                *(f"--arg={arg}" for arg in args), "src", "--", "./replay")
            self.assertIn(done.returncode, (0, 1), done.stderr)
            files = sorted(json.loads(done.stdout)["files"], key=lambda file: file["path"])
            for pair, file in zip(group, files, strict=True):
                caught = bool(CHANGES & {one["oracle"] for one in file["violations"]})
                if caught != pair["changed"] or file["skipped"]:
                    wrong.append(f"{'missed' if pair['changed'] else 'blamed'}: "
                                 f"{pair['input']!r} -> {pair['output']!r}")
        return wrong

    def judge_language(self, language):
        listed = tomllib.loads((PAIRS / f"{language}.toml").read_text())
        pairs = [dict(pair, changed=kind == "changed", ext=pair.get("ext", extension_of(language)))
                 for kind in ("changed", "same") for pair in listed[kind]]
        with self.subTest("with the parser"):
            self.assertEqual(self.misjudged(pairs), [])
        with self.subTest("by the rewrites alone"):
            plain = [pair for pair in pairs if not pair.get("needs_parser")]
            self.assertEqual(self.misjudged(plain, "validate = {}"), [])

    def test_pairs_of_different_programs_in_all_languages(self):
        pairs = [dict(pair, changed=True, ext="." + pair["ext"])
                 for pair in json.loads((PAIRS / "changed-meaning.json").read_text())]
        self.assertEqual(self.misjudged(pairs), [])


# A bundled language without pairs is a failure.
for profile in ROOT.glob("corpus/*/profile.toml"):
    setattr(Meaning, f"test_{profile.parent.name}",
            lambda self, language=profile.parent.name: self.judge_language(language))


if __name__ == "__main__":
    unittest.main()
