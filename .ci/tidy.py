"""Runs clang-tidy in parallel, skipping the files that passed before with the same input.

tidy.py BUILD-FOLDER FILE...
"""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Unlike earlier versions, 22 skips system headers, which makes it three times as fast.
TIDY = ["clang-tidy-22", "--quiet", "--extra-arg=-Wno-unknown-warning-option"]


def fingerprint(file: Path, entry: dict[str, str]) -> str:
    """Covers the tool, its settings, the flags, and the text of the file and all it includes."""
    argv = shlex.split(entry["command"])
    output = argv.index("-o")
    # Macros stay unexpanded and comments stay in, as checks and NOLINT depend on both.
    preprocess = [*argv[:output], *argv[output + 2:], "-E", "-fdirectives-only"]
    digest = hashlib.sha256(repr([TIDY, argv]).encode())
    for command in (preprocess, [TIDY[0], "--version"], [TIDY[0], "--dump-config", str(file)]):
        digest.update(subprocess.run(command, cwd=entry["directory"], capture_output=True).stdout)
    return digest.hexdigest()


def passes(build: Path, file: Path, entry: dict[str, str] | None) -> bool:
    if entry is None:
        print(f"{file}: not part of the build; add it to a CMakeLists.txt", flush=True)
        return False
    stamp = build / "tidy" / hashlib.sha256(bytes(file)).hexdigest()
    current = fingerprint(file, entry)
    if stamp.exists() and stamp.read_text() == current:
        return True
    result = subprocess.run([*TIDY, "-p", str(build), str(file)], capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout or result.stderr, end="", flush=True)
        return False
    stamp.parent.mkdir(exist_ok=True)
    stamp.write_text(current)
    return True


def main() -> int:
    build, *files = (Path(argument).resolve() for argument in sys.argv[1:])
    database = json.loads((build / "compile_commands.json").read_text())
    entries = {Path(entry["file"]).resolve(): entry for entry in database}
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda file: passes(build, file, entries.get(file)), files))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
