#!/usr/bin/env python3
"""Bisects real findings over prettier releases, and checks each answer without fuzzd."""

import subprocess
import sys
import tempfile
from pathlib import Path

from common import fuzzctl, fuzzctl_json, prettier_release, print_table

# Not in order, as `bisect` has to sort them.
VERSIONS = ["3.5.3", "2.8.8", "3.10.3", "3.0.3", "3.3.3"]
SOURCE = "class Leaf extends Tree {}\nfunction* ticker(step) {\n  yield (step);\n}\n"


def breaks_oracle(version, finding):
    def run(text):
        return subprocess.run([prettier_release(version), "--no-config", "--stdin-filepath=a.js"],
                              input=text, capture_output=True, text=True, check=False).stdout

    output = run(finding["minimal"])
    if finding["oracle"] == "non-idempotent":
        return run(output) != output
    return output.count("prettier-ignore") > finding["minimal"].count("prettier-ignore")


def expected(finding):
    """The first release that has the bug, and the first after it that does not."""
    versions = sorted(VERSIONS, key=lambda version: [int(part) for part in version.split(".")])
    has = [breaks_oracle(version, finding) for version in versions]
    first = has.index(True)
    return versions[first], versions[has.index(False, first)] if False in has[first:] else None


def main():
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        common = ["--state", Path(scratch, "state")]
        Path(scratch, "a.js").write_text(SOURCE)
        fuzzctl("pins", "add", "--target", "prettier", *common, *map(prettier_release, VERSIONS))
        fuzzctl("run", "--target", "prettier", "--exe", prettier_release("3.3.3"), "--lane", "gaps",
                *common, Path(scratch, "a.js"))
        for oracle in ("comment-duplicated", "non-idempotent"):
            for finding in fuzzctl_json("findings", "--oracle", oracle, "--limit", 3,
                                        *common)["findings"]:
                episode = fuzzctl_json("bisect", finding["id"], *common)["episodes"][0]
                answer = tuple((episode[key] or {}).get("version")
                               for key in ("first_bad", "first_fixed"))
                rows.append([f"`{finding['minimal']!r}`", *answer,
                             "yes" if answer == expected(finding) else "NO"])
    print_table(["Reproduction", "First with it", "First without", "Right"], rows)
    return not rows or any("NO" in row for row in rows)


if __name__ == "__main__":
    sys.exit(main())
