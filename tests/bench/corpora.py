"""Real code that other people wrote, from Debian and npm packages."""

import random
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from common import RELEASES, ROOT, release


def _output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def _npm_library():
    return (Path(shutil.which("npm")).resolve().parents[1] / "lib").rglob("*.js")


def _packaged(pattern, *packages):
    listed = subprocess.run(["dpkg-query", "-L", *packages], capture_output=True, text=True)
    if listed.returncode != 0:
        sys.exit(f"install {' and '.join(packages)} first")
    return [path for path in map(Path, listed.stdout.splitlines()) if path.match(pattern)]


def _java_library():
    folder = RELEASES / "java"
    if not folder.exists():
        with zipfile.ZipFile(_packaged("src.zip", "openjdk-17-source")[0]) as archive:
            archive.extractall(folder, [one for one in archive.namelist() if "/java/util/" in one])
    return folder.rglob("*.java")


def _elm_review():
    return release("npm", "elm-review", "node_modules/elm-review").rglob("*.elm")


def _go_library():
    root = Path(_output("go", "env", "GOROOT").strip()) / "src"
    return [path for path in root.resolve().rglob("*.go")
            if "testdata" not in path.parts and not path.name.startswith("z")]


FILES = {
    "bash": lambda: _packaged("completions/*", "bash-completion"),
    "c": lambda: _packaged("*.h", "libc6-dev", "linux-libc-dev"),
    "cpp": lambda: _packaged("*.h", "libabsl-dev"),
    "css": lambda: _packaged("*.css", "libjs-jquery-ui"),
    "d": lambda: _packaged("*.d", "libgphobos-12-dev"),
    "elm": _elm_review,
    "go": _go_library,
    "java": _java_library,
    "javascript": _npm_library,
    "json": lambda: (ROOT / ".ci/node_modules").rglob("package.json"),
    "lua": lambda: _packaged("5.1/pl/*.lua", "lua-penlight"),
    "python": lambda: _packaged("*.py", "libpython3.11-stdlib"),
    "rust": lambda: _packaged("*.rs", "librust-syn-dev", "librust-rayon-dev"),
    "toml": lambda: _packaged("*.toml", "librust-syn-dev", "librust-rayon-dev", "librust-rand-dev"),
    "typescript": lambda: (ROOT / ".ci/node_modules").rglob("*.ts"),
}

# For each target: a language, and the command that a project's own script would run.
TARGETS = {
    "clang-format": ("c", ["clang-format", "--assume-filename=a.c", "--style=LLVM"]),
    "prettier": ("javascript", [ROOT / "node_modules/.bin/prettier", "--no-config",
                                "--no-editorconfig", "--stdin-filepath=a.js"]),
    "gofmt": ("go", ["gofmt"]),
}


def sample(target, *args, **options):
    return sample_of(TARGETS[target][0], *args, **options)


def sample_of(language, count, folder, least=2000, most=12000, seed=1, suffix=""):
    """Copies a seeded sample of real files, of a usual size, into a new folder."""
    files = sorted(path for path in FILES[language]()
                   if path.is_file() and least <= path.stat().st_size <= most
                   and path.read_bytes().isascii())
    random.Random(seed).shuffle(files)
    folder.mkdir(parents=True)
    for index, path in enumerate(files[:count]):
        shutil.copy(path, folder / f"{index}-{path.name}{suffix}")
    return folder
