#!/usr/bin/env python3
"""Is a finding one bug, and does triage keep up? docs/measurements.md explains.

PLANTED is a folder with bugs.json, plant.cjs and blame.cjs.
"""

import argparse
import json
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from common import FUZZCTL, fuzzctl_json, print_table, release
from gate import EXE, blame, plant, sweep
from hunt import NEWEST


def count_groups(state):
    """All groups of hits, and those that wait."""
    with closing(sqlite3.connect(state / "fuzzd.sqlite")) as db:
        return db.execute(
            "SELECT count(*), coalesce(sum(NOT shrunk AND state IN ('open', 'reopened')), 0)"
            " FROM hit_groups JOIN findings ON findings.id = finding").fetchone()


def presets(scratch, options):
    """How many groups wait when the budget ends? Another fuzzctl sweeps at the same time."""
    def run_with(fuzzctl, target, state):
        done = subprocess.run([fuzzctl, "run", "--json", "--target", target, "--exe",
                               release(*NEWEST[target]), "--state", state, "-j1", "--seed", "1",
                               "--for", options.budget], capture_output=True, text=True)
        if done.returncode not in (0, 1):
            sys.exit(done.stderr)
        return json.loads(done.stdout), *count_groups(state)

    rows = []
    for target in options.targets or NEWEST:
        release(*NEWEST[target])
        with ThreadPoolExecutor() as pool:
            other = pool.submit(run_with, options.other, target, scratch / f"{target}-other")
            run, groups, waiting = run_with(FUZZCTL, target, scratch / target)
            old, old_groups, old_waiting = other.result()
        rows.append([target, run["findings"], groups, waiting, f"{old_waiting} of {old_groups}",
                     f"{run['shrinking_share']:.0%}", run["probes"],
                     f"{run['probes'] / old['probes']:.2f}"])
        print(*rows[-1], file=sys.stderr)
    print_table(["Target", "Findings", "Groups", "Waiting", "The other's", "Time in triage",
                 "Probes", "Against the other's"], rows)
    return all(20 * row[3] <= row[2] and float(row[-1]) >= 1 for row in rows)


def planted(scratch, options):
    """How often is a planted bug listed, and is a finding wholly fixed along with its bug?"""
    bugs = json.loads((options.planted / "bugs.json").read_text())
    faulty = plant(options.planted, bugs, scratch / "faulty")
    state = scratch / "state"
    run = sweep(state, faulty / EXE, options.budget, "--seed", 1)
    # Those with no pattern are about size or broken input, though they may hold a trigger.
    findings = [one for one in fuzzctl_json("findings", "--state", state)["findings"]
                if one["language"] in ("javascript", "typescript") and one["pattern"]]
    blamed = blame(options.planted, faulty, [(one["language"], one["minimal"]) for one in findings])
    shown = {one["id"]: ids for one, ids in zip(findings, blamed) if ids}
    listed = Counter(bug for ids in shown.values() for bug in ids)
    for one in sorted(findings, key=lambda one: shown.get(one["id"], [])):
        if one["id"] in shown:
            print(shown[one["id"]], one["id"], repr(one["minimal"]), file=sys.stderr)
    # Each round mends the bugs that have one bit in their place in the list.
    mixed = set()
    for bit in range(options.rounds):
        mended = {bug for place, bug in enumerate(sorted(listed)) if place >> bit & 1}
        rest = [bug for bug in bugs if bug["id"] not in mended]
        copy = shutil.copytree(state, scratch / f"state-{bit}", symlinks=True)
        exe = plant(options.planted, rest, scratch / f"mended-{bit}") / EXE
        results = fuzzctl_json("recheck", "--state", copy, "--exe", exe, "-j1")["findings"]
        mixed |= {one["id"] for one in results if one["fixed_in_part"]}
    print("fixed in part:", *sorted(mixed), file=sys.stderr)
    print_table(["Probes", "Bugs listed", "Their findings", "Most for one", "Bugs with over 2",
                 "Reproductions with two bugs", "Fixed in part"],
                [[run["probes"], len(listed), len(shown), max(listed.values(), default=0),
                  sum(count > 2 for count in listed.values()),
                  sum(len(ids) > 1 for ids in shown.values()), len(mixed)]])
    return listed and max(listed.values()) <= 2 and not mixed


def main():
    parts = {part.__name__: part for part in (planted, presets)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("planted", type=Path, nargs="?", metavar="PLANTED")
    parser.add_argument("--budget", default="5m", help="of each run")
    parser.add_argument("--target", action="append", choices=NEWEST, dest="targets")
    parser.add_argument("--other", type=Path, default=FUZZCTL, metavar="FUZZCTL")
    parser.add_argument("--rounds", type=int, default=5, help="5 part any two of 32 bugs")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the states")
    options = parser.parse_args()
    if options.part == "planted" and not options.planted:
        parser.error("this part needs PLANTED")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        return not parts[options.part](folder, options)


if __name__ == "__main__":
    sys.exit(main())
