"""A project in a scratch folder, whose formatter is a build of tests/planted."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("FUZZD_BIN", ROOT / "build" / "bin")).resolve()

# Seconds. No test measures time: this only turns a hang into a failure.
PATIENCE = 240

# It has a place for every planted bug.
SAMPLE = """\
int pick(struct box *b, int n) {
  while (!n) n = next();
  if (n) goto out; else n = b->size[0] + sizeof(n);
  switch (n) { case 1: break; }
out:
  return n ? 1 : 2;
}
"""

# It has places for lose-else, lose-dangling and the bugs after `return`.
SMALL = """\
int pick(int n) {
  if (n) { stop(); } else { n = 1; }
  return n;
}
"""

TARGET = """\
[target.planted]
languages = ["c"]
corpus = ["src"]
command = ["./planted"]
batch = ["{exe}"]
batch_keeps_going = true
worker = ["{exe}", "--worker"]
version = ["{exe}", "--version"]
reject_exits = [1]
reads = []
"""

COMMENT_LANES = ("corpus", "gaps", "runs", "pairs", "whitespace")
MUTANT_LANES = ("parens", "literals", "names", "optional", "width", "directives", "range")
SYNTAX_LANES = ("random", "matrix", "broken", "nesting", "size", "project", "options", "guided",
                *MUTANT_LANES)


def without(*lanes):
    """Lines for the top of a config, after which these lanes run only if they are named."""
    return "".join(f"lane.{name}.weight = 0\n" for name in lanes)


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting until {what}")
        time.sleep(0.002)


def ids(findings):
    return sorted(finding["id"] for finding in findings)


def oracles(findings):
    return sorted({finding["oracle"] for finding in findings})


class Project(unittest.TestCase):
    """Starts with a correct ./planted, a config of the comment lanes, and SMALL as src/a.c."""

    maxDiff = None

    def setUp(self):
        scratch = Path(tempfile.mkdtemp(prefix="fuzzd-test-")).resolve()
        # The guardian of a program that was killed may be clearing its part at the same time.
        self.addCleanup(shutil.rmtree, scratch, ignore_errors=True)
        self.dir = scratch / "project"
        (scratch / "tmp").mkdir()
        path = [BIN, ROOT / "node_modules" / ".bin", os.environ["PATH"]]
        self.env = dict(os.environ, PATH=os.pathsep.join(map(str, path)), NO_COLOR="1",
                        TMPDIR=str(scratch / "tmp"))
        self.env.pop("GITHUB_STEP_SUMMARY", None)
        self.write("src/a.c", SMALL)
        self.configure()
        self.build()

    def write(self, name, content):
        path = self.dir / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def read(self, name):
        return (self.dir / name).read_bytes().decode()

    def script(self, name, text):
        """Replaces the file in one step, as a linker does."""
        draft = self.write(name + ".new", text)
        draft.chmod(0o755)
        draft.rename(self.dir / name)

    def configure(self, more=""):
        self.write("fuzzd.toml", without(*SYNTAX_LANES) + TARGET + more + "\n")

    def build(self, *bugs, name="planted", flags=()):
        lines = ["#!/usr/bin/env -S planted --flags", *flags, *(f"--bug={bug}" for bug in bugs)]
        self.script(name, "\n".join(lines) + "\n")

    def forget_state(self):
        shutil.rmtree(self.dir / ".fuzzd", ignore_errors=True)

    def execute(self, *argv, stdin=""):
        done = subprocess.run(argv, cwd=self.dir, env=self.env, input=stdin.encode(),
                              capture_output=True, timeout=PATIENCE)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        return done

    def fuzzctl(self, *args, status=0):
        done = self.execute("fuzzctl", *args)
        self.assertEqual(done.returncode, status, f"{args}\n{done.stdout}\n{done.stderr}")
        return done

    def json(self, *args, status=0):
        end = args.index("--") if "--" in args else len(args)
        return json.loads(self.fuzzctl(*args[:end], "--json", *args[end:], status=status).stdout)

    def refuses(self, cause, *args):
        """The command exits with 2, and its message matches `cause`."""
        self.assertRegex(self.fuzzctl(*args, status=2).stderr, cause)

    def sweep(self, *args, status=1, lane="gaps", jobs=1):
        lanes = ["--lane", lane] if lane else []
        return self.json("run", "-j", str(jobs), *lanes, *args, status=status)

    def findings(self, *args):
        return self.json("findings", *args)["findings"]

    def finding(self, finding_id):
        return self.json("findings", finding_id)

    def labels(self, *args):
        return self.fuzzctl("findings", "--labels", *args).stdout.splitlines()

    def find(self, bug, *args, **options):
        """Sweeps a build with this bug, and returns its one finding."""
        self.build(bug)
        self.sweep(*args, **options)
        findings = self.findings()
        self.assertEqual(len(findings), 1, [finding["signature"] for finding in findings])
        return findings[0]

    def find_two(self):
        """Returns the findings of lose-else and repeat-return."""
        self.build("lose-else", "repeat-return")
        self.sweep()
        lost, repeated = self.findings()
        return lost, repeated

    def start(self, *argv, **variables):
        process = subprocess.Popen(argv, cwd=self.dir, env=dict(self.env, **variables), text=True,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def start_held_sweep(self, *args):
        """Returns a sweep that waits at its first probe until finish() is called."""
        gate = self.dir.parent / "gate"
        gate.mkdir()
        sweep = self.start("fuzzctl", "run", "--json", "-j1", "--lane", "gaps", "--timeout", "5m",
                           *args, LC_PLANTED_GATE=str(gate))
        wait_until(lambda: (gate / "reached").exists() or sweep.poll() is not None, "it probes")
        if sweep.poll() is not None:
            self.fail(sweep.communicate()[1])
        return sweep

    def finish(self, sweep):
        (self.dir.parent / "gate" / "open").touch()
        return sweep.communicate(timeout=PATIENCE)

    def needs_namespaces(self, *command):
        """Skips the test, and says so, unless `unshare` can run this."""
        problem = "it needs root" if os.geteuid() else None
        with contextlib.suppress(FileNotFoundError):
            if problem is None:
                done = self.execute("unshare", *command)
                if done.returncode == 0:
                    return
                problem = f"no namespace can be made: {done.stderr.strip()}"
        problem = problem or "there is no unshare"
        print(f"\n{self.id()}: *** SKIPPED *** {problem}", file=sys.__stderr__, flush=True)
        self.skipTest(problem)

    def processes(self):
        """The ids of the live processes that descend from this test's commands."""
        mark = f"TMPDIR={self.env['TMPDIR']}".encode()
        found = []
        for environment in Path("/proc").glob("[0-9]*/environ"):
            try:
                if mark in environment.read_bytes():
                    found.append(int(environment.parent.name))
            except OSError:
                continue
        return found
