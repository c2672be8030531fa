"""Formats with the black that this interpreter imports, through black's own command line.

black_worker.py EXE [OPTION...]     serves requests
black_worker.py EXE --list-files    prints what black consists of
"""

import io
import sys
import traceback
from pathlib import Path

import black
from protocol import serve


class Capture(io.BytesIO):
    """Stays readable after black closes its wrapper."""

    def close(self) -> None:
        pass


def list_files() -> None:
    for name, module in sorted(sys.modules.items()):
        if name in ("black", "blib2to3", "_black_version") or name.endswith("__mypyc"):
            file = Path(module.__file__ or "")
            print(file.parent if file.name.startswith("__init__") else file)


def answer(source: bytes) -> tuple[str, bytes]:
    output, errors = Capture(), Capture()
    sys.stdin = io.TextIOWrapper(io.BytesIO(source))
    sys.stdout = io.TextIOWrapper(output, write_through=True)
    sys.stderr = io.TextIOWrapper(errors, write_through=True)
    try:
        status = black.main(["-q", *sys.argv[2:], "-"], standalone_mode=False)
    except Exception:
        return "crash", traceback.format_exc().encode()
    return ("error", errors.getvalue()) if status else ("ok", output.getvalue())


if "from black import patched_main" not in Path(sys.argv[1]).read_text():
    sys.exit(f"{sys.argv[1]} is not black's own entry script")
elif sys.argv[2:] == ["--list-files"]:
    list_files()
else:
    serve(answer)
