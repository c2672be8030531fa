#!/usr/bin/env python3
"""Which reported bugs does a first run find, with only the bundled corpus?

CASES is as for known_bugs.py. Each release gets one run, with its state in OUT, which is stopped
once it has the ids of the reports' own inputs. A finding with another id may still be the same
bug, and is left for you to judge.
"""

import argparse
import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import FUZZCTL, fuzzctl_json, print_table, release


def flags_of(case):
    return ("--target", case["target"], "--exe", release(**case["fails_on"]),
            *(f"--arg={arg}" for arg in case["args"]))


def shrink_report(flags, folder, case):
    # A shape is signed by its lane, and so differs from the same input as a file.
    return {} if case["axis"] == "nesting" else fuzzctl_json(
        "shrink", *flags, next(folder.glob("trigger.*")))


def shrunk_findings(state):
    return {finding["id"]: finding for finding in fuzzctl_json("findings", *state)["findings"]
            if finding["shrunk"]}


def measure(flags, cases, options):
    state = "--state", options.out / next(iter(cases)).name
    reports = {folder: shrink_report(flags, folder, case) for folder, case in cases.items()}
    wanted = {report.get("id") for report in reports.values()}
    start = time.time()
    with subprocess.Popen([FUZZCTL, "run", *flags, *state, "--for", options.budget,
                           *(["-j1"] if options.at_once > 1 else [])],
                          stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
        while run.poll() is None:
            time.sleep(5)
            if wanted <= shrunk_findings(state).keys():
                run.terminate()
    found = shrunk_findings(state)
    rows = []
    for folder, case in cases.items():
        same = found.get(reports[folder].get("id"))
        rows.append([folder.name, case["oracle"],
                     sum(finding["oracle"] == case["oracle"] for finding in found.values()),
                     f"{same['found_at'] - start:.0f} s" if same else "no",
                     f"`{json.dumps(reports[folder].get('minimal', ''))[1:-1][:60]}`"])
        print(rows[-1], file=sys.stderr)
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, metavar="CASES")
    parser.add_argument("out", type=Path, metavar="OUT")
    parser.add_argument("--budget", default="5m")
    parser.add_argument("--at-once", type=int, default=1, help="above 1, each gets one thread")
    options = parser.parse_args()
    runs = {}
    for path in sorted(options.cases.glob("*/case.json")):
        case = json.loads(path.read_text())
        runs.setdefault(flags_of(case), {})[path.parent] = case
    with ThreadPoolExecutor(options.at_once) as pool:
        tables = list(pool.map(lambda flags: measure(flags, runs[flags], options), runs))
    print_table(["Case", "Oracle", "Findings of that oracle", "The same id after",
                 "The report's input, shrunk"], sorted(row for rows in tables for row in rows))


if __name__ == "__main__":
    main()
