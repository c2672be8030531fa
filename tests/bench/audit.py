#!/usr/bin/env python3
"""Replays a seeded sample of hunt.py's findings with the plain formatter and the real parser.

fuzzd only supplies the inputs. Whether each is real, and which share a cause, is left to you.
"""

import argparse
import random
import re
import subprocess
import tempfile
import time
import tomllib
from pathlib import Path

from common import ROOT, fuzzctl, fuzzctl_json, release
from hunt import NEWEST
from modules import CLANG_STANDARDS, syntax_errors

PATIENCE = 60
SHOWN = 200


def range_args(finding):
    """The twin of such a finding only marks the range, and the summary starts with its flags."""
    if "⟦" not in (finding["twin"] or ""):
        return []
    return re.search(r"with (--.*?): ", finding["summary"])[1].split()


def plain_command(target, finding):
    preset = tomllib.loads((ROOT / f"presets/{target}.toml").read_text())
    name = preset.get("file_names", {}).get(finding["language"], "a" + extension(finding))
    command = [release(*NEWEST[target])]
    args = finding["args"] + range_args(finding)
    for word in preset["command"][1:]:
        command += args if word == "{args}" else [word.replace("{file}", name)]
    return command


def extension(finding):
    profile = ROOT / "corpus" / finding["language"] / "profile.toml"
    return tomllib.loads(profile.read_text())["extensions"][0]


def format_and_show(title, command, text, folder):
    """Returns the output, or None if there is none."""
    start = time.monotonic()
    try:
        done = subprocess.run(command, input=text, capture_output=True, timeout=PATIENCE,
                              cwd=folder)
    except subprocess.TimeoutExpired:
        print(f"  {title}: no answer in {PATIENCE} s")
        return None
    seconds = time.monotonic() - start
    result = f"status {done.returncode} {done.stderr[:SHOWN]}" if done.returncode else (
        done.stdout[:SHOWN])
    print(f"  {title}: {result}" + (f" ({len(text)} bytes, {seconds:.2f} s)"
                                    if len(text) > SHOWN else ""))
    return None if done.returncode else done.stdout


def ask_parser(finding, texts, folder):
    files = [folder / (name + extension(finding)) for name in texts]
    for path, text in zip(files, texts.values()):
        path.write_bytes(text)
    return {Path(name).stem: error
            for name, error in syntax_errors(finding["language"], files).items()}


def audit(target, finding, state, folder):
    text = fuzzctl("repro", finding["id"], "--minimal", *state, text=False)
    print(finding["id"], finding["oracle"], finding["language"], *finding["args"],
          *range_args(finding), text[:SHOWN])
    command = plain_command(target, finding)
    first = format_and_show("first", command, text, folder)
    if first is not None and finding["oracle"] in ("non-idempotent", "rejects-valid"):
        format_and_show("second", command, first, folder)
    if finding["twin"] is not None and not range_args(finding):
        format_and_show("twin", command, finding["twin"].encode(), folder)
    texts = {"input": text} if first is None else {"input": text, "output": first}
    errors = ask_parser(finding, texts, folder)
    if finding["language"] in CLANG_STANDARDS and "input" in errors:
        print("  as the body of a function:")
        errors = ask_parser(finding, {name: b"void f() {\n%s\n}\n" % text
                                      for name, text in texts.items()}, folder)
    for name, error in errors.items():
        print(f"  the parser rejects the {name}: {error[:SHOWN]!r}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT", help="as for hunt.py")
    parser.add_argument("--target", action="append", choices=NEWEST, dest="targets")
    parser.add_argument("--sample", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for target in options.targets or NEWEST:
        state = "--state", options.out / target
        findings = sorted((one for one in fuzzctl_json("findings", *state)["findings"]
                           if one["shrunk"]), key=lambda one: one["id"])
        drawn = random.Random(options.seed).sample(findings, min(options.sample, len(findings)))
        print(f"== {target}: {len(drawn)} of {len(findings)}")
        with tempfile.TemporaryDirectory() as folder:
            for finding in sorted(drawn, key=lambda one: one["signature"]):
                audit(target, finding, state, Path(folder))


if __name__ == "__main__":
    main()
