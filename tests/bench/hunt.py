#!/usr/bin/env python3
"""Sweeps the newest release of each preset, and draws findings to audit without fuzzd.

Each target gets a state in OUT/TARGET, and the sample in OUT/TARGET.txt.
"""

import argparse
import random
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import ROOT, fuzzctl, fuzzctl_json, print_table, release
from corpora import sample_of

NEWEST = {
    "biome": ("npm", "@biomejs/biome@2.6.11", "node_modules/@biomejs/cli-linux-x64/biome"),
    "black": ("conda-forge", "black=26.5.1", "bin/black"),
    "clang-format": ("conda-forge", "clang-format=22.1.6", "bin/clang-format"),
    "elm-format": ("npm", "@avh4/elm-format-linux-x64@0.8.8-1",
                   "node_modules/@avh4/elm-format-linux-x64/elm-format"),
    "gofmt": ("conda-forge", "go-nocgo=1.26.3", "bin/gofmt"),
    "prettier": ("npm", "prettier@3.10.3", "node_modules/.bin/prettier"),
    "ruff": ("conda-forge", "ruff=0.16.9", "bin/ruff"),
    "rustfmt": ("conda-forge", "rust=1.96.0", "bin/rustfmt"),
    "shfmt": ("conda-forge", "go-shfmt=3.13.1", "bin/shfmt"),
    "stylua": ("npm", "@johnnymorganz/stylua-bin-linux-x64@2.5.2",
               "node_modules/@johnnymorganz/stylua-bin-linux-x64/stylua"),
    "taplo": ("conda-forge", "taplo=0.10.0", "bin/taplo"),
    "uncrustify": ("conda-forge", "uncrustify=0.83.0", "bin/uncrustify"),
}
# Their files' names do not tell the language.
SUFFIXES = {"bash": ".sh", "cpp": ".hpp"}


def languages(target):
    return tomllib.loads((ROOT / f"presets/{target}.toml").read_text())["languages"]


def hunt(target, options):
    state = ["--state", options.out / target]
    paths = [folder for language in languages(target)
             for folder in (ROOT / "corpus" / language / "seeds", options.out / "real" / language)]
    run = fuzzctl_json("run", "--target", target, "--exe", release(*NEWEST[target]), *state,
                       "--for", options.budget, *(["-j", 1] if options.at_once > 1 else []), *paths)
    findings = sorted(finding["id"] for finding in fuzzctl_json("findings", *state)["findings"]
                      if finding["shrunk"])
    drawn = random.Random(options.seed).sample(findings, min(options.sample, len(findings)))
    (options.out / f"{target}.txt").write_bytes(b"\n".join(
        f"#### {one}\n".encode() + fuzzctl("repro", one, *state, text=False) for one in drawn))
    return [target, run["version"], run["probes"], len(findings), run["unshrunk"]]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT")
    parser.add_argument("--target", action="append", choices=NEWEST, dest="targets")
    parser.add_argument("--budget", default="5m")
    parser.add_argument("--at-once", type=int, default=1, help="above 1, each gets one thread")
    parser.add_argument("--sample", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1, help="of the real files and the sample")
    options = parser.parse_args()
    targets = options.targets or list(NEWEST)
    for language in {language for target in targets for language in languages(target)}:
        if not (folder := options.out / "real" / language).exists():
            sample_of(language, 15, folder, least=500, seed=options.seed,
                      suffix=SUFFIXES.get(language, ""))
    with ThreadPoolExecutor(options.at_once) as pool:
        print_table(["Target", "Version", "Probes", "Findings", "Not shrunk"],
                    list(pool.map(lambda target: hunt(target, options), targets)))


if __name__ == "__main__":
    main()
