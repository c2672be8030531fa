#!/usr/bin/env python3
"""Learns a language with `fuzzctl init`, and tries the result. docs/measurements.md explains.

  learning.py FOLDER [--grammar DIR] [--drop REGEX] PATH... -- COMMAND...   sweeps
  learning.py FOLDER --grammar DIR --pairs PATH                            runs `conform`
"""

import argparse
import hashlib
import os
import random
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

from common import Meter, fuzzctl_json, print_table

SAMPLE = 20


def script(path, text):
    path.write_text("#!/bin/bash\nset -eo pipefail\n" + text)
    path.chmod(0o755)
    return [str(path.resolve())]


def planted(command, regex, in_place):
    """The command, with what the regex matches dropped from its output."""
    drop = shlex.quote(f"s!{regex}!!g")
    rest = f' "$@"\nperl -0pi -e {drop} "$@"' if in_place else f" | perl -0pe {drop}"
    return script(Path("planted"), f"{shlex.join(command)}{rest}\n")


def replaying(pairs):
    """Gives the expectation for either file of a pair, and rejects anything else."""
    replies = Path("replies").resolve()
    replies.mkdir()
    for dirty in pairs.rglob("*.dirty.*"):
        expected = dirty.with_name(dirty.name.replace(".dirty.", ".formatted.")).read_bytes()
        for source in (dirty.read_bytes(), expected):
            (replies / hashlib.md5(source).hexdigest()).write_bytes(expected)
    return script(Path("replay"),
                  f'sum=$(md5sum)\nexec cat {shlex.quote(str(replies))}/"${{sum%% *}}"\n')


def output_of(command, in_place, text, extension):
    file = Path("a" + extension)
    file.write_bytes(text.encode())
    done = subprocess.run([*command, *([file] if in_place else [])], input=text.encode(),
                          capture_output=True)
    return None if done.returncode else (file.read_bytes() if in_place else done.stdout).decode()


def init(options, paths, command):
    with Meter() as meter:
        made = fuzzctl_json("init", "-j", options.jobs,
                            *(["--grammar", options.grammar] if options.grammar else []), *paths,
                            "--", *command)
    return tomllib.loads(Path(made["profile"]).read_text()), meter.wall


def conform(options):
    profile, seconds = init(options, [options.pairs], replaying(options.pairs))
    cases = fuzzctl_json("conform", options.pairs)["cases"]
    for case in cases:
        for failure in case["failures"]:
            print(f"{case['id']}: {failure['message']}")
    failed = sum(bool(case["failures"]) for case in cases)
    print_table(["Seconds to learn", "Rules", "Pairs", "Passed", "Failed"],
                [[round(seconds), len(profile["rewrites"]["learned"]["allow"]), len(cases),
                  len(cases) - failed, failed]])


def sweep(options, command):
    tested = planted(command, options.drop, options.in_place) if options.drop else command
    profile, seconds = init(options, options.paths, tested)
    run = fuzzctl_json("run", "-j", options.jobs, "--for", options.budget)
    findings = [one for one in fuzzctl_json("findings")["findings"] if one["shrunk"]]

    def formatted(text, by=command):
        return text if text is None else output_of(by, options.in_place, text,
                                                   profile["extensions"][0])

    shown = ([one for one in findings if one["oracle"] in ("meaning-changed", "output-unparsable")
              and formatted(one["minimal"]) != formatted(one["minimal"], tested)]
             if options.drop else random.Random(1).sample(findings, min(SAMPLE, len(findings))))
    for one in shown:
        first = formatted(one["minimal"], tested)
        print(one["oracle"], *map(repr, (one["minimal"], first, formatted(first, tested))),
              sep="\n  ")
    print_table(["Language", "Seconds to learn", "Probes", "Findings",
                 "Of the planted bug" if options.drop else "Listed above"],
                [[profile["name"], round(seconds), run["probes"], len(findings), len(shown)]])
    return not shown


def whole(path):
    return Path(path).resolve()


def main():
    own, command = sys.argv[1:], []
    if "--" in own:
        own, command = own[:own.index("--")], own[own.index("--") + 1:]
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="a new one, for the config and the state")
    parser.add_argument("paths", type=whole, nargs="*")
    parser.add_argument("--grammar", type=whole)
    parser.add_argument("--pairs", type=whole)
    parser.add_argument("--drop", metavar="REGEX", help="plants a bug, in Perl's syntax")
    parser.add_argument("--in-place", action="store_true", help="the command takes a file")
    parser.add_argument("--budget", default="3m")
    parser.add_argument("-j", "--jobs", type=int, default=1)
    options = parser.parse_intermixed_args(own)
    options.folder.mkdir(parents=True)
    os.chdir(options.folder)
    return conform(options) if options.pairs else sweep(options, command)


if __name__ == "__main__":
    sys.exit(main())
