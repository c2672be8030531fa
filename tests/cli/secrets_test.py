"""The secret parts of a URL go to its host, and nowhere else."""

import contextlib
import hashlib
import shutil
import sqlite3
import unittest
from pathlib import Path

from serving import Served, target
from support import ROOT

SECRET = "s3cr3t"


class Secrets(Served):
    def setUp(self):
        super().setUp()
        self.build("lose-else")
        archive = Path(shutil.make_archive(str(self.dir / "corpus"), "tar", self.dir / "src"))
        self.hash = hashlib.sha256(archive.read_bytes()).hexdigest()
        self.asked = []
        self.url = self.mock(lambda path, _: self.asked.append(path) or (
            (200, archive.read_bytes()) if path.startswith("/corpus.tar") else (404, b"")))

    def secret_url(self, path, password=SECRET):
        return self.url.replace("//", f"//ann:{password}@") + f"{path}?token={SECRET}"

    def use(self, url, is_git=False, **daemon):
        keys = (f'git = "{url}", commit = "{self.hash[:40]}"' if is_git
                else f'archive = "{url}", sha256 = "{self.hash}"')
        self.configure(targets=target(corpus=f"[{{ {keys} }}]"), **daemon)

    def assert_kept_nowhere(self, *commands):
        for done in commands:
            self.assertNotIn(SECRET, done.stdout + done.stderr)
        for path in (self.dir / ".fuzzd").rglob("*"):
            if path.is_file() and not path.is_symlink():
                self.assertFalse(SECRET.encode() in path.read_bytes(), path)

    def proxy(self):
        """Returns the list of what goes through the environment's proxy."""
        seen = []
        url = self.mock(lambda path, _: seen.append(path) or (502, b""))
        self.env = {name: value for name, value in self.env.items()
                    if not name.lower().endswith("_proxy")} | {"http_proxy": url, "all_proxy": url}
        return seen

    def test_a_corpus_is_fetched_with_them_and_stored_without(self):
        self.use(self.secret_url("/corpus.tar"), webhook=self.secret_url(f"/{SECRET}"), retry="1ms")
        self.assert_kept_nowhere(self.once(), self.fuzzctl("doctor"), self.fuzzctl("status"))
        self.assertEqual(self.asked[0], f"/corpus.tar?token={SECRET}")
        (self.dir / "fuzzd.toml").unlink()
        self.assertTrue(self.sweep()["complete"])

    def test_a_failure_to_fetch_does_not_tell_them(self):
        for is_git in False, True:
            for password in SECRET, f"a/{SECRET}", f"a#b {SECRET}", f"a@{SECRET}":
                with self.subTest(is_git=is_git, password=password):
                    self.use(self.secret_url("/missing", password), is_git)
                    done = self.once(status=2)
                    self.assertIn(f"{self.url}/missing", done.stderr)
                    self.assert_kept_nowhere(done)

    def test_nor_does_a_url_in_the_wrong_place(self):
        url = self.secret_url("/corpus.tar")
        self.assert_kept_nowhere(self.fuzzctl("run", url, status=2),
                                 self.fuzzctl("init", "--nats", url, status=2))
        self.configure(targets=target(corpus=f'["{url}"]'))
        self.assert_kept_nowhere(self.fuzzctl("run", status=2), self.fuzzctl("doctor", status=2))

    def test_a_state_that_holds_them_is_cleaned(self):
        plain, url = self.url + "/corpus.tar", self.secret_url("/corpus.tar")
        self.use(plain)
        self.once()
        [pin] = self.sql("SELECT target, hash, version, replace(spec, ?, ?), manifest FROM pins",
                         plain, url)
        self.forget_state()
        (self.dir / ".fuzzd").mkdir()
        with contextlib.closing(sqlite3.connect(self.dir / ".fuzzd/fuzzd.sqlite")) as db, db:
            for script in sorted(ROOT.glob("schema/*.sql"))[:5]:
                db.executescript(script.read_text())
            db.execute("PRAGMA user_version = 5")
            db.execute("INSERT INTO pins VALUES (1, ?, ?, ?, ?, ?, 0, 0, 0, 0)", pin)
            db.execute("INSERT INTO health VALUES ('planted', 'parked', ?, 0)", [f"no {url}: 1"])
        self.assert_kept_nowhere(self.fuzzctl("pins"))
        self.assertIn(plain, self.sql("SELECT spec FROM pins")[0][0])

    def test_nothing_for_loopback_goes_through_a_proxy(self):
        self.use(self.secret_url("/corpus.tar"), webhook=self.url + "/corpus.tar/hook", retry="1ms")
        fuzzd = self.serve("--no-sweep")
        seen = self.proxy()
        for host in "127.0.0.1", "localhost", "LOCALHOST", "127.1":
            self.fuzzctl("status", "--server", f"http://{host}:{fuzzd.port}")
        self.env["no_proxy"] = "other.invalid"
        self.once()
        self.assertIn("/corpus.tar/hook", self.asked)
        self.use(self.secret_url("/missing"), is_git=True)
        self.once(status=2)
        self.assertEqual(seen, [])

    def test_other_hosts_still_do(self):
        seen = self.proxy()
        self.fuzzctl("status", "--server", "http://fuzz.invalid", status=2)
        self.assertEqual(seen, ["http://fuzz.invalid/status?format=text"])


if __name__ == "__main__":
    unittest.main()
