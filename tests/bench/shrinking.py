#!/usr/bin/env python3
"""How small reproductions from large real files get, and how that compares with C-Vise."""

import argparse
import random
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

from common import FUZZCTL, Meter, fuzzctl, fuzzctl_json, print_table
from corpora import sample

EXTENSIONS = {"clang-format": ".c", "prettier": ".js", "gofmt": ".go"}

# The test that fuzzd applies, as far as a command can say it: the input is valid, and breaks the
# same oracle.
INTERESTING = """#!/bin/sh
{fuzzctl} check --target {target} --driver process -j 1 --json {name} >verdict 2>/dev/null
grep -q '"oracle": "{oracle}"' verdict && grep -q '"validated": true' verdict
"""


def sweep(target, scratch, budget):
    """Returns the shrunk findings that came from inputs of at least 5 KB, with those inputs."""
    state = scratch / f"{target}-state"
    fuzzctl("run", "--target", target, "--state", state, "--for", budget, "--shrink-percent", 60,
            sample(target, 20, scratch / target, least=5200))
    findings = fuzzctl_json("findings", "--state", state)["findings"]
    for finding in findings:
        if finding["shrunk"]:
            finding["input"] = fuzzctl("repro", finding["id"], "--input", "--state", state,
                                       text=False)
    return [finding for finding in findings if len(finding.get("input", "")) >= 5120]


def race(finding, folder, patience):
    """Returns the seconds and bytes of fuzzd, and then of C-Vise."""
    folder.mkdir()
    file = folder / ("a" + EXTENSIONS[finding["target"]])
    file.write_bytes(finding["input"])
    with Meter() as ours:
        shrunk = fuzzctl_json("shrink", "--target", finding["target"], file)
    test = folder / "interesting.sh"
    test.write_text(INTERESTING.format(fuzzctl=FUZZCTL.resolve(), target=finding["target"],
                                       name=file.name, oracle=shrunk["oracle"]))
    test.chmod(0o755)
    with Meter() as theirs:
        status = subprocess.run(["timeout", str(patience), "cvise", "--not-c", test, file.name],
                                cwd=folder, capture_output=True).returncode
    if status not in (0, 124):
        raise RuntimeError(f"cvise failed with status {status} on {finding['label']}")
    return ours.wall, len(shrunk["minimal"]), theirs.wall, file.stat().st_size, status == 124


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--budget", default="30s", help="for each target's sweep")
    parser.add_argument("--races", type=int, default=10)
    parser.add_argument("--patience", type=int, default=600, help="seconds for one C-Vise run")
    options = parser.parse_args()
    if options.races and not shutil.which("cvise"):
        parser.error("install cvise, or give --races 0")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        found = {target: sweep(target, scratch, options.budget) for target in EXTENSIONS}
        found["all"] = sum(found.values(), [])
        print_table(["Target", "Findings", "Median input", "Median reproduction"], [
            [target, len(findings), *(f"{statistics.median(len(one[key]) for one in findings):.0f}"
                                      " bytes" for key in ("input", "minimal"))]
            for target, findings in found.items() if findings])
        # gofmt starts fastest, which favours C-Vise, and Go has a parser to keep inputs valid.
        entrants = [finding for finding in found["gofmt"] if finding["twin"] is None]
        entrants = random.Random(1).sample(entrants, min(options.races, len(entrants)))
        results = [race(one, scratch / one["id"], options.patience) for one in entrants]
    if results:
        our_times, our_sizes, their_times, their_sizes, cut_off = zip(*results)
        print_table(["", f"Time for {len(results)}", "Median size", "Cut off"], [
            ["fuzzd", f"{sum(our_times):.1f} s", statistics.median(our_sizes), 0],
            ["C-Vise", f"{sum(their_times):.1f} s", statistics.median(their_sizes), sum(cut_off)]])


if __name__ == "__main__":
    main()
