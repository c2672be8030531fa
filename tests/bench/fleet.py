"""How busy a coordinator keeps its workers, and how many chunks a second it can hand out."""

import argparse
import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import FUZZCTL, ROOT, print_table

NATS_SERVER = shutil.which("nats-server", path=os.environ["PATH"] + ":/usr/sbin")

# It changes nothing, and notes each sleep in a file of its own under $SLEEPS.
SLEEPER = f"#!{sys.executable} -SI\n" + """\
import os, sys, time

source, sink = sys.stdin.buffer, sys.stdout.buffer
if len(sys.argv) == 1:
    sink.write(source.read())
    sys.exit()
log = open(f"{os.environ['SLEEPS']}/{os.getpid()}", "w", buffering=1)
sink.write(b"ready 0\\n")
sink.flush()
while header := source.readline():
    text = source.read(int(header.split()[1]))
    start = time.time()
    time.sleep(float(sys.argv[1]))
    print(start, time.time(), file=log)
    sink.write(b"ok %d\\n%s" % (len(text), text))
    sink.flush()
"""

CONFIG = """\
[target.sleeper]
languages = ["c"]
command = ["./sleeper"]
worker = ["{{exe}}", "{sleep}"]
pass_env = ["SLEEPS"]
"""


class Cluster(contextlib.ExitStack):
    """A scratch project, a broker on loopback, and whatever else is started beside them."""

    def __init__(self, sleep):
        super().__init__()
        self.dir = Path(self.enter_context(tempfile.TemporaryDirectory()))
        (self.dir / "sleeper").write_text(SLEEPER)
        (self.dir / "sleeper").chmod(0o755)
        (self.dir / "fuzzd.toml").write_text(CONFIG.format(sleep=sleep))
        (self.dir / "src").mkdir()
        seeds = sorted((ROOT / "corpus/c/seeds").glob("*.c"))
        for copy in range(20):
            for seed in seeds:
                text = f"{seed.read_text()}int a{copy};\n"
                (self.dir / f"src/{copy}-{seed.name}").write_text(text)
        self.start(NATS_SERVER, "--jetstream", "--addr", "127.0.0.1", "--port", "-1",
                   "--store_dir", "store", "--ports_file_dir", ".")
        while not (ports := [path.read_text() for path in self.dir.glob("*.ports")
                             if path.stat().st_size]):
            time.sleep(0.05)
        self.url = json.loads(ports[0])["nats"][0]

    def start(self, *argv, sleeps="others", stdout=subprocess.DEVNULL):
        (self.dir / sleeps).mkdir(exist_ok=True)
        process = subprocess.Popen(list(map(str, argv)), cwd=self.dir, stdout=stdout,
                                   stderr=subprocess.DEVNULL,
                                   env=dict(os.environ, SLEEPS=str(self.dir / sleeps)))
        self.callback(process.wait)
        self.callback(process.terminate)
        return process

    def coordinate(self, seconds, *args):
        """Returns the run's JSON, and the CPU time of the coordinator with its children."""
        run = self.start(FUZZCTL, "run", "--json", "--nats", self.url, "--for", f"{seconds}s",
                         *args, stdout=subprocess.PIPE)
        report = json.load(run.stdout)
        usage = os.wait4(run.pid, 0)[2]
        return report, usage.ru_utime + usage.ru_stime


def busy(options):
    with Cluster(options.sleep) as cluster:
        for number in range(options.workers):
            cluster.start(FUZZCTL, "worker", "--nats", cluster.url, "-j", 1,
                          "--state", f"worker-{number}", sleeps="sleeps")
        start = time.time()
        report, cpu = cluster.coordinate(options.seconds, "--lane", "gaps", "--exact", "src")
        end = time.time()
        sleeps = [tuple(map(float, line.split())) for path in (cluster.dir / "sleeps").iterdir()
                  for line in path.read_text().splitlines()]

    def share(first, last):
        asleep = sum(max(0, min(last, to) - max(first, since)) for since, to in sleeps)
        return f"{asleep / options.workers / (last - first):.1%}"

    chunks = sum(worker["chunks"] for worker in report["workers"])
    print_table(
        ["Workers", "Busy, whole run", "Busy, without the first and last 10 s", "Chunks/s",
         "Coordinator's CPU"],
        [[len(report["workers"]), share(start, end), share(start + 10, end - 10),
          f"{chunks / (end - start):.0f}", f"{cpu / (end - start):.1%} of a core"]])


def ceiling(options):
    rows = []
    for lane, *args in [("gaps", "--exact", "src"), ("random",)]:
        with Cluster(0) as cluster:
            cluster.start(FUZZCTL.with_name("hollow_worker"), cluster.url, options.workers)
            report, cpu = cluster.coordinate(options.seconds // 4, "--lane", lane, *args)
        chunks = sum(worker["chunks"] for worker in report["workers"])
        rows.append([f"`{lane}`", chunks, f"{chunks / report['seconds']:.0f}",
                     f"{1000 * cpu / chunks:.2f} ms"])
    print_table(["Lane", "Chunks", "Chunks/s", "Coordinator's CPU per chunk"], rows)


def main():
    parts = {"busy": busy, "ceiling": ceiling}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=parts, action="append")
    parser.add_argument("--workers", type=int, default=64)
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--sleep", type=float, default=0.1, help="seconds for each format")
    options = parser.parse_args()
    for name in options.part or parts:
        parts[name](options)


if __name__ == "__main__":
    main()
