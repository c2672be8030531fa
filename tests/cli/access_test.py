"""Who may ask fuzzd for what."""

import os
import socket
import stat
import unittest
from urllib.parse import quote

from serving import TOKEN, Served
from support import ROOT

MOST_BYTES = 64 * 1024

# With the right token it is a 404, so nothing has to be swept first.
WRITE = "/findings/0123456789/replay"


class Token(Served):
    def test_req_access_001_every_write_needs_it_and_no_read_does(self):
        finding = self.find("lose-else")
        fuzzd = self.serve()
        one = f"/findings/{finding['id']}"
        for path in (f"{one}/triage", f"{one}/replay", "/targets/planted/run",
                     "/targets/planted/stop"):
            for header in (None, "Bearer ", f"Bearer {TOKEN[:-1]}", f"Bearer {TOKEN}x",
                           f"Basic {TOKEN}"):
                with self.subTest(path=path, header=header):
                    fuzzd.expect(401, "POST", path, {"note": "x"}, {"Authorization": header})
        fuzzd.token = None
        self.assertEqual(fuzzd.get(one)["note"], "")

    def test_one_is_generated_for_the_owner_alone_and_kept(self):
        del self.env["FUZZD_TOKEN"]
        self.serve("--no-sweep").stop()
        token = self.read(".fuzzd/token").strip()
        self.assertGreaterEqual(len(token), 32)
        self.assertEqual(stat.S_IMODE((self.dir / ".fuzzd/token").stat().st_mode), 0o600)
        fuzzd = self.serve("--no-sweep")
        fuzzd.post(WRITE, status=401)
        fuzzd.token = token
        fuzzd.post(WRITE, status=404)
        self.assertNotIn(token, fuzzd.log())
        self.serve("--no-sweep", "--state", "other")
        self.assertNotEqual(self.read("other/token").strip(), token)

    def test_a_token_file_goes_before_the_variable(self):
        self.write("secret", "the-token-of-the-file\n")
        self.configure(token_file="secret")
        fuzzd = self.serve("--no-sweep")
        fuzzd.post(WRITE, status=401)
        fuzzd.token = "the-token-of-the-file"
        fuzzd.post(WRITE, status=404)

    def test_a_token_file_that_is_missing_or_empty_is_refused(self):
        self.write("empty", "\n")
        for name in ("missing", "empty"):
            self.configure(token_file=name)
            done = self.execute("fuzzd", "--listen", "127.0.0.1:0")
            self.assertEqual(done.returncode, 2)
            self.assertIn(name, done.stderr)

    def test_an_address_beyond_loopback_is_refused_without_one(self):
        del self.env["FUZZD_TOKEN"]
        # The port is taken, so not even a fuzzd without this guard could serve on it.
        with socket.create_server(("127.0.0.1", 0)) as taken:
            done = self.execute("fuzzd", "--listen", f"0.0.0.0:{taken.getsockname()[1]}")
        self.assertEqual(done.returncode, 2)
        self.assertIn("token", done.stderr)
        self.assertNotIn("in use", done.stderr)

    def test_req_access_001_behind_a_proxy_only_the_dashboard_and_the_health_check_are_open(self):
        self.configure(hosts=["fuzz.invalid"])
        fuzzd = self.serve("--no-sweep")
        for path in ("/findings", "/status", "/metrics", "/baseline", "/openapi.json"):
            fuzzd.expect(401, "GET", path, headers={"Authorization": None})
            fuzzd.expect(200, "GET", path)
        fuzzd.token = None
        for path in ("/", "/assets/app.js", "/vendor/htm/LICENSE", "/healthz"):
            fuzzd.fetch(path)


class Requests(Served):
    def setUp(self):
        super().setUp()
        self.fuzzd = self.serve("--no-sweep")

    def test_req_access_002_a_host_header_must_name_the_loopback_address(self):
        for host in (f"localhost:{self.fuzzd.port}", "127.0.0.1", f"[::1]:{self.fuzzd.port}"):
            self.fuzzd.expect(200, "GET", "/findings", headers={"Host": host})
        for host in ("other.invalid", "localhost.other.invalid", "127.0.0.1.other.invalid", ""):
            for path in ("/", "/findings"):
                reply = self.fuzzd.expect(403, "GET", path, headers={"Host": host})
                self.assertIn("Host", reply.json()["error"])

    def test_req_access_002_an_origin_must_match_the_host(self):
        for method, path, status in [("GET", "/findings", 200), ("POST", WRITE, 404)]:
            reply = self.fuzzd.expect(status, method, path, headers={"Origin": self.fuzzd.url})
            self.assertIsNone(reply.headers["Access-Control-Allow-Origin"])
            for origin in ("http://other.invalid", "null", "http://127.0.0.1",
                           self.fuzzd.url + ".other.invalid"):
                reply = self.fuzzd.expect(403, method, path, headers={"Origin": origin})
                self.assertIn("Origin", reply.json()["error"])

    def test_another_site_may_link_here_but_load_nothing(self):
        for status, kind in [(200, "document"), (403, "image"), (403, "iframe")]:
            self.fuzzd.expect(status, "GET", "/findings",
                              headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": kind})

    def test_hosts_allows_further_names(self):
        self.configure(hosts=["fuzz.invalid"])
        fuzzd = self.serve("--no-sweep")
        for status, name in [(200, "fuzz.invalid"), (403, "a.fuzz.invalid")]:
            fuzzd.expect(status, "GET", "/findings", headers={"Host": f"{name}:8443"})
            fuzzd.expect(status, "GET", "/findings", headers={"Origin": f"https://{name}"})

    def test_a_body_is_bounded(self):
        path = f"/findings/{self.find('lose-else')['id']}/triage"
        self.fuzzd.post(path, b'{"note": "fits"}'.ljust(MOST_BYTES))
        for status, headers in [(413, {"Content-Length": str(MOST_BYTES + 1)}),
                                (411, {"Transfer-Encoding": "chunked"})]:
            reply = self.fuzzd.expect(status, "POST", path, b"", headers)
            self.assertIn("error", reply.json())

    def test_req_access_003_no_path_leads_out_of_the_dashboard(self):
        private = self.write("private.js", "not for the web")
        for route, folder in [("assets", ROOT / "web"), ("vendor", ROOT / "web/node_modules")]:
            for name in (os.path.relpath(private, folder), str(private),
                         os.path.relpath(ROOT / "package.json", folder), "app.js\0.css"):
                for spelling in (quote(name), quote(name, safe="").replace(".", "%2e")):
                    with self.subTest(route=route, spelling=spelling):
                        self.fuzzd.get(f"/{route}/{spelling}", 404)

    def test_only_the_listed_files_of_the_libraries_are_served(self):
        for name in (ROOT / "web/vendor.txt").read_text().split():
            self.assertEqual(self.fuzzd.fetch(f"/vendor/{name}").body,
                             (ROOT / "web/node_modules" / name).read_bytes())
        self.assertTrue((ROOT / "web/node_modules/htm/package.json").exists())
        self.fuzzd.get("/vendor/htm/package.json", 404)

    def test_req_access_003_it_reads_no_file_that_was_not_swept(self):
        self.sweep(status=0)
        self.write("private.c", "int a;\n")
        self.fuzzctl("repro", "private.c[block]@3")
        for form in ("json", "input"):
            reply = self.fuzzd.get("/repro", 404, label="private.c[block]@3", format=form)
            self.assertIn("unknown label", reply["error"])


if __name__ == "__main__":
    unittest.main()
