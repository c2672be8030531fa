#!/usr/bin/env python3
"""Does fuzzd find publicly reported bugs? docs/measurements.md explains.

CASES has a folder for each bug, with clean.EXT, trigger.EXT and a case.json like those in
tests/regressions. Releases come from Debian, npm and, through micromamba, conda-forge.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import FUZZCTL, fuzzctl_json, print_table, release

DAMAGE = {"meaning-changed", "output-unparsable"}


class Report:
    """A reported bug, as fuzzd sees its trigger."""

    def __init__(self, folder):
        self.folder = folder
        self.case = json.loads((folder / "case.json").read_text())
        self.target = "--target", self.case["target"], "--exe", release(**self.case["fails_on"])
        self.args = [f"--arg={arg}" for arg in self.case["args"]]
        self.trigger = next(folder.glob("trigger.*"))
        self.shrunk = {"oracle": self.case["oracle"]}

    def shrink(self):
        # A shape is signed by its lane, and so differs from the same input as a file.
        if self.case["axis"] != "nesting":
            done = subprocess.run([FUZZCTL, "shrink", "--json", *self.target, *self.args,
                                   self.trigger], capture_output=True, text=True)
            self.shrunk = json.loads(done.stdout) if done.returncode == 0 else self.shrunk

    def same_id(self, findings):
        return [one for one in findings if one["id"] == self.shrunk.get("id")]

    def alike(self, findings):
        """Those that may be the same bug, which only a reader can tell."""
        oracle = self.shrunk["oracle"]
        oracles = {self.case["oracle"], *(DAMAGE if oracle in DAMAGE else [oracle])}
        return [one for one in findings if one["oracle"] in oracles and (
            re.search(self.case["pattern"], one["minimal"], re.S) if "pattern" in self.case
            else one["family"] == self.shrunk.get("family", one["family"]))]

    def joined(self, state, findings):
        """Those that take the hit of the trigger itself."""
        if "id" not in self.shrunk:
            return []
        subprocess.run([FUZZCTL, "run", *self.target, *self.args, "--state", state, "-j1", "--lane",
                        "corpus", "--half", "written", self.trigger], capture_output=True)
        done = subprocess.run([FUZZCTL, "repro", "--json", "--state", state,
                               f"{self.trigger.name}[corpus]@0"], capture_output=True, text=True)
        taker = (json.loads(done.stdout or "{}").get("finding") or {}).get("id")
        return [one for one in findings if one["id"] == taker]


def shrunk_findings(state):
    listed = fuzzctl_json("findings", "--state", state, "--limit", 100_000)["findings"]
    return [one for one in listed if one["shrunk"]]


def sweep(reports, flags, state, budget):
    """Ends early once it has the id of every report."""
    for report in reports:
        report.shrink()
    start = time.time()
    with subprocess.Popen([FUZZCTL, "run", *flags, "--state", state, "-j1", "--for", budget],
                          stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
        while run.poll() is None:
            time.sleep(2)
            findings = shrunk_findings(state)
            if all(report.same_id(findings) for report in reports):
                run.terminate()
    findings = shrunk_findings(state)
    rows = []
    for report in reports:
        ways = {"same id": report.same_id, "takes its hit": lambda all: report.joined(state, all),
                "alike": report.alike}
        how, found = next(((how, found) for how, way in ways.items() if (found := way(findings))),
                          ("no", []))
        found.sort(key=lambda one: one["found_at"])
        rows.append([report.folder.name, how,
                     f"{found[0]['found_at'] - start:.0f} s" if found else "",
                     " ".join(f"`{json.dumps(one['minimal'])[1:-1][:70]}`" for one in found[:3])])
        print(*rows[-1], file=sys.stderr)
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("start", choices=["clean", "bundled"],
                        help="a run for each case's clean file and arguments, or one for each "
                             "release that has a case with a pattern, with default settings")
    parser.add_argument("cases", type=Path, metavar="CASES")
    parser.add_argument("--only", default="", help="a regex for the cases' names")
    parser.add_argument("--budget", help="of each run [45s from a clean file, else 4m]")
    parser.add_argument("--at-once", type=int, default=1, help="runs, each of one thread")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the states")
    options = parser.parse_args()
    runs = {}
    for path in sorted(options.cases.glob("*/case.json")):
        if not re.search(options.only, path.parent.name):
            continue
        report = Report(path.parent)
        if options.start == "clean":
            runs[(*report.target, *report.args, next(path.parent.glob("clean.*")))] = [report]
        elif "pattern" in report.case:
            runs.setdefault(report.target, []).append(report)
    budget = options.budget or ("45s" if options.start == "clean" else "4m")
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(options.at_once) as pool:
        folder = options.keep or Path(scratch)
        tables = pool.map(lambda flags: sweep(runs[flags], flags,
                                              folder / runs[flags][0].folder.name, budget), runs)
        rows = sorted(row for table in tables for row in table)
    print_table(["Case", "Found", "After", "Reproductions"], rows)
    return not rows


if __name__ == "__main__":
    sys.exit(main())
