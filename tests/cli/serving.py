"""A project with a fuzzd of its own, on a free port of the loopback address."""

import contextlib
import http.client
import http.server
import json
import re
import signal
import sqlite3
import subprocess
import tempfile
import threading
import time
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from support import PATIENCE, SYNTAX_LANES, TARGET, Project, without

TOKEN = "the-token-of-this-test"

ONLY_GAPS = "".join(f"[lane.{name}]\nweight = 0\n"
                    for name in ("corpus", "runs", "pairs", "whitespace"))

QUICK = {"settle": "200ms", "retry": "100ms", "jobs": 1, "min_free_mb": 1}


def target(name="planted", corpus='["src"]'):
    """The table of a target whose executable is ./NAME."""
    return TARGET.replace("planted", name).replace('["src"]', corpus)


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self):
        return json.loads(self.body.decode())


class Fuzzd:
    """A running fuzzd. Requests carry `token`, unless it is None."""

    def __init__(self, process, log_file):
        self.process = process
        self.log_file = log_file
        self.token = TOKEN
        self.port = int(self.wait_for_log(r"serving .* on http://127\.0\.0\.1:(\d+)\n")[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def log(self):
        return self.log_file.read_text(errors="replace")

    def wait(self, condition, what):
        """Returns the first true value of `condition`."""
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise AssertionError(f"gave up waiting until {what}; the log:\n{self.log()}")
            time.sleep(0.02)
        return value

    def wait_for_log(self, pattern):
        return self.wait(lambda: re.search(pattern, self.log()), f"it logs {pattern}")

    def request(self, method, path, body=None, headers=None):
        """A body that is not bytes is sent as JSON. A header that is None is left out."""
        headers = {"Authorization": self.token and f"Bearer {self.token}",
                   "Content-Type": None if body is None else "application/json", **(headers or {})}
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body).encode()
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        with contextlib.closing(connection):
            connection.request(method, path, body,
                               {name: text for name, text in headers.items() if text is not None})
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())

    def expect(self, status, method, path, body=None, headers=None):
        reply = self.request(method, path, body, headers)
        if reply.status != status:
            raise AssertionError(f"{method} {path}: {reply.status}, not {status}: {reply.body}")
        return reply

    def fetch(self, path, status=200, **query):
        return self.expect(status, "GET", f"{path}?{urlencode(query)}" if query else path)

    def get(self, path, status=200, **query):
        return self.fetch(path, status, **query).json()

    def post(self, path, body=None, status=200):
        return self.expect(status, "POST", path, body).json()

    def findings(self, **query):
        return self.get("/findings", **query)["findings"]

    def target(self, name="planted"):
        """Its entry in /status, or None."""
        return next((one for one in self.get("/status")["targets"] if one["target"] == name), None)

    def target_is(self, state, name="planted", **fields):
        """Its entry in /status, if that has this health and these fields."""
        one = self.target(name)
        return (one and one["health"] and one["health"]["state"] == state
                and fields.items() <= one.items() and one)

    def wait_for(self, state, name="planted", **fields):
        return self.wait(lambda: self.target_is(state, name, **fields),
                         f"{name} is {state} {fields}")

    def reload(self):
        before = self.log().count("reloaded ")
        self.process.send_signal(signal.SIGHUP)
        self.wait(lambda: self.log().count("reloaded ") > before, "it reloads")

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        if self.process.wait(PATIENCE) != 0:
            raise AssertionError(f"it exited with {self.process.returncode}:\n{self.log()}")


class Served(Project):
    """Its fuzzd.toml has only the gaps lane, and a daemon that hardly waits."""

    def setUp(self):
        super().setUp()
        self.env.update(FUZZD_TOKEN=TOKEN, no_proxy="*")

    def configure(self, more="", targets=TARGET, lanes=ONLY_GAPS, **daemon):
        keys = [f"{key} = {json.dumps(value)}" for key, value in {**QUICK, **daemon}.items()]
        self.write("fuzzd.toml", "\n".join([without(*SYNTAX_LANES), targets + more, lanes,
                                            "[daemon]", *keys, ""]))

    def release(self, version, *bugs, name="planted"):
        """Installs a build that /status calls "planted VERSION"."""
        self.build(*bugs, name=name, flags=[f"--release={version}"])

    def serve(self, *args, **variables):
        log, name = tempfile.mkstemp(suffix=".log", dir=self.dir.parent)
        with open(log, "wb") as stream:
            process = subprocess.Popen(["fuzzd", "--listen", "127.0.0.1:0", *args], cwd=self.dir,
                                       env=dict(self.env, **variables), stderr=stream)
        # Told to end, it clears its scratch files before the test's folder is removed.
        self.addCleanup(process.kill)
        self.addCleanup(process.wait, PATIENCE)
        self.addCleanup(process.terminate)
        return Fuzzd(process, Path(name))

    def once(self, *args, status=0):
        done = self.execute("fuzzd", "--once", *args)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def gate(self):
        """A folder for $LC_PLANTED_GATE: a probe makes "reached" in it, and waits for "open"."""
        folder = self.dir.parent / "gate"
        folder.mkdir()
        return folder

    def open_gate(self):
        (self.dir.parent / "gate" / "open").touch()

    def serve_held(self):
        """Returns a fuzzd that waits at its first probe until open_gate() is called."""
        gate = self.gate()
        self.configure('timeout = "1h"', turn="1h")
        fuzzd = self.serve(LC_PLANTED_GATE=str(gate))
        fuzzd.wait((gate / "reached").exists, "it probes")
        return fuzzd

    def sql(self, statement, *values, state=".fuzzd"):
        connection = sqlite3.connect(self.dir / state / "fuzzd.sqlite", timeout=PATIENCE)
        with contextlib.closing(connection), connection:
            return connection.execute(statement, values).fetchall()

    def mock(self, answer):
        """Returns the URL of a server whose status and body are answer(path, request's body)."""
        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                length = int(self.headers.get("Content-Length", 0))
                status, body = answer(self.path, self.rfile.read(length))
                self.send_response(status)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            do_POST = do_GET

            def log_message(self, *args):
                pass

        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}"
