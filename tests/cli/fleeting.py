"""A project with a broker of its own, and workers that the test can hold, slow down and kill."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

from serving import Served
from support import COMMENT_LANES, PATIENCE, SAMPLE, TARGET
from writing import LANGUAGE, Writing

# Debian keeps these where only root's PATH looks.
SBIN = os.pathsep.join([os.environ["PATH"], "/usr/sbin", "/sbin"])
NATS_SERVER = shutil.which("nats-server", path=SBIN) or "nats-server"
IP = shutil.which("ip", path=SBIN) or "ip"

# It stands before the target's long-lived process, and changes no input. With $RELAY, a folder:
#   tally    grows by a byte for each input that has a probe's comment;
#   limit    holds that input while the tally is this file's size or more, and "held" says so.
# $RELAY_DELAY is seconds to wait at each of those. An input with $RELAY_POISON in it kills the
# process whose id is in the folder's "pid".
RELAY = f"#!{sys.executable} -SI\n" + """\
import os, sys, time

folder, poison = os.environ.get("RELAY"), os.environb.get(b"RELAY_POISON")
delay = float(os.environ.get("RELAY_DELAY", 0))
target = os.getpid()
if folder is None:
    os.execv(sys.argv[1], sys.argv[1:])
reader, writer = os.pipe()
if os.fork():
    os.dup2(reader, 0)
    os.execv(sys.argv[1], sys.argv[1:])
for descriptor in reader, 1, 2:
    os.close(descriptor)
os.chdir(folder)
tally = open("tally", "ab", buffering=0)
pipe = open(writer, "wb")
while header := sys.stdin.buffer.readline():
    text = sys.stdin.buffer.read(int(header.split()[1]))
    if poison and poison in text:
        os.kill(int(open("pid").read()), 9)
        break
    if b"fz0" in text:
        while os.path.getsize("tally") >= os.path.getsize("limit") and os.getppid() == target:
            open("held", "w").close()
            time.sleep(0.02)
        tally.write(b".")
        if delay:
            time.sleep(delay)
    pipe.write(header + text)
    pipe.flush()
"""

# A held input must not pass for a hang.
PASSED = 'pass_env = ["RELAY*", "MOOD", "BROKEN"]\n'
RELAYED = (TARGET.replace('["c"]', f'["{LANGUAGE}"]')
           .replace('worker = [', 'worker = ["./relay", ') + 'timeout = "1h"\n')

SMITH = '[lane.smith]\ncommand = ["./smith", "{seed}"]\n'

BUGS = "lose-else", "repeat-return", "cycle-plus", "crash-return-not", "crash-unclosed", "keep-tab"

NO_LIMIT = 1 << 30


def lanes(*names):
    return [word for name in names for word in ("--lane", name)]


class Process:
    """A program whose output goes to files in `folder`. It is ended with the test."""

    def __init__(self, test, folder, argv, cwd=None, **variables):
        self.folder = folder
        with open(folder / "out", "wb") as out, open(folder / "log", "wb") as log:
            self.process = subprocess.Popen(argv, cwd=cwd or folder, stdin=subprocess.DEVNULL,
                                            env=dict(test.env, **variables), stdout=out, stderr=log)
        test.addCleanup(self.kill)
        test.started.append(self)

    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    def output(self):
        return (self.folder / "out").read_text(errors="replace")

    def is_up(self):
        return self.process.poll() is None

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self, how=signal.SIGTERM):
        """Returns its exit status."""
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)


class Worker(Process):
    def __init__(self, test, folder, argv, limit, **variables):
        self.name = folder.name
        for name, size in ("tally", 0), ("limit", limit):
            with open(folder / name, "wb") as file:
                file.truncate(size)
        super().__init__(test, folder, argv, RELAY=str(folder), **variables)
        (folder / "pid").write_text(str(self.process.pid))

    def tally(self):
        return (self.folder / "tally").stat().st_size

    def allow(self, inputs=NO_LIMIT):
        """Lets it format this many more probes."""
        os.truncate(self.folder / "limit", self.tally() + inputs)
        (self.folder / "held").unlink(missing_ok=True)

    def is_held(self):
        """It is in the middle of a task, which it cannot finish."""
        return ((self.folder / "held").exists()
                and self.tally() >= (self.folder / "limit").stat().st_size)


class Broker:
    """A nats-server that is not yet started."""

    def __init__(self, test):
        self.test = test
        self.store = test.folder("store")
        self.config = self.store.with_suffix(".conf")
        self.server = None
        # Bound and never listening, it keeps the port from others while the server is down.
        both = socket.has_dualstack_ipv6()
        claim = socket.socket(socket.AF_INET6 if both else socket.AF_INET)
        test.addCleanup(claim.close)
        claim.bind(("", 0))
        claim.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self.port = claim.getsockname()[1]
        self.url = f"nats://127.0.0.1:{self.port}"
        self.configure()

    def configure(self, more=""):
        self.config.write_text(f'listen: "127.0.0.1:{self.port}"\njetstream {{}}\n{more}\n')

    def start(self, within=()):
        # Its store is in $TMPDIR.
        self.server = Process(self.test, self.test.folder("broker"),
                              [*within, NATS_SERVER, "--config", self.config],
                              TMPDIR=str(self.store))
        self.test.wait(lambda: "Server is ready" in self.server.log(), "the broker is ready",
                       self.server)

    def ask(self, subject):
        """The reply of the JetStream API, as an operator's tool would get it."""
        with socket.create_connection(("127.0.0.1", self.port), PATIENCE) as connection:
            connection.sendall(b'CONNECT {"verbose": false}\r\nSUB reply 1\r\n'
                               b"PUB $JS.API.%s reply 0\r\n\r\n" % subject.encode())
            with connection.makefile("rb") as lines:
                next(line for line in lines if line.startswith(b"MSG "))
                return json.loads(lines.readline())

    def streams(self):
        return self.ask("STREAM.NAMES")["streams"] or []


class Fleet(Writing, Served):
    """Its target has BUGS, and its `broker` waits to be started."""

    def setUp(self):
        super().setUp()
        self.started = []
        self.broker = Broker(self)
        self.script("relay", RELAY)
        self.build(*BUGS)

    def configure(self, more=""):
        self.write("fuzzd.toml", RELAYED + PASSED + more + "\n")

    def grow_corpus(self, files):
        for number in range(files):
            self.write(f"src/{number}.c", SAMPLE.replace("pick", f"pick{number}"))

    def folder(self, name):
        """A new one beside the project."""
        count = len(list(self.dir.parent.glob(f"{name}-*/")))
        path = self.dir.parent / f"{name}-{count + 1}"
        path.mkdir()
        return path

    def logs(self):
        return "".join(f"\n== {one.folder.name}, status {one.process.poll()}\n{one.log()[-2000:]}"
                       for one in self.started)

    def wait(self, condition, what, *needed):
        """Returns the first true value of `condition`. It gives up if one of `needed` ends."""
        deadline = time.monotonic() + PATIENCE
        while True:
            is_hopeless = time.monotonic() > deadline or not all(one.is_up() for one in needed)
            if value := condition():
                return value
            if is_hopeless:
                self.fail(f"gave up waiting until {what}\n{self.workers()}{self.logs()}")
            time.sleep(0.05)

    def wait_for_log(self, process, pattern):
        return self.wait(lambda: re.search(pattern, process.log()), f"it logs {pattern}", process)

    def worker(self, *args, url=None, limit=NO_LIMIT, within=(), state=None, program="fuzzctl",
               **variables):
        """Starts one in a folder of its own. It is held after `limit` probes."""
        folder = self.folder("worker")
        argv = [*within, program, "worker", "--nats", url or self.broker.url, "-j", "1",
                "--name", folder.name, "--state", state or folder / "state", *args]
        return Worker(self, folder, argv, limit, **variables)

    def coordinator(self, *args, url=None, within=(), lease="2s"):
        argv = [*within, "fuzzctl", "run", "--json", "-j", "1", "--nats", url or self.broker.url,
                "--lease", lease, *args]
        return Process(self, self.folder("coordinator"), argv, cwd=self.dir)

    def result(self, run, status=1):
        """Waits for the coordinator's end, and returns its JSON if it printed any."""
        self.wait(lambda: not run.is_up(), "the run ends")
        self.assertEqual(run.process.returncode, status, run.output() + self.logs())
        return json.loads(run.output() or "null")

    def share(self, *args, status=1, **options):
        return self.result(self.coordinator(*args, **options), status)

    def status(self):
        """The target's entry, which is empty until a run has begun."""
        done = self.execute("fuzzctl", "status", "--json")
        return next(iter(json.loads(done.stdout)["targets"]), {}) if done.returncode == 0 else {}

    def workers(self):
        return {worker["name"]: worker for worker in self.status().get("workers", [])}

    def wait_for(self, worker, state, *needed):
        """Returns its entry in `status`, once that has this state."""
        def entry():
            one = self.workers().get(worker.name)
            return one if one and one["state"] == state else None

        return self.wait(entry, f"{worker.name} is {state}", *needed)

    def stored_probes(self):
        return sum(lane["probes"] for lane in self.status().get("lanes", []))

    def ledger(self, *state):
        """All that must not depend on who did the work. Slips do, as they come of shrinking."""
        [target] = self.json("status", *state)["targets"]

        def swept(*finding):
            return [label for label in self.labels(*finding, *state) if "[slip]" not in label]

        return {
            "complete": target["complete"],
            "lanes": {(lane["name"], lane["language"], lane["packed"]):
                      [lane[key] for key in ("probes", "skipped", "hits", "position", "total")]
                      for lane in target["lanes"]},
            "findings": {one["id"]: [len(swept(one["id"])), one["state"], one["shrunk"]]
                         for one in self.findings(*state)},
            "labels": swept(),
        }

    def alone(self, *args):
        """The ledger of a single process, in a state of its own."""
        state = "--state", str(self.folder("alone"))
        done = self.execute("fuzzctl", "run", "-j", "1", *state, *args)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return self.ledger(*state)

    def assert_ledger(self, expected):
        ledger = self.ledger()
        for part in expected:
            self.assertEqual(ledger[part], expected[part], part + self.logs())

    def mounting(self, *mounts):
        """A prefix for a command that alone sees each (file or folder, place to mount it)."""
        script = 'while [ "$1" != -- ]; do mount --bind "$1" "$2"; shift 2; done; shift; exec "$@"'
        prefix = ["--mount", "sh", "-ec", script, "sh",
                  *(str(path) for mount in mounts for path in mount), "--"]
        self.needs_namespaces(*prefix, "true")
        return ["unshare", *prefix]

    def hiding(self, *folders):
        return self.mounting(*((self.folder("empty"), Path(folder)) for folder in folders))


class Crew(Fleet):
    """A sweep of many lanes, which three workers can be stopped in the middle of."""

    SWEEP = [*lanes(*COMMENT_LANES, "random", "matrix", "broken"),
             "--pairs-cap", "60", "--count", "40", "--seed", "1"]
    expected = None

    def setUp(self):
        super().setUp()
        self.grow_corpus(3)
        if Crew.expected is None:
            Crew.expected = self.alone(*self.SWEEP)
            self.assertGreater(len(Crew.expected["labels"]), 100)

    def hold_in_mid_run(self, run, workers):
        """Returns once more is stored than before, and each of these is held within a task."""
        before = self.stored_probes()
        while True:
            self.wait(lambda: all(worker.is_held() for worker in workers), "all are held",
                      run, *workers)
            if self.stored_probes() > before:
                break
            for worker in workers:
                worker.allow(40)
        self.assertFalse(self.status()["complete"])

    def finish_with(self, run, workers):
        """Lets them go, and compares the outcome with that of a single process."""
        for worker in workers:
            worker.allow()
        result = self.result(run)
        self.assertEqual((result["complete"], result["set_aside"]), (True, []))
        self.assert_ledger(self.expected)
        return result
