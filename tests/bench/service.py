#!/usr/bin/env python3
"""How fast fuzzd answers during a sweep, and whether it leaks. docs/measurements.md explains."""

import argparse
import http.client
import itertools
import json
import os
import random
import re
import signal
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from common import FUZZCTL, fuzzctl, print_table
from corpora import sample

CONNECTIONS = 8
PATIENCE = 240  # Seconds.
MONTH = 30 * 86400
# The shares of the made-up findings.
ORACLES = {"meaning-changed": 2, "output-unparsable": 3, "crash": 3, "rejects-valid": 2,
           "comment-lost": 20, "comment-duplicated": 5, "comment-reordered": 10,
           "non-idempotent": 45, "whitespace-sensitive": 10}
HISTORIES = {("open",): 70, ("open", "fixed"): 25, ("open", "fixed", "reopened"): 5}
LANES = {"gaps": 60, "runs": 15, "pairs": 20, "whitespace": 5}
SOAK_PATHS = ["/status", "/findings", "/timeline", "/coverage", "/metrics", "/runs", "/", "/pins",
              "/findings?q=func&sort=hits", "/assets/app.js"]


def read(connection, path):
    connection.request("GET", path)
    reply = connection.getresponse()
    body = reply.read()
    if reply.status != 200:
        sys.exit(f"GET {path}: {reply.status} {body.decode()}")
    return body


class Daemon:
    """A fuzzd on a free port, with a temporary folder of its own."""

    def __init__(self, folder):
        self.log = folder / "log"
        self.tmp = folder / "tmp"
        self.tmp.mkdir()
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [FUZZCTL.with_name("fuzzd"), "--config", folder / "fuzzd.toml", "--state",
                 folder / "state", "--listen", "127.0.0.1:0"],
                stderr=log, env=dict(os.environ, TMPDIR=str(self.tmp)))

    def __enter__(self):
        try:
            serving = self.wait_for(lambda: re.search(r"http://(\S+)\n", self.log.read_text()))
            self.address = serving[1]
            before = self.probes()
            self.wait_for(lambda: self.probes() > before)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.process.wait()

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            if self.process.poll() is not None or time.monotonic() > deadline:
                sys.exit(f"fuzzd does not sweep:\n{self.log.read_text()}")
            time.sleep(0.1)
        return result

    def connect(self):
        return closing(http.client.HTTPConnection(self.address, timeout=PATIENCE))

    def get(self, path):
        with self.connect() as connection:
            return read(connection, path).decode()

    def probes(self):
        counts = re.findall(r"^fuzzd_probes_total\S* (\d+)", self.get("/metrics"), re.MULTILINE)
        return sum(map(int, counts))

    def latencies(self, path, seconds):
        """One connection's times in ms. It sends each request as soon as the last is answered."""
        times = []
        end = time.perf_counter() + seconds
        with self.connect() as connection:
            while (start := time.perf_counter()) < end:
                read(connection, path)
                times.append(1000 * (time.perf_counter() - start))
        return times

    def usage(self):
        process = Path(f"/proc/{self.process.pid}")
        status = dict(line.split(":", 1) for line in (process / "status").read_text().splitlines())
        return {"Memory (MB)": int(status["VmRSS"].split()[0]) >> 10,
                "Descriptors": len(os.listdir(process / "fd")),
                "Threads": int(status["Threads"]),
                "Scratch files": sum(len(folders + files)
                                     for _, folders, files in os.walk(self.tmp))}


class Filler:
    """Makes up findings after the pattern of a sweep's real ones."""

    def __init__(self, db):
        db.row_factory = sqlite3.Row
        self.db = db
        self.random = random.Random(1)
        self.findings = db.execute("SELECT * FROM findings WHERE shrunk AND NOT closed").fetchall()
        self.hits = db.execute("SELECT * FROM hits GROUP BY seed, probe").fetchall()
        self.cells = db.execute("SELECT DISTINCT context, kind FROM coverage").fetchall()
        if not self.findings:
            sys.exit("the first sweep shrank no finding; raise --seconds")

    def pick(self, shares):
        return self.random.choices(list(shares), list(shares.values()))[0]

    def insert(self, table, model, **changes):
        row = {**model, **changes}
        sql = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return self.db.execute(sql, list(row.values())).lastrowid

    def add(self):
        model = dict(self.random.choice(self.findings))
        del model["shown"], model["closed"]  # These are generated.
        name = self.random.randbytes(len(model["id"]) // 2).hex()
        oracle, states, lane = self.pick(ORACLES), self.pick(HISTORIES), self.pick(LANES)
        context, kind = self.random.choice(self.cells)
        times = sorted(time.time() - self.random.uniform(0, MONTH) for _ in states)
        for state, at in zip(states, times):
            self.insert("finding_events", {}, finding=name, build=model["checked_build"],
                        state=state, at=at, announced=1)
        group = self.insert("hit_groups", {}, target=model["target"], language=model["language"],
                            args=model["args"], key=f"{oracle} | {name}", finding=name)
        count = min(int(self.random.paretovariate(1.2)), len(self.hits), 100)
        hits = [self.insert("hits", hit, id=None, hit_group=group, finding=name, lane=lane,
                            context=context, kind=kind)
                for hit in self.random.sample(self.hits, count)]
        self.insert("findings", model, id=name, oracle=oracle,
                    signature=f"{model['signature']} {name}", context=context, state=states[-1],
                    original=hits[0], hit_count=count, lanes=f"[{lane}]",
                    opened_at=times[0 if states[-1] == "fixed" else -1],
                    ignored_because="by design" if self.random.random() < 0.05 else None)

    def fill(self, total):
        for _ in range(self.db.execute("SELECT count(*) FROM findings").fetchone()[0], total):
            self.add()
        self.db.commit()


def configure(folder, files, daemon=""):
    """Writes a config for targets that sweep so many real files each."""
    tables = [f"[daemon]\n{daemon}"]
    for target, count in files.items():
        tables.append(f'[target.{target}]\ncorpus = ["{sample(target, count, folder / target)}"]')
    (folder / "fuzzd.toml").write_text("\n".join(tables) + "\n")


def latency_row(daemon, name, query, seconds):
    path = f"/findings?{query}"
    total = json.loads(daemon.get(path))["total"]
    probes, start = daemon.probes(), time.monotonic()
    with ThreadPoolExecutor(CONNECTIONS) as pool:
        parts = pool.map(lambda _: daemon.latencies(path, seconds), range(CONNECTIONS))
        times = sorted(itertools.chain(*parts))
    rate = len(times) / (time.monotonic() - start)
    return [name, total, *(f"{times[int(share * len(times))]:.1f} ms" for share in (0.5, 0.99)),
            f"{rate:.0f}", daemon.probes() - probes]


def latency(options, folder):
    configure(folder, {"gofmt": 400})
    state = folder / "state"
    fuzzctl("run", "--config", folder / "fuzzd.toml", "--state", state,
            "--for", f"{2 * options.seconds}s")
    with closing(sqlite3.connect(state / "fuzzd.sqlite")) as db:
        Filler(db).fill(options.findings)
    queries = {"First page": "",
               "Middle page": f"offset={options.findings // 2}",
               "Target, oracle and state": "target=gofmt&oracle=comment-lost&state=open",
               **{f"Sorted by {sort}": f"sort={sort}" for sort in ("hits", "newest", "size")},
               "Lane": "lane=pairs",
               "Text": "q=struct"}
    with Daemon(folder) as daemon:
        rows = [latency_row(daemon, *query, options.seconds) for query in queries.items()]
    print_table(["Page", "Findings", "p50", "p99", "Requests/s", "Probes meanwhile"], rows)
    if not any(row[-1] for row in rows):
        sys.exit("no probe was judged meanwhile, so these are not times during a sweep")


def soak_row(daemon, name, seconds):
    """Each second has five requests and a sample. Every fifth adds a replay."""
    probes, samples, replays = daemon.probes(), [], 0
    paths = itertools.cycle(SOAK_PATHS)
    start = time.monotonic()
    while time.monotonic() < start + seconds:
        for path in itertools.islice(paths, 5):
            daemon.get(path)
        if len(samples) % 5 == 4:
            findings = json.loads(daemon.get("/findings?shrunk=true"))["findings"]
            if findings:
                daemon.get(f"/repro?label={random.choice(findings)['id']}")
                replays += 1
        if len(samples) % 60 == 3:
            daemon.process.send_signal(signal.SIGHUP)
        time.sleep(max(0, start + len(samples) + 1 - time.monotonic()))
        samples.append(daemon.usage())
    row = {"Minutes": name}
    for key in samples[0]:
        values = [one[key] for one in samples]
        row[key] = f"{min(values)} / {statistics.median_low(values)} / {max(values)}"
    return row | {"Probes": daemon.probes() - probes, "Replays": replays}


def soak(options, folder):
    configure(folder, {"gofmt": 400, "clang-format": 200}, 'jobs = 1\nturn = "10s"')
    step = options.minutes / 4
    with Daemon(folder) as daemon:
        rows = [soak_row(daemon, f"{i * step:g} to {(i + 1) * step:g}", 60 * step)
                for i in range(4)]
    print("\nThe least, the median and the most in each quarter:")
    print_table(list(rows[0]), [row.values() for row in rows])
    print(f"{daemon.log.read_text().count('reloaded ')} reloads; exit status "
          f"{daemon.process.returncode}; {len(os.listdir(daemon.tmp))} scratch files left")
    if not all(row["Probes"] for row in rows):
        sys.exit(f"the sweep stalled:\n{daemon.log.read_text()}")


def main():
    parts = {"latency": latency, "soak": soak}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", action="append", choices=parts, help="only these")
    parser.add_argument("--findings", type=int, default=100_000, help="to fill the state up to")
    parser.add_argument("--seconds", type=int, default=5, help="for each query")
    parser.add_argument("--minutes", type=float, default=20, help="of the soak")
    options = parser.parse_args()
    print(f"{len(os.sched_getaffinity(0))} cores")
    for part in options.part or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[part](options, Path(scratch))


if __name__ == "__main__":
    main()
