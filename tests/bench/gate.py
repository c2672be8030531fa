#!/usr/bin/env python3
"""Can a gate and a recheck be trusted on prettier? docs/measurements.md explains.

PLANTED is a folder with bugs.json, plant.cjs and blame.cjs.
"""

import argparse
import json
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from common import ROOT, fuzzctl_json, prettier_release, print_table

CLEAN = ROOT / "node_modules/prettier"
EXE = "bin/prettier.cjs"
EXTENSIONS = {"javascript": "js", "typescript": "ts"}


def sweep(state, exe, budget, *more):
    return fuzzctl_json("run", "--target", "prettier", "--exe", exe, "--state", state, "-j1",
                        "--baseline", baseline_of(state), "--for", budget, *more)


def baseline_of(state):
    file = state.parent / "fuzzd.baseline"
    file.touch()
    return file


def splice(seed, edits):
    """A stored hit's input; schema/001_initial.sql has the format."""
    parts, done = [], 0
    while edits:
        head, edits = edits.split(b"\n", 1)
        begin, end, length = map(int, head.split())
        parts += [seed[done:begin], edits[:length]]
        edits, done = edits[length:], end
    return (b"".join(parts) + seed[done:]).decode(errors="replace")


def hits_of(state):
    with closing(sqlite3.connect(state / "fuzzd.sqlite")) as db:
        rows = db.execute(
            "SELECT coalesce(merged_into, f.id), seeds.language, CAST(bytes AS BLOB),"
            " CAST(edits AS BLOB), g.args, g.oracle,"
            " path || '~' || substr(hash, 1, 8) || probe"
            " FROM hits JOIN seeds ON seeds.id = seed JOIN findings f ON f.id = hits.finding"
            " JOIN hit_groups g ON g.id = hit_group ORDER BY size").fetchall()
    return [{"finding": finding, "language": language, "text": splice(seed, edits), "args": args,
             "oracle": oracle, "label": label}
            for finding, language, seed, edits, args, oracle, label in rows]


def plant(tools, bugs, folder):
    """Makes a copy of prettier with these bugs."""
    listing = folder.parent / "bugs.json"
    listing.write_text(json.dumps(bugs))
    subprocess.run(["node", tools / "plant.cjs", CLEAN, listing, folder], check=True)
    return folder


def harmless_copy(folder):
    """Makes a copy of prettier that differs only in a comment."""
    shutil.copytree(CLEAN, folder)
    with open(folder / "plugins/estree.mjs", "a") as file:
        file.write("\n// No change.\n")
    return folder


def blame(tools, faulty, programs):
    """For each language and text, the ids of the planted bugs that it shows."""
    inputs = [{"ext": EXTENSIONS[language], "text": text} for language, text in programs]
    return json.loads(subprocess.run(["node", tools / "blame.cjs", faulty], check=True, text=True,
                                     input=json.dumps(inputs), stdout=subprocess.PIPE).stdout)


def planted(scratch, options):
    """Does each planted bug that a hit shows fail the run, though the clean build is accepted?"""
    bugs = json.loads((options.planted / "bugs.json").read_text())
    faulty = plant(options.planted, bugs, scratch / "faulty")
    sweep(scratch / "clean", CLEAN / EXE, options.accept_for, "--seed", 1)
    accepted = fuzzctl_json("baseline", "update", "--state", scratch / "clean", "-j1", "--baseline",
                            baseline_of(scratch / "clean"), "--for", options.accept_for)["entries"]
    run = sweep(scratch / "gate", faulty / EXE, options.budget, "--seed", 1, "--only-new",
                "--against", CLEAN / EXE)
    hits = [hit for hit in hits_of(scratch / "gate")
            if hit["language"] in EXTENSIONS and not hit["args"] and hit["oracle"] != "drift"]
    # Blaming is slow, so of the findings that fail, only the smallest hit is blamed.
    failing = set(run["failing"])
    smallest = {hit["finding"]: hit for hit in reversed(hits)}
    hits = [hit for hit in hits if hit["finding"] not in failing or smallest[hit["finding"]] is hit]
    blamed = blame(options.planted, faulty, [(hit["language"], hit["text"]) for hit in hits])
    shown = {bug for bugs in blamed for bug in bugs}
    caught = {bug for hit, bugs in zip(hits, blamed) if hit["finding"] in failing for bug in bugs}
    print_table(["Accepted findings", "Probes", "Hits", "Seconds", "Planted bugs hit",
                 "Those that fail the run"],
                [[accepted, run["probes"], run["hits"], round(run["seconds"]), len(shown),
                  len(caught)]])
    return shown and shown == caught


def harmless(scratch, options):
    """Does a build that differs only in a comment pass, from a fresh state and no baseline?"""
    other = harmless_copy(scratch / "other")
    runs = [sweep(scratch / f"seed-{seed}", other / EXE, options.budget, "--seed", seed,
                  "--only-new", "--against", CLEAN / EXE) for seed in range(1, 11)]
    passed = sum(run["passed"] for run in runs)
    print_table(["Seeds", "Passed", "Probes", "Hits", "Longest run"],
                [[len(runs), passed, sum(run["probes"] for run in runs),
                  sum(run["hits"] for run in runs),
                  f"{max(run['seconds'] for run in runs):.0f} s"]])
    return passed == len(runs)


def breadth(scratch, options):
    """Does a gate over 1,000 small files format every one on both builds?"""
    other = harmless_copy(scratch / "other")
    seeds = [path for language in EXTENSIONS
             for path in sorted((ROOT / "corpus" / language / "seeds").iterdir())]
    (scratch / "files").mkdir()
    for number in range(1000):
        seed = seeds[number % len(seeds)]
        (scratch / "files" / f"{number}{seed.suffix}").write_text(
            f"{seed.read_text()}\ncopy( {number} );\n")
    state = scratch / "state"
    run = sweep(state, other / EXE, options.budget, "--seed", 1, "--only-new", "--against",
                CLEAN / EXE, scratch / "files")
    with closing(sqlite3.connect(state / "fuzzd.sqlite")) as db:
        [(judged,)] = db.execute("SELECT count(*) FROM visits WHERE lane = 'corpus'")
    print_table(["Files", "Judged on both builds", "Probes", "Seconds", "Passed"],
                [[1000, judged, run["probes"], round(run["seconds"]), run["passed"]]])
    return judged == 1000


def fixed(scratch, options):
    """Is any finding of 3.0.3 called fixed in 3.10.3 while the real command line fails a hit?"""
    state = scratch / "state"
    sweep(state, prettier_release("3.0.3"), options.budget, "--seed", 1)
    listed = fuzzctl_json("findings", "--state", state)["findings"]
    shrunk = {finding["id"] for finding in listed if finding["shrunk"]}
    results = fuzzctl_json("recheck", "--state", state, "--exe", CLEAN / EXE, "-j1")["findings"]
    results = [result for result in results if result["id"] in shrunk]
    gone = {result["id"] for result in results if result["result"] == "fixed"}
    hits = [hit for hit in hits_of(state) if hit["finding"] in gone]
    sample = hits[::max(1, len(hits) // options.replays)]
    wrong = [hit["label"] for hit in sample
             if fuzzctl_json("repro", hit["label"], "--state", state, "--exe",
                             CLEAN / EXE)["reproduces"]]
    print_table(["Findings", "Fixed", "Fixed in part", "Hits of the fixed", "Replayed alone",
                 "Still fail"],
                [[len(results), len(gone), sum(result["fixed_in_part"] for result in results),
                  len(hits), len(sample), len(wrong)]])
    return gone and not wrong


def main():
    parts = {part.__name__: part for part in (planted, harmless, breadth, fixed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("planted", type=Path, nargs="?", metavar="PLANTED")
    parser.add_argument("--budget", default="2m", help="of each run")
    parser.add_argument("--accept-for", default="15s", help="of the sweep that makes a baseline")
    parser.add_argument("--replays", type=int, default=40, help="about this many, of fixed hits")
    options = parser.parse_args()
    if options.part == "planted" and not options.planted:
        parser.error("this part needs PLANTED")
    with tempfile.TemporaryDirectory() as scratch:
        return not parts[options.part](Path(scratch), options)


if __name__ == "__main__":
    sys.exit(main())
