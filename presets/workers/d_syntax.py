"""Validates D with the parser of gdc.

gdc has no mode that only parses, and its later stages need a program's imports and names. But it
stops after parsing if any file had a syntax error, so it is given a second file that has one.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from protocol import serve

# Without a limit, it reports an enum that is not closed for ever.
COMMAND = ["gdc", "-fsyntax-only", "-fmax-errors=1", "-fpreview=shortenedmethods", "input.d",
           "stop.d"]


def errors_in(source: bytes) -> list[bytes]:
    with tempfile.TemporaryDirectory(dir=".") as folder:
        # gdc takes a file of one byte for UTF-16.
        Path(folder, "input.d").write_bytes(source + b"\n")
        Path(folder, "stop.d").write_text("module fuzzd_stop; )")
        done = subprocess.run(COMMAND, cwd=folder, env=dict(os.environ, LC_ALL="C"),
                              stdin=subprocess.DEVNULL, capture_output=True)
    errors = [line for line in done.stderr.splitlines() if b"error: " in line]
    ours = [line for line in errors if not line.startswith(b"stop.d:")]
    return ours if errors else [b"gdc did not parse: " + done.stderr]


def answer(source: bytes) -> tuple[str, bytes]:
    errors = errors_in(source)
    return ("error", b"\n".join(errors)) if errors else ("ok", b"")


if not shutil.which(COMMAND[0]):
    sys.exit("cannot find gdc")
serve(answer)
