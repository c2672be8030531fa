"""What the benchmarks share: running fuzzctl, measuring CPU, and installing releases."""

import json
import os
import resource
import shutil
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FUZZCTL = Path(os.environ.get("FUZZCTL", ROOT / "build/bin/fuzzctl"))
RELEASES = Path(os.environ.get("FUZZD_RELEASES", ROOT / "build/releases"))


def fuzzctl(*args, text=True):
    """Runs one command and returns what it prints. Status 1 only means that there are findings."""
    done = subprocess.run([FUZZCTL, *map(str, args)], capture_output=True, text=text)
    if done.returncode not in (0, 1):
        sys.exit(f"fuzzctl {' '.join(map(str, args))}: {done.stderr}")
    return done.stdout


def fuzzctl_json(command, *args):
    return json.loads(fuzzctl(command, "--json", *args))


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Meter:
    """The wall time of a block, and the CPU time of all processes that ended within it."""

    def __enter__(self):
        self.started_at = time.time()
        self.cpu = children_cpu()
        return self

    def elapsed(self):
        return time.time() - self.started_at

    def __exit__(self, *error):
        self.wall = self.elapsed()
        self.cpu = children_cpu() - self.cpu


def release(source, package, exe):
    """Installs a release under RELEASES unless it is there, and returns its executable."""
    if source in ("debian", "path"):
        return shutil.which(exe) or sys.exit(f"install {package} first")
    folder = RELEASES / package.replace("/", "-").replace("=", "-").lstrip("@")
    if not (folder / exe).exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        install = {
            "npm": ["npm", "install", "--ignore-scripts", "--prefix", folder, package],
            "conda-forge": ["micromamba", "create", "-y", "-c", "conda-forge", "-p", folder,
                            package],
        }[source]
        subprocess.run(install, check=True, stdout=subprocess.DEVNULL)
    return folder / exe


def prettier_release(version):
    return release("npm", f"prettier@{version}", "node_modules/.bin/prettier")


def print_table(header, rows):
    """As Markdown, ready for the docs."""
    print()
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)
