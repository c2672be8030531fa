#!/usr/bin/env python3
"""How much of prettier's JavaScript printer does a run reach, and at what cost?

FIXTURES are folders of prettier's own, such as tests/format/js.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import ROOT, fuzzctl_json, print_table
from gate import CLEAN, EXE

PRINTER = "plugins/estree.mjs"
SUFFIXES = {".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts"}


class Worker:
    def __init__(self, counts):
        self.process = subprocess.Popen(
            ["node", ROOT / "presets/workers/prettier.cjs", CLEAN / EXE], stdin=subprocess.PIPE,
            stdout=subprocess.PIPE, env={**os.environ, "FUZZD_COVERAGE": str(int(counts))})
        self.receive()
        if counts:
            self.ask("files", b"%s\0" % bytes(CLEAN / PRINTER))

    def receive(self):
        return self.process.stdout.read(int(self.process.stdout.readline().split()[1]))

    def ask(self, word, body):
        self.process.stdin.write(b"%s %d\n%s" % (word.encode(), len(body), body))
        self.process.stdin.flush()
        return self.receive()

    def format(self, path):
        self.ask("args", b"a%s\0" % path.suffix.encode())
        return self.ask("format", path.read_bytes())

    def cpu(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def blocks_of_fixtures(folders):
    """Each is formatted twice, as a sweep does, with the default options."""
    worker = Worker(True)
    files = [path for folder in folders for path in sorted(folder.rglob("*"))
             if path.suffix in SUFFIXES and path.is_file() and not path.name.endswith(".test.js")]
    for path in files:
        worker.ask("format", worker.format(path))
    [blocks] = json.loads(worker.ask("cover", b"")).values()
    worker.process.communicate()
    return len(files), len(blocks)


def cost_of_counting():
    """The share of a counting worker's CPU that one which does not count saves, on the seeds."""
    workers = [Worker(False), Worker(True)]
    seeds = [path for language in ("javascript", "typescript")
             for path in sorted((ROOT / "corpus" / language / "seeds").iterdir())]
    for path in seeds * 15:
        for worker in workers:
            worker.format(path)
    plain, counting = (worker.cpu() for worker in workers)
    for worker in workers:
        worker.process.communicate()
    return 1 - plain / counting


def sweep(folder, config, options):
    folder.mkdir()
    (folder / "fuzzd.toml").write_text(config)
    state = ["--state", folder / "state", "--config", folder / "fuzzd.toml"]
    run = fuzzctl_json("run", "--target", "prettier", "--exe", CLEAN / EXE, *state, "-j1",
                       "--seed", options.seed, "--for", options.budget)
    [printer] = [file for file in fuzzctl_json("reach", *state)["files"] if file["file"] == PRINTER]
    return printer["reached"], run


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fixtures", type=Path, nargs="+", metavar="FIXTURES")
    parser.add_argument("--budget", default="5m")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the states")
    options = parser.parse_args()
    files, wanted = blocks_of_fixtures(options.fixtures)
    counting = cost_of_counting()
    configs = {"default": "", "without-guided": "[lane.guided]\nweight = 0\n"}
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        folder = options.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        runs = list(pool.map(lambda name: sweep(folder / name, configs[name], options), configs))
    print_table(["Inputs", "Blocks of the printer", "Against the fixtures", "Kept", "Findings",
                 "Time in reading"],
                [[f"{files} fixtures", wanted, "", "", "", ""]]
                + [[name, blocks, f"{blocks / wanted:.1%}", run["reach"]["kept"], run["findings"],
                    f"{run['reach']['reading_seconds'] / run['seconds']:.1%}"]
                   for name, (blocks, run) in zip(configs, runs)])
    print(f"Counting takes {counting:.1%} of the CPU of prettier's worker.")
    return not (runs[0][0] >= 0.95 * wanted and runs[0][0] > runs[1][0])


if __name__ == "__main__":
    sys.exit(main())
