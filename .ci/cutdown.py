"""Checks that `fuzzctl conform` judges the Cutdown parser's fixtures as an independent runner did.

The fixtures are not part of this project, so the check is skipped where they are missing.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CUTDOWN = ROOT.parent / "shared" / "cutdown"
REPORTS = ROOT / "build" / "conform" / "cutdown"
PASSES = 187


def differences(cases: list[dict[str, str]], expected: set[str]) -> list[str]:
    ids = {status: [case["id"] for case in cases if case["status"] == status]
           for status in ("pass", "fail", "skip")}
    found = [f"{name} fails, and should not" for name in ids["fail"] if name not in expected]
    found += [f"{name} should fail, and does not" for name in sorted(expected - set(ids["fail"]))]
    for status, count in (("pass", PASSES), ("fail", len(expected)), ("skip", 0)):
        if len(ids[status]) != count:
            found.append(f"{len(ids[status])} cases {status}, and {count} should")
    return found


def main() -> int:
    if not CUTDOWN.is_dir():
        print(f"cutdown: *** SKIPPED *** there is no {CUTDOWN}, so `conform` was not checked "
              "against real parser fixtures", file=sys.stderr)
        return 0
    # The failures are expected, and would mislead in a job's summary.
    os.environ.pop("GITHUB_STEP_SUMMARY", None)
    done = subprocess.run([ROOT / "build" / "bin" / "fuzzctl", "conform", CUTDOWN / "fixtures",
                           "--json", "-o", REPORTS, "--", CUTDOWN / "replay"],
                          cwd=ROOT, stdout=subprocess.PIPE)
    if done.returncode != 1:
        print(f"cutdown: fuzzctl exited with {done.returncode}, and not with 1", file=sys.stderr)
        return 1
    expected = set((CUTDOWN / "failing.txt").read_text().split())
    found = differences(json.loads(done.stdout)["cases"], expected)
    if found:
        for line in (*found, f"see {REPORTS / 'report.md'}"):
            print(f"cutdown: {line}", file=sys.stderr)
        return 1
    print(f"cutdown: {PASSES} cases pass, and the expected {len(expected)} fail")
    return 0


if __name__ == "__main__":
    sys.exit(main())
