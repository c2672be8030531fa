#!/usr/bin/env python3
"""Which reported bugs does a first run find, with only the bundled corpus?

CASES is as for known_bugs.py. Each release gets one run, with its state in OUT. A finding with
another id than the report's own input may still be the same bug, and is left for you to judge.
"""

import argparse
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import fuzzctl_json, print_table, release


def flags_of(case):
    return ("--target", case["target"], "--exe", release(**case["fails_on"]),
            *(f"--arg={arg}" for arg in case["args"]))


def measure(flags, cases, options):
    state = "--state", options.out / next(iter(cases)).name
    fuzzctl_json("run", *flags, *state, "--for", options.budget,
                 *(["-j", 1] if options.at_once > 1 else []))
    rows = []
    for folder, case in cases.items():
        found = [finding["id"] for finding in
                 fuzzctl_json("findings", *state, "--oracle", case["oracle"])["findings"]
                 if finding["shrunk"]]
        # A shape is signed by its lane, and so differs from the same input as a file.
        reported = {} if case["axis"] == "nesting" else fuzzctl_json(
            "shrink", *flags, next(folder.glob("trigger.*")))
        rows.append([folder.name, case["oracle"], len(found),
                     "yes" if reported.get("id") in found else "no",
                     f"`{json.dumps(reported.get('minimal', ''))[1:-1][:60]}`"])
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
    print_table(["Case", "Oracle", "Findings of that oracle", "One has the same id",
                 "The report's input, shrunk"], sorted(row for rows in tables for row in rows))


if __name__ == "__main__":
    main()
