#!/usr/bin/env python3
"""Sweeps the newest release of each preset, on the bundled corpus and on real code.

Each target gets a state in OUT/TARGET, from which audit.py draws its sample.
"""

import argparse
import tomllib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import ROOT, fuzzctl_json, print_table, release
from corpora import sample_of

NEWEST = {
    "biome": ("npm", "@biomejs/biome@2.6.12", "node_modules/@biomejs/cli-linux-x64/biome"),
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
    oracles = Counter(finding["oracle"] for finding in fuzzctl_json("findings", *state)["findings"]
                      if finding["shrunk"])
    return [target, run["version"], run["probes"], oracles.total(), run["unshrunk"],
            ", ".join(f"{count} `{oracle}`" for oracle, count in oracles.items())]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT")
    parser.add_argument("--target", action="append", choices=NEWEST, dest="targets")
    parser.add_argument("--budget", default="5m")
    parser.add_argument("--at-once", type=int, default=1, help="above 1, each gets one thread")
    parser.add_argument("--seed", type=int, default=1, help="of the real files")
    options = parser.parse_args()
    targets = options.targets or list(NEWEST)
    for language in {language for target in targets for language in languages(target)}:
        if not (folder := options.out / "real" / language).exists():
            sample_of(language, 15, folder, least=500, seed=options.seed,
                      suffix=SUFFIXES.get(language, ""), audited=True)
    with ThreadPoolExecutor(options.at_once) as pool:
        print_table(["Target", "Version", "Probes", "Findings", "Not shrunk", "By oracle"],
                    list(pool.map(lambda target: hunt(target, options), targets)))


if __name__ == "__main__":
    main()
