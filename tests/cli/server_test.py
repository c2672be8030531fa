"""fuzzd, on a port of its own choice on the loopback address."""

import contextlib
import http.client
import json
import re
import unittest
from urllib.parse import quote

from support import PATIENCE, Project


class Server(Project):
    def setUp(self):
        super().setUp()
        self.server = self.start("fuzzd", "--listen", "127.0.0.1:0")
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.server.stderr.readline())[1])

    def get(self, path, status=200, method="GET", **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        with contextlib.closing(connection):
            connection.request(method, path, headers=headers)
            response = connection.getresponse()
            body = json.load(response)
        self.assertEqual(response.status, status, body)
        return body

    def test_it_answers_as_the_command_line_does_once_there_is_a_state(self):
        self.assertEqual(self.get("/healthz"), {"status": "ok"})
        self.assertEqual(self.get("/findings")["total"], 0)
        lost, repeated = self.find_two()
        self.assertEqual(self.get("/findings"), self.json("findings"))
        self.assertEqual(self.get("/status"), self.json("status"))
        self.assertEqual(self.get(f"/findings/{lost['id']}"), lost)
        self.assertEqual(self.get("/findings?oracle=comment-duplicated")["findings"], [repeated])

    def test_repro_replays_a_label_or_an_id(self):
        finding = self.find("lose-else", "--lane", "runs")
        mixed = next(label for label in self.labels() if "+" in label)
        for name in (finding["id"], mixed):
            expected = self.json("repro", name, status=1)
            for safe in ("", "+"):
                shown = self.get("/repro?label=" + quote(name, safe=safe))
                for key in ("input", "output", "pin", "reproduces"):
                    self.assertEqual(shown[key], expected[key])

    def test_errors_are_json(self):
        self.find("lose-else")
        for path, status, cause in [("/repro", 400, "label"),
                                    ("/repro?label=b.c[block]@3", 404, "unknown label"),
                                    ("/findings/0123456789", 404, "no finding"),
                                    ("/findings?oracle=slow", 400, "no oracle"),
                                    ("/nothing", 404, "routes")]:
            with self.subTest(path):
                self.assertIn(cause, self.get(path, status)["error"])

    def test_it_reads_no_file_that_was_not_swept(self):
        self.sweep(status=0)
        self.write("private.c", "int a;\n")
        self.fuzzctl("repro", "private.c[block]@3")
        self.assertIn("unknown label", self.get("/repro?label=private.c[block]@3", 404)["error"])

    def test_a_host_header_must_name_the_loopback_address(self):
        self.get("/findings", Host=f"localhost:{self.port}")
        for host in ("other.invalid", "localhost.other.invalid"):
            self.assertIn("Host", self.get("/findings", 403, Host=host)["error"])

    def test_a_damaged_state_is_unhealthy(self):
        self.write(".fuzzd/fuzzd.sqlite", "not a database\n" * 100)
        self.assertIn("fuzzd.sqlite", self.get("/healthz", 500)["error"])

    def test_an_address_that_it_cannot_use_is_refused(self):
        for address, cause in [(f"127.0.0.1:{self.port}", "in use"), ("127.0.0.1", "HOST:PORT")]:
            done = self.execute("fuzzd", "--listen", address)
            self.assertEqual(done.returncode, 2)
            self.assertIn(cause, done.stderr)

    def test_it_ends_cleanly_when_told_to(self):
        self.get("/healthz")
        self.server.terminate()
        self.assertEqual(self.server.wait(PATIENCE), 0)


if __name__ == "__main__":
    unittest.main()
