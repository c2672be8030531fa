#!/usr/bin/env python3
"""CPU per probe of finished sweeps on the seed lanes, for this build of fuzzd beside another."""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from common import FUZZCTL, Meter, print_table
from corpora import TARGETS, sample
from speed import SEED_LANES

FILES = {"clang-format": 4, "prettier": 1, "gofmt": 8}


def cost(fuzzctl, target, corpus, state):
    with Meter() as meter:
        done = subprocess.run([fuzzctl, "run", "--json", "--target", target, "--state", state,
                               *SEED_LANES, corpus], capture_output=True, text=True)
    return meter.cpu, json.loads(done.stdout)["probes"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="the other build's fuzzctl")
    parser.add_argument("--target", action="append", choices=TARGETS, dest="targets")
    options = parser.parse_args()
    rows = []
    for target in options.targets or TARGETS:
        with tempfile.TemporaryDirectory() as name:
            corpus = sample(target, FILES[target], Path(name, "corpus"), most=4000)
            runs = [cost(build, target, corpus, Path(name, f"state{number}"))
                    for number, build in enumerate([options.other, FUZZCTL])]
        theirs, ours = (1000 * cpu / probes for cpu, probes in runs)
        rows.append([target, runs[1][1], f"{theirs:.3f} ms", f"{ours:.3f} ms",
                     f"{ours / theirs:.2f}"])
    print_table(["Target", "Probes", "The other build", "This build", "Ratio"], rows)


if __name__ == "__main__":
    main()
