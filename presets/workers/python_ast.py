"""Validates Python, and answers with a digest of its meaning.

python_ast.py [TARGET [ARGUMENT...]]    also asks the newest Python about what this one refuses
python_ast.py --alone
"""

import glob
import os
import re
import shutil
import sys
from pathlib import Path

import python_tree
from protocol import serve
from worker_client import Worker

HERE = Path(__file__).resolve().parent
PYODIDE_MINOR = 14
# All that 3.12 to 3.14 added is in f-strings, t-strings, aliases, type parameters, `except`, and
# the tables of Unicode. Pyodide is slow to start, so it is not asked about anything else.
MAY_BE_RECENT = re.compile(
    rb"""(?i:\b(?:[ft]r?|r[ft]))["']|\b(?:type|except)\b|\b(?:def|class)[\s\\]+\w+[\s\\]*\["""
    rb"|\\N|[\x80-\xff]")


def newer_pythons(target: list[str]) -> list[tuple[int, list[str]]]:
    """Minor versions with their workers, best first. One may be installed beside the target."""
    found = []
    for folder in [os.path.dirname(exe) for exe in target[:1]] + os.get_exec_path():
        # Unlike Path.glob, this passes over a folder that the user may not read.
        names = glob.glob(glob.escape(folder) + "/python3.*") if os.path.isabs(folder) else []
        for program in map(Path, names):
            if program.suffix[1:].isdigit():
                found.append((int(program.suffix[1:]), [str(program), __file__, "--alone"]))
    # The archive brings a node, for machines that have none.
    node = shutil.which("node") or str(HERE.parents[1] / "node_modules/.bin/node")
    found.append((PYODIDE_MINOR, [node, str(HERE / "python_pyodide.cjs")]))
    return sorted((one for one in found if one[0] > sys.version_info.minor),
                  key=lambda one: -one[0])


class Parsers:
    def __init__(self, target: list[str]) -> None:
        self.target = target
        self.candidates = newer_pythons(target)
        self.newest: Worker | None = None

    def ask_newest(self, source: bytes) -> tuple[str, bytes] | None:
        while self.newest is None and self.candidates:
            minor, command = self.candidates[0]
            if minor <= PYODIDE_MINOR and not MAY_BE_RECENT.search(source):
                return None
            try:
                self.newest = Worker(command)
            except OSError:  # Such as a version manager's shim for a version that is not active.
                del self.candidates[0]
        try:
            return self.newest.ask(source, self.target) if self.newest else None
        except OSError:
            self.newest = None
            return None

    def answer(self, source: bytes) -> tuple[str, bytes]:
        reply = python_tree.answer(source, self.target)
        return reply if reply[0] == "ok" else self.ask_newest(source) or reply


given = sys.argv[1:]
if given == ["--alone"]:
    serve(lambda source: python_tree.answer(source, given), given)
else:
    serve(Parsers(given).answer, given)
