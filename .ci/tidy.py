"""Runs clang-tidy in parallel, skipping the units that passed before with the same input.

tidy.py BUILD-FOLDER FILE...

A file that the build compiles as part of a folder's one unit is checked as part of that.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CONFIG = Path(__file__).resolve().parents[1] / ".clang-tidy"
# Unlike earlier versions, 22 skips system headers, which makes it three times as fast.
TIDY = ["clang-tidy-22", "--quiet", f"--config-file={CONFIG}"]


def flags_of(entry: dict[str, str]) -> list[str]:
    """The compiler and its flags, without the headers that g++ has precompiled."""
    argv = shlex.split(re.sub(r"-include \S*cmake_pch\.hxx", "", entry["command"]))
    return argv[:argv.index("-o")]


def fingerprint(unit: Path, entry: dict[str, str]) -> str:
    """Covers the tool, its settings, the flags, and the text of the unit and all it includes."""
    # Macros stay unexpanded and comments stay in, as checks and NOLINT depend on both.
    preprocess = [*flags_of(entry), "-E", "-fdirectives-only", str(unit)]
    digest = hashlib.sha256(repr([TIDY, preprocess]).encode())
    for command in (preprocess, [TIDY[0], "--version"], [*TIDY, "--dump-config"]):
        digest.update(subprocess.run(command, cwd=entry["directory"], capture_output=True).stdout)
    return digest.hexdigest()


def passes(build: Path, unit: Path, entry: dict[str, str]) -> bool:
    stamp = build / "tidy" / hashlib.sha256(bytes(unit)).hexdigest()
    current = fingerprint(unit, entry)
    if stamp.exists() and stamp.read_text() == current:
        return True
    command = [*TIDY, str(unit), "--", *flags_of(entry)[1:], "-Wno-unknown-warning-option"]
    result = subprocess.run(command, cwd=entry["directory"], capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout or result.stderr, end="", flush=True)
        return False
    stamp.parent.mkdir(exist_ok=True)
    stamp.write_text(current)
    return True


def sources_of(unit: Path) -> list[Path]:
    if unit.parent.name != "Unity":
        return [unit]
    return [Path(name).resolve() for name in re.findall(r'#include "(.*)"', unit.read_text())]


def main() -> int:
    build, *files = (Path(argument).resolve() for argument in sys.argv[1:])
    database = json.loads((build / "compile_commands.json").read_text())
    entries = {Path(entry["file"]).resolve(): entry for entry in database}
    unit_of = {source: unit for unit in entries for source in sources_of(unit)}
    strays = [file for file in files if file not in unit_of]
    for file in strays:
        print(f"{file}: not part of the build; add it to a CMakeLists.txt", flush=True)
    units = sorted({unit_of[file] for file in files if file in unit_of})
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda unit: passes(build, unit, entries[unit]), units))
    return 0 if all(results) and not strays else 1


if __name__ == "__main__":
    sys.exit(main())
