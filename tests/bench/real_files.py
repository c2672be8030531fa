#!/usr/bin/env python3
"""Checks each preset's newest release on real files, at its default width and a narrow one.

It lists every `meaning-changed` and `output-unparsable`. Each should be a bug of the formatter.
"""

import argparse
import math
import tempfile
import tomllib
from pathlib import Path

from common import ROOT, fuzzctl_json, print_table, release
from corpora import sample_of
from hunt import NEWEST, SUFFIXES, languages

ORACLES = ("meaning-changed", "output-unparsable")
NARROW = 40


def widths(target):
    """The arguments for each width. Some formatters have no such option."""
    preset = tomllib.loads((ROOT / f"presets/{target}.toml").read_text())
    narrow = preset.get("options", {}).get("width", {}).get("args", [])
    if narrow and "joined_options" in preset:
        narrow = [word.replace("{options}", ",".join(narrow)) for word in preset["joined_options"]]
    if target == "uncrustify":
        narrow = ["--set", "code_width={value}"]
    narrow = [word.replace("{value}", str(NARROW)) for word in narrow]
    return {"default": [], NARROW: narrow} if narrow else {"default": []}


def check(target, language, folder, width, args):
    files = fuzzctl_json("check", "--target", target, "--exe", release(*NEWEST[target]),
                         "--language", language, *(f"--arg={arg}" for arg in args), folder)["files"]
    found = [(file["path"], violation) for file in files for violation in file["violations"]
             if violation["oracle"] in ORACLES]
    for path, violation in found:
        print(f"{target}, width {width}: {path}: {violation['oracle']}: {violation['summary']}",
              flush=True)
    judged = [file for file in files if not file["skipped"]]
    return [target, language, width, len(files), len(judged),
            sum(not file["validated"] for file in judged),
            *(sum(violation["oracle"] == oracle for _, violation in found) for oracle in ORACLES)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", action="append", choices=NEWEST, dest="targets")
    parser.add_argument("--count", type=int, default=200,
                        help="files for each preset, shared among its languages")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    # It stays, so that the files that are listed can be looked at.
    out = Path(tempfile.mkdtemp(prefix="fuzzd-real-files-"))
    rows = []
    for target in options.targets or NEWEST:
        count = math.ceil(options.count / len(languages(target)))
        for language in languages(target):
            folder = sample_of(language, count, out / target / language, least=500,
                               seed=options.seed, suffix=SUFFIXES.get(language, ""))
            rows += [check(target, language, folder, *width) for width in widths(target).items()]
    print_table(["Target", "Language", "Width", "Files", "Judged", "Of them without the parser",
                 *(f"`{oracle}`" for oracle in ORACLES)], rows)
    print(f"The files are in {out}")


if __name__ == "__main__":
    main()
