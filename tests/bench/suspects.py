#!/usr/bin/env python3
"""Does a finding's list of suspects lead to the planted condition? docs/measurements.md explains.

PLANTED is a folder with bugs.json, plant.cjs and blame.cjs.
"""

import argparse
import json
import re
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from common import fuzzctl_json, print_table
from gate import EXE, EXTENSIONS, blame, plant
from planting import Black, Gofmt

NEAR_BYTES = 400


def sweep(target, exe, state, options):
    """Its findings that need no options, with those that are merged into others."""
    if not state.exists():
        fuzzctl_json("run", "--target", target, "--exe", exe, "--state", state, "-j1", "--seed", 1,
                     "--for", options.budget,
                     *(f"--language={name}" for name in options.languages))
    listed = fuzzctl_json("findings", "--state", state)["findings"]
    merged = [fuzzctl_json("findings", member, "--state", state)
              for finding in listed for member in finding["merged"]]
    return [finding for finding in listed + merged if finding["pattern"] and not finding["args"]]


def condition_in(source, number):
    """The bytes of a planted condition, with its switch."""
    start = re.search(rb"[$_]bug\(%d, ?\w+, ?\(" % number, source)
    if not start:
        return None
    depth = 2
    for token in re.finditer(rb"""[()]|"(?:\\.|[^"])*"|'(?:\\.|[^'])*'""", source[start.end():]):
        depth += {b"(": 1, b")": -1}.get(token[0], 0)
        if depth == 0:
            return start.start(), start.end() + token.end()


def rank_of(root, number, finding):
    """Of the first suspect that is near the condition, from 1."""
    for rank, suspect in enumerate(finding["suspects"], 1):
        source = (root / suspect["file"]).read_bytes()
        lines = source.split(b"\n")[:suspect["line"] - 1]
        offset = sum(map(len, lines)) + len(lines) + suspect["column"] - 1
        span = condition_in(source, number)
        if span and span[0] - NEAR_BYTES <= offset <= span[1] + NEAR_BYTES:
            return rank
    return None


def prettier(scratch, options):
    bugs = json.loads((options.planted / "bugs.json").read_text())
    faulty = plant(options.planted, bugs, scratch / "faulty")
    findings = [finding for finding in sweep("prettier", faulty / EXE, scratch / "state", options)
                if finding["language"] in EXTENSIONS]
    blamed = blame(options.planted, faulty, [(one["language"], one["minimal"]) for one in findings])
    return faulty, len(bugs), list(zip(findings, blamed))


def forced(kind, scratch, options):
    formatter = kind(scratch)
    bugs = formatter.choose(options.bugs, options.seed)
    findings = sweep(kind.TARGET, formatter.build(bugs), scratch / "state", options)
    return formatter.root, len(bugs), [(one, formatter.blame(bugs, one["minimal"]))
                                       for one in findings]


def report(name, root, planted, blamed):
    ranks = defaultdict(list)
    for finding, numbers in blamed:
        for number in numbers:
            ranks[number].append(rank_of(root, number, finding))
    print(*(f"{number}: {own}" for number, own in sorted(ranks.items())), sep="\n", file=sys.stderr)
    every = [rank for own in ranks.values() for rank in own]
    bugs_of = {finding["id"]: set(numbers) for finding, numbers in blamed}
    merges = [(bugs_of[finding["id"]], bugs_of.get(finding["merged_into"], set()))
              for finding, _ in blamed if finding["merged_into"]]
    print_table(["Formatter", "Planted", "Listed", "Near a suspect", "Near the first", "Findings",
                 "Near a suspect", "Merged", "Into another bug"],
                [[name, planted, len(ranks), sum(any(own) for own in ranks.values()),
                  sum(1 in own for own in ranks.values()), len(every), sum(map(bool, every)),
                  sum(bool(own | other) for own, other in merges),
                  sum(bool(own | other) and not own & other for own, other in merges)]])
    return ranks and 4 * sum(any(own) for own in ranks.values()) >= 3 * len(ranks)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=["prettier", "black", "gofmt"])
    parser.add_argument("planted", type=Path, nargs="?", metavar="PLANTED")
    parser.add_argument("--budget", default="5m")
    parser.add_argument("--bugs", type=int, default=20, help="to plant in black or gofmt")
    parser.add_argument("--seed", type=int, default=1, help="that draws them")
    parser.add_argument("--language", action="append", default=[], dest="languages")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="a sweep there is used again")
    options = parser.parse_args()
    if options.target == "prettier" and not options.planted:
        parser.error("prettier needs PLANTED")
    with tempfile.TemporaryDirectory() as temporary:
        scratch = (options.keep or Path(temporary)).resolve()
        scratch.mkdir(exist_ok=True)
        kind = {"black": Black, "gofmt": Gofmt}.get(options.target)
        found = forced(kind, scratch, options) if kind else prettier(scratch, options)
        return not report(options.target, *found)


if __name__ == "__main__":
    sys.exit(main())
