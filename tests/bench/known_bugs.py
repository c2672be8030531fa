#!/usr/bin/env python3
"""Does fuzzd find publicly reported bugs from a program that does not show them?

CASES has a folder for each bug, with clean.EXT, trigger.EXT and a case.json like those in
tests/regressions. Releases come from Debian, npm and, through micromamba, conda-forge.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from common import Meter, fuzzctl_json, print_table, release


def measure(folder, case, budget):
    failing = ["--target", case["target"], *[f"--arg={arg}" for arg in case["args"]]]
    exe = release(**case["fails_on"])
    nests = case["axis"] == "nesting"
    with tempfile.TemporaryDirectory() as state:
        with Meter() as meter:
            fuzzctl_json("run", *failing, "--exe", exe, "--state", state, "--for", budget,
                         *(["--lane=nesting"] if nests else []), next(folder.glob("clean.*")))
        found = fuzzctl_json("findings", "--state", state, "--oracle", case["oracle"])["findings"]
        found = [finding for finding in found if finding["shrunk"]]
        # The reported input's own finding, if the sweep came to the very same one.
        # A shape is signed by its lane, and so differs from the same input as a file.
        reported = {} if nests else fuzzctl_json("shrink", *failing, "--exe", exe,
                                                 next(folder.glob("trigger.*")))
        same = [finding for finding in found if finding["id"] == reported.get("id")]
        found = same or found
        fixed = "no such release"
        if case["fixed_in"]:
            results = fuzzctl_json("recheck", "--state", state, "--exe",
                                   release(**case["fixed_in"]))["findings"]
            gone = {result["id"] for result in results if result["result"] == "fixed"}
            found = [finding for finding in found if finding["id"] in gone] or found
            fixed = "yes" if found and found[0]["id"] in gone else "NO"
    if not found:
        return ["NO", "", fixed, ""]
    first = min(found, key=lambda finding: finding["found_at"])
    return [f"{first['found_at'] - meter.started_at:.1f} s", "yes" if same else "no", fixed,
            f"`{json.dumps(first['minimal'])[1:-1][:60]}`"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, metavar="CASES")
    parser.add_argument("--only", default="", help="cases whose name holds this")
    parser.add_argument("--budget", default="45s")
    options = parser.parse_args()
    rows = []
    for path in sorted(options.cases.glob(f"*{options.only}*/case.json".replace("**", "*"))):
        case = json.loads(path.read_text())
        rows.append([path.parent.name, case["oracle"], *measure(path.parent, case, options.budget)])
        print(rows[-1], file=sys.stderr)
    print_table(["Case", "Oracle", "Found after", "Same id as the report's input", "Called fixed",
                 "Reproduction"], rows)
    return not rows or any("NO" in row for row in rows)


if __name__ == "__main__":
    sys.exit(main())
