"""No client can make the server large, or keep it from the others."""

import contextlib
import http.client
import json
import socket
import unittest

from serving import TOKEN, Served
from support import PATIENCE

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n"
WRITE = (b"POST /findings/ffff/triage HTTP/1.1\r\nHost: localhost\r\n"
         b"Authorization: Bearer %s\r\n" % TOKEN.encode())


def read_reply(lines):
    status = int(lines.readline().split()[1])
    headers = http.client.parse_headers(lines)
    return status, json.loads(lines.read(int(headers.get("Content-Length", 0))) or "null")


class Connections(Served):
    def setUp(self):
        super().setUp()
        self.fuzzd = self.serve("--no-sweep")

    def connect(self, data=b""):
        client = socket.create_connection(("127.0.0.1", self.fuzzd.port), PATIENCE)
        self.addCleanup(client.close)
        client.sendall(data)
        return client

    def replies(self, client):
        return self.enterContext(client.makefile("rb"))

    def peak_megabytes(self):
        with open(f"/proc/{self.fuzzd.process.pid}/status") as status:
            return next(int(line.split()[1]) for line in status if "VmHWM" in line) >> 10

    def test_a_request_is_refused_as_soon_as_it_passes_a_limit(self):
        for status, start in [(414, b"GET /" + b"a" * 9000), (431, HEALTH + b"A: " + b"a" * 9000),
                              (431, HEALTH + b"A: a\r\n" * 100),
                              (431, HEALTH + (b"A: " + b"a" * 7000 + b"\r\n") * 5),
                              (400, WRITE + b"Content-Length: 1\r\nContent-Length: 2\r\n\r\n"),
                              (400, WRITE + b"Content-Length : 1\r\n\r\n")]:
            with self.subTest(status=status, size=len(start)):
                lines = self.replies(self.connect(start))
                got, body = read_reply(lines)
                self.assertEqual((got, list(body), lines.read()), (status, ["error"], b""))

    def test_a_request_within_the_limits_is_answered(self):
        headers = (b"A: " + b"a" * 7000 + b"\r\n") * 4 + b"B: b\r\n" * 95
        self.assertEqual(read_reply(self.replies(self.connect(HEALTH + headers + b"\r\n")))[0], 200)

    def test_a_huge_header_is_not_kept(self):
        before = self.peak_megabytes()
        client = self.connect(HEALTH + b"A: ")
        with contextlib.suppress(ConnectionError):
            for _ in range(200):
                client.sendall(b"a" * (1 << 20))
        self.fuzzd.get("/healthz")
        self.assertLess(self.peak_megabytes() - before, 50)

    def test_hundreds_of_slow_clients_keep_nobody_waiting(self):
        for _ in range(200):
            for start in b"", HEALTH, WRITE + b"Content-Length: 9\r\n\r\n{":
                self.connect(start)
        slow = [self.connect(HEALTH) for _ in range(40)]
        self.fuzzd.get("/healthz")
        # They were still being waited for, so the reply did not come through their timing out.
        for client in slow:
            client.sendall(b"\r\n")
            self.assertEqual(read_reply(self.replies(client))[0], 200)
        self.fuzzd.stop()

    def test_a_request_that_trickles_in_is_given_up(self):
        client = self.connect(HEALTH)
        client.settimeout(0.5)
        for _ in range(90):
            with contextlib.suppress(TimeoutError):
                self.assertRegex(client.recv(100), b"^HTTP/1.1 408")
                return
            client.sendall(b"A: a\r\n")
        self.fail("it is still waiting")

    def test_requests_may_follow_each_other_at_once_and_wait_to_send_their_body(self):
        body = b'{"note": ""}'
        head = WRITE + b"Content-Length: %d\r\n" % len(body)
        client = self.connect(head + b"\r\n" + body + HEALTH + b"\r\n"
                              + head + b"Expect: 100-continue\r\n\r\n")
        lines = self.replies(client)
        self.assertEqual([read_reply(lines)[0] for _ in range(3)], [404, 200, 100])
        client.sendall(body)
        self.assertEqual(read_reply(lines)[0], 404)


if __name__ == "__main__":
    unittest.main()
