"""Formats with the black that this interpreter imports, through black's own command line.

black_worker.py EXE [OPTION...]           serves requests
black_worker.py EXE --once [OPTION...]    formats standard input, and fails as a reply would say
black_worker.py EXE --list-files          prints what black consists of

The option --unchecked is --fast, and also gives the first pass if the second fails on it.
"""

import io
import re
import sys
import traceback
from pathlib import Path
from typing import Any

import black
from protocol import serve

# What black says of an input that it cannot decode or parse, or that its Python cannot.
REFUSAL = re.compile(r"Cannot parse|cannot use --safe")
READERS = {"decode_bytes", "lib2to3_parse"}
OWN_VERDICT = re.compile(r"INTERNAL ERROR: .*produced|failed to verify equivalence")
UNCHECKED = "--unchecked"
FAILURE_STATUS = 123


class Capture(io.BytesIO):
    """Stays readable after black closes its wrapper.

    black catches every exception and prints only its text. It is still handling it then, so it can
    be had here, even from a compiled black, which cannot be patched.
    """

    handled: BaseException | None = None

    def write(self, data: Any) -> int:
        if data:
            self.handled = self.handled or sys.exc_info()[1]
        return super().write(data)

    def close(self) -> None:
        pass


def list_files() -> None:
    for name, module in sorted(sys.modules.items()):
        if name in ("black", "blib2to3", "_black_version") or name.endswith("__mypyc"):
            file = Path(module.__file__ or "")
            print(file.parent if file.name.startswith("__init__") else file)


def explain(error: BaseException) -> tuple[str, str]:
    frames = traceback.extract_tb(error.__traceback__)
    unreadable = (isinstance(error, (SyntaxError, UnicodeDecodeError))
                  and any(frame.name in READERS for frame in frames))
    if OWN_VERDICT.match(str(error)):
        return "crash", f"error: cannot format -: {error}\n"
    if not unreadable and not REFUSAL.match(str(error)):
        return "crash", "".join(traceback.format_exception(error))
    return "error", f"{error}\n"


def first_pass(error: BaseException | None) -> bytes | None:
    """Even with --fast, black formats twice. A compiled one does not show its variables."""
    for frame, _ in traceback.walk_tb(error.__traceback__ if error else None):
        if frame.f_code.co_name == "format_str" and "dst_contents" in frame.f_locals:
            return str(frame.f_locals["dst_contents"]).encode()
    return None


def answer(source: bytes, options: list[str]) -> tuple[str, bytes]:
    output, errors = Capture(), Capture()
    streams = sys.stdin, sys.stdout, sys.stderr
    sys.stdin = io.TextIOWrapper(io.BytesIO(source))
    sys.stdout = io.TextIOWrapper(output, write_through=True)
    sys.stderr = io.TextIOWrapper(errors, write_through=True, errors="backslashreplace")
    arguments = ["--fast" if option == UNCHECKED else option for option in options]
    try:
        status = black.main(["-q", *arguments, "-"], standalone_mode=False)
    except Exception:
        return "crash", traceback.format_exc().encode(errors="replace")
    finally:
        sys.stdin, sys.stdout, sys.stderr = streams
    if not status:
        return "ok", output.getvalue()
    if UNCHECKED in options and (withheld := first_pass(errors.handled)) is not None:
        return "ok", withheld
    if errors.handled is None:
        return "error", errors.getvalue()
    word, message = explain(errors.handled)
    return word, message.encode(errors="replace")


def once(options: list[str]) -> None:
    word, body = answer(sys.stdin.buffer.read(), options)
    (sys.stdout if word == "ok" else sys.stderr).buffer.write(body)
    sys.exit(0 if word == "ok" else FAILURE_STATUS)


if "from black import patched_main" not in Path(sys.argv[1]).read_text():
    sys.exit(f"{sys.argv[1]} is not black's own entry script")
elif sys.argv[2:] == ["--list-files"]:
    list_files()
elif sys.argv[2:3] == ["--once"]:
    once(sys.argv[3:])
else:
    given = sys.argv[2:]
    serve(lambda source: answer(source, given), given)
