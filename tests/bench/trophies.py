#!/usr/bin/env python3
"""Runs each command of docs/trophies.md on its release, and checks the output that is shown."""

import os
import re
import subprocess
import sys
from pathlib import Path

from common import ROOT, release
from hunt import NEWEST

COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ |```|# ).*\n)*)", re.MULTILINE)


def main():
    folders = [str(Path(release(*one)).parent) for one in NEWEST.values()]
    environment = os.environ | {"PATH": os.pathsep.join([*folders, os.environ["PATH"]])}
    commands = COMMAND.findall((ROOT / "docs/trophies.md").read_text())
    stale = 0
    for command, expected in commands:
        printed = subprocess.run(["bash", "-c", command], env=environment, text=True, cwd="/",
                                 stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
        if printed.strip() != expected.strip():
            stale += 1
            print(f"$ {command}\n{printed}")
    print(f"{len(commands) - stale} of {len(commands)} print what the page says")
    sys.exit(stale > 0 or not commands)


if __name__ == "__main__":
    main()
