"""The broker's credentials and TLS, its example config, and the daemon as the coordinator."""

import hashlib
import json
import re
import shutil
import unittest
from pathlib import Path

from fleeting import NATS_SERVER, Fleet
from serving import ONLY_GAPS
from support import ROOT, SYNTAX_LANES, without

# Every password and token has this in it.
SECRET = "s3cr3t"
PASSWORD = f"{SECRET}-right"
LOGIN = f'authorization {{ user: ann, password: "{PASSWORD}", timeout: 60 }}'
TOKEN = f'authorization {{ token: "{PASSWORD}", timeout: 60 }}'

REFUSED = "(?i)credentials"
UNTRUSTED = "(?i)certificate"


class Guarded(Fleet):
    def setUp(self):
        super().setUp()
        self.build()
        self.addCleanup(self.assert_no_secret_is_kept)

    def assert_no_secret_is_kept(self):
        folders = [self.dir / ".fuzzd", *self.dir.parent.glob("worker-*"),
                   *self.dir.parent.glob("coordinator-*")]
        for path in (path for folder in folders for path in folder.rglob("*")):
            if path.is_file() and not path.is_symlink():
                self.assertFalse(SECRET.encode() in path.read_bytes(), path)

    def url(self, login="", scheme="nats", host="127.0.0.1"):
        return f"{scheme}://{login and login + '@'}{host}:{self.broker.port}"

    def auth(self, content):
        path = self.folder("auth") / "auth"
        path.write_bytes(content.encode())
        return ["--nats-auth", path]

    def works(self, *args, url=None, worker_args=None):
        self.forget_state()
        worker = self.worker(*(worker_args or args), url=url)
        run = self.coordinator("--lane", "corpus", *args, url=url)
        self.wait(lambda: not run.is_up(), "the run ends", worker)
        self.assertEqual([one["probes"] for one in self.result(run, status=0)["workers"]], [2])
        self.assertEqual(worker.stop(), 0)

    def fails(self, cause, *args, **options):
        """The coordinator and a worker both exit with 2."""
        for process in self.coordinator(*args, **options), self.worker(*args, **options):
            self.result(process, status=2)
            self.assertRegex(process.log(), cause)

    def certificate(self, name, ca=None, names="DNS:localhost,IP:127.0.0.1"):
        """Returns the files of a new certificate and of its key. Without `ca` it is a CA's."""
        files = self.dir / f"{name}.pem", self.dir / f"{name}.key"
        signed = ["-CA", ca[0], "-CAkey", ca[1], "-addext", f"subjectAltName={names}",
                  "-addext", "basicConstraints=CA:FALSE"] if ca else []
        done = self.execute("openssl", "req", "-x509", "-newkey", "ec", "-noenc", "-days", "2",
                            "-pkeyopt", "ec_paramgen_curve:P-256", "-subj", f"/CN={name}",
                            "-out", files[0], "-keyout", files[1], *signed)
        self.assertEqual(done.returncode, 0, done.stderr)
        return files


class Credentials(Guarded):
    def test_req_fleet_003_a_user_and_a_password(self):
        self.broker.configure(LOGIN)
        self.broker.start()
        self.works(url=self.url(f"ann:{PASSWORD}"))
        self.works(*self.auth(f"ann:{PASSWORD}"),
                   worker_args=self.auth(f"\ufeffann:{PASSWORD}\r\n"))
        self.fails(REFUSED)
        self.fails(REFUSED, url=self.url(f"ann:{SECRET}-wrong"))
        self.fails(REFUSED, *self.auth(f"bob:{PASSWORD}\n"))

    def test_req_fleet_003_a_token(self):
        self.broker.configure(TOKEN)
        self.broker.start()
        self.works(url=self.url(PASSWORD))
        self.works(*self.auth(f"{PASSWORD}\n"), worker_args=self.auth(f"\ufeff{PASSWORD}\r\n"))
        self.fails(REFUSED, url=self.url(f"{SECRET}-wrong"))

    def test_a_password_with_the_punctuation_of_a_url(self):
        password = f"{SECRET}:a@b/c,d e%41#"
        self.broker.configure(LOGIN.replace(PASSWORD, password))
        self.broker.start()
        self.works(*self.auth(f"ann:{password}\n"))

    def test_those_of_a_corpus_do_not_reach_the_workers(self):
        archive = Path(shutil.make_archive(str(self.dir / "corpus"), "tar", self.dir / "src"))
        url = self.mock(lambda *_: (200, archive.read_bytes())) + f"/a.tar?token={SECRET}"
        digest = hashlib.sha256(archive.read_bytes()).hexdigest()
        self.write("fuzzd.toml", self.read("fuzzd.toml").replace(
            '["src"]', f'[{{ archive = "{url}", sha256 = "{digest}" }}]'))
        self.broker.configure("trace: true")
        self.broker.start()
        self.works()
        self.assertIn("reject_exits", self.broker.server.log())
        self.assertFalse(SECRET in self.broker.server.log())

    def test_req_fleet_003_a_broker_that_is_not_there(self):
        url = self.url(f"ann:{PASSWORD}")
        run = self.coordinator(url=url)
        self.result(run, status=2)
        self.assertIn(f"127.0.0.1:{self.broker.port}", run.log())
        worker = self.worker(url=url)
        self.wait_for_log(worker, rf"127\.0\.0\.1:{self.broker.port}")
        self.assertEqual(worker.stop(), 0)


class Tls(Guarded):
    def setUp(self):
        super().setUp()
        self.ca = self.certificate("ca")
        self.trust = ["--nats-ca", self.ca[0]]
        self.tls_url = self.url(scheme="tls")

    def start_broker(self, more="", **names):
        certificate, key = self.certificate("broker", self.ca, **names)
        self.broker.configure(
            f'tls {{\ncert_file: "{certificate}"\nkey_file: "{key}"\ntimeout: 60\n{more}\n}}')
        self.broker.start()

    def test_a_ca_of_ones_own(self):
        self.start_broker()
        self.works(*self.trust, url=self.tls_url)
        self.works(*self.trust, url=self.url(host="localhost"))
        self.fails(UNTRUSTED, url=self.tls_url)
        self.fails(UNTRUSTED, "--nats-ca", self.certificate("stranger")[0], url=self.tls_url)

    def test_a_ca_of_ones_own_replaces_those_of_the_system(self):
        self.start_broker()
        self.env["SSL_CERT_FILE"] = str(self.ca[0])
        self.works(url=self.tls_url)
        stranger = ["--nats-ca", self.certificate("stranger")[0]]
        self.assertRegex(self.fuzzctl("run", "--for", "1s", "--nats", self.tls_url, *stranger,
                                      status=2).stderr, UNTRUSTED)
        self.fails(UNTRUSTED, *stranger, url=self.tls_url)

    def test_a_certificate_for_another_host(self):
        self.start_broker(names="DNS:other.invalid,IP:192.0.2.1")
        for host in "127.0.0.1", "localhost":
            self.fails(UNTRUSTED, *self.trust, url=self.url(scheme="tls", host=host))

    def test_client_certificates(self):
        self.start_broker(f'verify: true\nca_file: "{self.ca[0]}"')
        certificate, key = self.certificate("client", self.ca)
        self.works(*self.trust, "--nats-cert", certificate, "--nats-key", key, url=self.tls_url)
        run = self.coordinator(*self.trust, url=self.tls_url)
        self.result(run, status=2)
        self.assertRegex(run.log(), "TLS|certificate")

    def test_there_is_no_falling_back_to_plain_text(self):
        self.broker.start()
        self.fails("TLS", url=self.tls_url)
        self.fails("TLS", *self.trust)

    def example(self, leave_out=None):
        """Gives the broker deploy/nats-server.conf, filled in."""
        certificate, key = self.certificate("broker", self.ca)
        values = {"ADDRESS": "127.0.0.1", "CERTIFICATE_FILE": certificate, "KEY_FILE": key,
                  "COORDINATOR_PASSWORD": f"{SECRET}-c", "WORKER_PASSWORD": f"{SECRET}-w"}
        text = (ROOT / "deploy/nats-server.conf").read_text()
        self.assertCountEqual(re.findall(r"\$FILL_IN_([A-Z_]+)", text), values)
        for name in values.keys() - {leave_out}:
            text = text.replace(f"$FILL_IN_{name}", f'"{values[name]}"')
        self.broker.config.write_text(text.replace("port: 4222", f"port: {self.broker.port}"))
        return values

    def test_the_example_config_is_refused_until_it_is_filled_in(self):
        for name in self.example():
            self.example(leave_out=name)
            done = self.execute(NATS_SERVER, "-t", "--config", self.broker.config)
            self.assertNotEqual(done.returncode, 0)
            self.assertIn(name, done.stderr)

    def test_the_example_config_allows_each_user_its_own_part(self):
        self.example()
        self.broker.start()
        coordinator = [*self.trust, *self.auth(f"coordinator:{SECRET}-c")]
        worker = [*self.trust, *self.auth(f"worker:{SECRET}-w")]
        self.build("lose-else")
        leaver = self.worker(*worker, url=self.tls_url, limit=0)
        run = self.coordinator("--lane", "gaps", *coordinator, url=self.tls_url)
        self.wait(leaver.is_held, "it has a task", run, leaver)
        self.broker.server.kill()
        self.broker.start()
        self.worker(*worker, url=self.tls_url)
        self.assertEqual(leaver.stop(), 0)
        self.assertTrue(self.result(run)["complete"])
        self.assertNotIn("Violation", "".join(one.log() for one in self.started))

        self.fails(REFUSED, *self.trust, url=self.tls_url)
        self.forget_state()
        run = self.coordinator("--lane", "gaps", *worker, url=self.tls_url)
        self.result(run, status=2)
        self.assertRegex(run.log(), "(?i)permi")


class Mistakes(Guarded):
    def test_flags(self):
        self.write("empty", "\n")
        for cause, *args in [("missing.auth", "--nats-auth", "missing.auth"),
                             ("missing.creds", "--nats-creds", "missing.creds"),
                             ("missing.pem", "--nats-ca", "missing.pem"),
                             ("empty", "--nats-auth", self.dir / "empty"),
                             ("a.c", "--nats-ca", self.dir / "src/a.c"),
                             ("key", "--nats-cert", self.certificate("client")[0])]:
            with self.subTest(args):
                self.fails(cause, *args)
        self.refuses("(?i)lease", "run", "--nats", self.broker.url, "--lease", "10ms")
        self.refuses("--nats", "run", "--lease", "5s")
        self.refuses("--nats", "run", *self.auth(PASSWORD))

    def test_req_fleet_003_urls(self):
        # One that was taken for a default address must find nothing there.
        self.needs_namespaces("--net", "true")
        within = ["unshare", "--net"]
        for url in ("http://ann:{}@127.0.0.1", "nats://ann:{}@", "nats://{}@127.0.0.1:99999",
                    "nats://ann:{}@127.0.0.1:port", "nats://ann:{}", "nats://"):
            with self.subTest(url):
                self.fails("nats://HOST", url=url.format(PASSWORD), within=within)
        for args in [], ["--nats", ""]:
            done = self.execute(*within, "fuzzctl", "worker", *args)
            self.assertEqual(done.returncode, 2)
            self.assertRegex(done.stderr, "--nats|nats://HOST")

    def test_a_broker_without_jetstream(self):
        self.broker.config.write_text(f'listen: "127.0.0.1:{self.broker.port}"\n')
        self.broker.start()
        run = self.coordinator()
        self.result(run, status=2)
        self.assertIn("JetStream", run.log())


class Daemon(Guarded):
    def settings(self, **keys):
        keys = {"settle": "200ms", "retry": "100ms", "jobs": 1, "min_free_mb": 1, **keys}
        self.configure(ONLY_GAPS + "[daemon]\n"
                       + "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items()))
        self.write("fuzzd.toml", without(*SYNTAX_LANES) + self.read("fuzzd.toml"))

    def assert_tells_no_secret(self, fuzzd):
        for path in "/status", "/metrics", "/runs":
            self.assertNotIn(SECRET, fuzzd.fetch(path).body.decode())
        done = self.execute("fuzzctl", "doctor")
        self.assertNotIn(SECRET, fuzzd.log() + done.stdout + done.stderr)

    def test_req_fleet_003_it_sweeps_through_workers_and_shows_them(self):
        self.broker.configure(LOGIN)
        self.build("lose-else")
        self.settings(nats=self.url(f"ann:{PASSWORD}"), lease="2s")
        fuzzd = self.serve()
        self.assertIn(str(self.broker.port), fuzzd.wait_for("parked")["health"]["reason"])
        self.assert_tells_no_secret(fuzzd)

        self.broker.start()
        worker = self.worker(*self.auth(f"ann:{PASSWORD}"), limit=0)
        self.wait(worker.is_held, "it has a task", worker)
        self.wait_for(worker, "working")
        self.assertEqual([one["name"] for one in fuzzd.target()["workers"]], [worker.name])
        metrics = fuzzd.fetch("/metrics").body.decode()
        self.assertIn('fuzzd_workers{target="planted",state="working"} 1\n', metrics)
        for name in "threads", "probes_per_second", "busy_ratio":
            self.assertIn(f'fuzzd_worker_{name}{{target="planted",worker="{worker.name}"}} ',
                          metrics)
        worker.allow()
        [entry] = fuzzd.wait_for("complete")["workers"]
        self.assertEqual(entry["probes"], self.stored_probes())
        self.assert_tells_no_secret(fuzzd)
        fuzzd.stop()
        self.assert_ledger(self.alone("--lane", "gaps"))

    def test_once_with_files_beside_the_config(self):
        certificate, key = self.certificate("broker", ca := self.certificate("ca"))
        self.broker.configure(f'{TOKEN}\ntls {{ cert_file: "{certificate}", key_file: "{key}" }}')
        self.broker.start()
        self.write("nats.auth", PASSWORD)
        self.settings(nats=self.url(scheme="tls"), nats_auth="nats.auth", nats_ca="ca.pem")
        self.worker("--nats-ca", ca[0], url=self.url(PASSWORD, "tls"))
        self.assertNotIn(SECRET, self.once().stderr)
        self.assertGreater(self.workers()["worker-1"]["probes"], 0)

    def test_req_fleet_003_mistakes_in_the_config(self):
        url = self.url(f"ann:{PASSWORD}")
        for keys in {"nats": url.replace("nats", "http")}, {"nats": url, "lease": "10ms"}:
            self.settings(**keys)
            said = self.once(status=2).stderr
            self.assertRegex(said, r"fuzzd\.toml:\d+")
            self.assertNotIn(SECRET, said)

    def test_a_run_without_the_flag_uses_no_broker(self):
        self.settings(nats=self.broker.url)
        self.assertEqual(self.sweep(status=0)["workers"], [])


if __name__ == "__main__":
    unittest.main()
