#!/usr/bin/env python3
"""What a probe costs, what packing misses, and how fuzzd scales. docs/measurements.md explains."""

import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

import plain
from common import FUZZCTL, Meter, fuzzctl, fuzzctl_json, print_table
from corpora import TARGETS, sample

PLAIN_PROBES = {"clang-format": 60, "prettier": 12, "gofmt": 200}
# The other lanes' probes are other programs, which a plain driver has no way to make.
SEED_LANES = [f"--lane={name}" for name in ("corpus", "gaps", "runs", "pairs", "whitespace")]
BODY = " {\n  if (n > 0) {\n    n = g(n, 1);\n  }\n  return n;\n}\n\n"
DECLARATIONS = {
    "clang-format": ("a.c", "", "int f%d(int n)" + BODY),
    "prettier": ("a.js", "", "function f%d(n)" + BODY),
    "gofmt": ("a.go", "package p\n\n",
              "func f%d(n int) int {\n\tif n > 0 {\n\t\tn = g(n, 1)\n\t}\n\treturn n\n}\n\n"),
}
COST_COLUMNS = ["Target", "Run", "Probes", "Hits", "Shrinking", "CPU per probe", "Plain driver",
                "Ratio"]
RECALL_FILES = {"clang-format": 4, "prettier": 1, "gofmt": 8}


class Bench:
    def __init__(self, options, scratch):
        self.options = options
        self.scratch = scratch
        self.folders = 0

    def folder(self):
        self.folders += 1
        return self.scratch / str(self.folders)

    def budget(self, share=1.0):
        return f"{self.options.seconds * share:.0f}s"

    def sweep(self, target, corpus, *flags, lanes=SEED_LANES):
        """Returns the run's report, with its state and what it cost."""
        state = self.folder()
        if lanes and "--lane" not in flags:
            flags = (*flags, *lanes)
        with Meter() as meter:
            report = fuzzctl_json("run", "--target", target, "--state", state, *flags, corpus)
        return report | {"state": state, "cpu": meter.cpu, "started_at": meter.started_at}

    def cost_row(self, target, name, run):
        if not run["probes"]:
            return [target, name, 0] + [""] * (len(COST_COLUMNS) - 3)
        probes = plain.sample_probes(run["state"], PLAIN_PROBES[target])
        theirs = plain.cpu_per_probe(TARGETS[target][1], probes)
        ours = run["cpu"] / run["probes"]
        return [target, name, run["probes"], f"{run['hits'] / run['probes']:.1%}",
                f"{run['shrinking_share']:.0%}",
                f"{ours * 1000:.2f} ms", f"{theirs * 1000:.1f} ms", f"{theirs / ours:.0f}"]

    def first_findings_row(self, target, corpus, run):
        findings = fuzzctl_json("findings", "--state", run["state"])["findings"]
        times = sorted(one["found_at"] - run["started_at"] for one in findings if one["shrunk"])
        found, seconds = plain.time_to_findings(TARGETS[target][1], sorted(corpus.iterdir()), 10,
                                                self.options.seconds / 2)
        return [target, f"{len(times[:10])} in {times[:10][-1]:.1f} s" if times else "none",
                f"{found} in {seconds:.1f} s"]

    def cost(self):
        rows = []
        for target in self.options.targets:
            run = self.sweep(target, sample(target, 40, self.folder()), "--for", self.budget())
            rows.append(self.cost_row(target, "seed lanes", run))
        print_table(COST_COLUMNS, rows)

    def modes(self):
        rows, firsts = [], []
        for target in self.options.targets:
            corpus = sample(target, 40, self.folder())
            whole = self.sweep(target, corpus, "--for", self.budget(0.5), lanes=None)
            rows.append(self.cost_row(target, "with every lane", whole))
            firsts.append(self.first_findings_row(target, corpus, whole))
            for name, share, *flags in [("no shrinking", 0.5, "--shrink-percent", 0),
                                        ("`pairs`", 0.5, "--lane", "pairs"),
                                        ("`--exact`", 0.25, "--exact")]:
                run = self.sweep(target, corpus, "--for", self.budget(share), *flags)
                rows.append(self.cost_row(target, name, run))
        print_table(COST_COLUMNS, rows)
        print_table(["Target", "fuzzd's first findings", "The plain driver's"], firsts)

    def drivers(self):
        rows = []
        for target in [name for name in self.options.targets if name != "gofmt"]:
            corpus = sample(target, 40, self.folder(), most=6000)
            costs = {}
            for driver, share in [("process", 0.5), ("batch", 2.5)]:
                run = self.sweep(target, corpus, "--driver", driver, "--exact", "--lane", "gaps",
                                 "--shrink-percent", 0, "-j", 1, "--for", self.budget(share))
                costs[driver] = run["cpu"] / run["probes"]
            rows.append([target, *(f"{cost * 1000:.1f} ms" for cost in costs.values()),
                         f"{costs['process'] / costs['batch']:.1f}"])
        print_table(["Target", "One process per format", "Batch driver", "Ratio"], rows)

    def recall(self):
        rows = []
        for target in self.options.targets:
            corpus = sample(target, RECALL_FILES[target], self.folder(), 600, 1800)
            labels, ids = [], []
            for flags in (["--exact"], []):
                state = self.sweep(target, corpus, "--pairs-cap", 50, *flags)["state"]
                labels.append(set(fuzzctl("findings", "--labels", "--state", state).split("\n")))
                findings = fuzzctl_json("findings", "--state", state)["findings"]
                ids.append({finding["id"] for finding in findings})
            hits, found = len(labels[0]) - 1, len(labels[0] & labels[1]) - 1
            rows.append([target, f"{found} of {hits} ({found / max(hits, 1):.1%})",
                         f"{len(ids[0] & ids[1])} of {len(ids[0])}", len(ids[1] - ids[0])])
        print_table(["Target", "Hits of `--exact` found", "Its findings found", "Other findings"],
                    rows)

    def threads(self):
        corpus = sample("clang-format", 40, self.folder())
        rates = []  # Twice the time for one thread, so that both get about as far.
        for jobs in (1, 2):
            run = self.sweep("clang-format", corpus, "-j", jobs, "--for", self.budget(2 / jobs))
            rates.append(run["probes"] / run["seconds"])
        print_table(["`-j 1`", "`-j 2`", "Ratio"],
                    [[*(f"{rate:.0f} probes/s" for rate in rates), f"{rates[1] / rates[0]:.2f}"]])

    def watched_sweep(self, corpus, budget):
        """Returns the seconds to the first stored probe, fuzzd's own peak memory and its state."""
        state = self.folder()
        first, peak = None, 0
        with Meter() as meter, subprocess.Popen(
                [FUZZCTL, "run", "--target", "gofmt", "--state", state, "--json", "--for", budget,
                 corpus], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            while process.poll() is None:
                peak = max(peak, peak_memory(process.pid))
                if first is None and has_probes(state):
                    first = meter.elapsed()
                time.sleep(0.1)
            probes = json.load(process.stdout)["probes"]
        return [budget, probes, f"{first:.1f} s", f"{peak >> 10} MB",
                f"{(state / 'fuzzd.sqlite').stat().st_size / 1e6:.1f} MB"]

    def scale(self):
        texts = [file.read_bytes() for file in sample("gofmt", 1000, self.folder()).iterdir()]
        corpus, rows, count = self.folder(), [], 0
        for files, shares in [(10_000, [1 / 6, 10 / 6]), (100_000, [1 / 6])]:
            for count in range(count, files):
                path = corpus / str(count // 1000) / f"{count}.go"
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(texts[count % len(texts)] + b"\n// Copy %d.\n" % count)
            rows += [[files, *self.watched_sweep(corpus, self.budget(share))] for share in shares]
        print_table(["Files", "Run", "Probes", "First probe", "Peak memory", "Database"], rows)

    def large(self):
        """The same declarations over and over, in a small file and in a large one."""
        rows = []
        for target in self.options.targets:
            name, head, body = DECLARATIONS[target]
            rates = []
            for size in 10_000, 1_000_000:
                corpus = self.folder()
                corpus.mkdir()
                (corpus / name).write_text(head + "".join(
                    body % n for n in range(size // len(body % 10_000))))
                peak = 0
                with subprocess.Popen(
                        [FUZZCTL, "run", "--target", target, "--state", self.folder(), "--json",
                         "-j1", "--for", self.budget(), "--lane=gaps", corpus],
                        stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
                    while process.poll() is None:
                        peak = max(peak, peak_memory(process.pid))
                        time.sleep(0.1)
                    run = json.load(process.stdout)
                rates.append(run["probes"] / run["seconds"])
            rows.append([target, *(f"{rate:.0f} probes/s" for rate in rates),
                         f"{rates[1] / rates[0]:.2f}", f"{peak >> 10} MB"])
        print_table(["Target", "10 KB", "1 MB", "Ratio", "Peak memory"], rows)

    def bounds(self):
        function = DECLARATIONS["gofmt"][2]
        seeds = {"1 MB of functions": "".join(function % n for n in range(14_500)),
                 "1 MB in one table": "var a = []int{\n" + "\t1, 2, 3, 4,\n" * 76_000 + "}\n",
                 "20,000 nested braces": "func f() " + "{" * 20_000 + "}" * 20_000 + "\n"}
        rows = []
        for name, text in seeds.items():
            corpus = self.folder()
            corpus.mkdir()
            (corpus / "seed.go").write_text("package p\n\n" + text)
            (corpus / "small.go").write_text("package p\n\n" + function % 0)
            peak, end = 0, time.monotonic() + self.options.seconds
            with subprocess.Popen(
                    [FUZZCTL, "run", "--target", "gofmt", "--state", self.folder(), "-j1", "--for",
                     "1h", corpus], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
                while time.monotonic() < end and run.poll() is None:
                    peak = max(peak, peak_memory(run.pid))
                    time.sleep(0.1)
                with Meter() as meter:
                    run.terminate()
                    run.wait()
            rows.append([name, f"{peak >> 10} MB", f"{meter.wall:.1f} s"])
        print_table(["Seed", "Peak memory", "From SIGTERM to the end"], rows)


def peak_memory(pid):
    """In KB."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next((int(line.split()[1]) for line in lines if line.startswith("VmHWM")), 0)


def has_probes(state):
    targets = fuzzctl_json("status", "--state", state)["targets"]
    return any(lane["probes"] for target in targets for lane in target["lanes"])


def main():
    parts = ["cost", "modes", "drivers", "recall", "threads", "scale", "large", "bounds"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", action="append", choices=parts, help="only these")
    parser.add_argument("--target", action="append", choices=TARGETS, dest="targets")
    parser.add_argument("--seconds", type=int, default=60, help="the budget of a default run")
    options = parser.parse_args()
    options.targets = options.targets or list(TARGETS)
    print(f"{len(os.sched_getaffinity(0))} cores")
    for part in options.part or parts:
        with tempfile.TemporaryDirectory() as scratch:
            getattr(Bench(options, Path(scratch)), part)()


if __name__ == "__main__":
    main()
