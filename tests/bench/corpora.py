"""Real code that other people wrote, from the packages that the build needs anyway."""

import random
import shutil
import subprocess
from pathlib import Path

from common import ROOT


def _output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def _npm_library():
    return (Path(shutil.which("npm")).resolve().parents[1] / "lib").rglob("*.js")


def _c_headers():
    listed = _output("dpkg-query", "--listfiles", "libc6-dev", "linux-libc-dev").splitlines()
    return [Path(path) for path in listed if path.endswith(".h")]


def _go_library():
    root = Path(_output("go", "env", "GOROOT").strip()) / "src"
    return [path for path in root.resolve().rglob("*.go")
            if "testdata" not in path.parts and not path.name.startswith("z")]


# For each target: its files, and the command that a project's own script would run.
TARGETS = {
    "clang-format": (_c_headers, ["clang-format", "--assume-filename=a.c", "--style=LLVM"]),
    "prettier": (_npm_library, [ROOT / "node_modules/.bin/prettier", "--no-config",
                                "--no-editorconfig", "--stdin-filepath=a.js"]),
    "gofmt": (_go_library, ["gofmt"]),
}


def sample(target, count, folder, least=2000, most=12000, seed=1):
    """Copies a seeded sample of the target's real files, of a usual size, into a new folder."""
    files = sorted(path for path in TARGETS[target][0]()
                   if path.is_file() and least <= path.stat().st_size <= most
                   and path.read_bytes().isascii())
    random.Random(seed).shuffle(files)
    folder.mkdir(parents=True)
    for index, path in enumerate(files[:count]):
        shutil.copy(path, folder / f"{index}-{path.name}")
    return folder
