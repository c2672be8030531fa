"""The build, installed to a prefix and unpacked from the Debian package.

FUZZD_PREFIX and FUZZD_DEB name ready-made ones to test in their place.
"""

import json
import os
import pwd
import re
import shutil
import subprocess
import tempfile
import unittest
import urllib.request
from pathlib import Path

from support import BIN, PATIENCE, ROOT, SYNTAX_LANES, Project, wait_until, without

BUILD = BIN.parent
PROGRAMS = {"fuzzd.service": "fuzzd", "fuzzd-nightly.service": "fuzzd",
            "fuzzd-worker.service": "fuzzctl"}
UNITS = [*PROGRAMS, "fuzzd-nightly.timer"]
NOBODY = pwd.getpwnam("nobody")
AS_USER = [] if os.geteuid() else [
    "setpriv", f"--reuid={NOBODY.pw_uid}", f"--regid={NOBODY.pw_gid}", "--clear-groups"]

CLANG_FORMAT = without(*SYNTAX_LANES) + """\
[target.clang-format]
languages = ["c"]
corpus = ["src"]
"""


def output(*argv):
    done = subprocess.run(argv, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          timeout=PATIENCE, umask=0o022)
    if done.returncode != 0:
        raise AssertionError(f"{argv}\n{done.stdout}")
    return done.stdout


def files(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*")
            if path.is_file() and "__pycache__" not in path.parts}


class Installed:
    """Tests of any installation. install() sets `prefix`, and `named` as its units have it."""

    @classmethod
    def setUpClass(cls):
        cls.scratch = Path(tempfile.mkdtemp(prefix="fuzzd-install-")).resolve()
        cls.addClassCleanup(shutil.rmtree, cls.scratch)
        cls.scratch.chmod(0o755)
        cls.install()
        cls.share = cls.prefix / "share/fuzzd"

    def setUp(self):
        super().setUp()
        self.env["PATH"] = f"{self.prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"
        self.env["HOME"] = str(self.dir)
        self.env.pop("FUZZD_TOKEN", None)

    def as_user(self, argv):
        if AS_USER:
            for path in [self.dir.parent, *self.dir.parent.rglob("*")]:
                os.lchown(path, NOBODY.pw_uid, NOBODY.pw_gid)
        return [*AS_USER, *argv]

    def execute(self, *argv, **options):
        return super().execute(*self.as_user(argv), **options)

    def serve(self, *args):
        self.daemon = self.start(*self.as_user(["fuzzd", "--listen", "127.0.0.1:0", *args]))
        line = self.daemon.stderr.readline()
        self.assertIn(" on http://", line)
        self.url = line.split()[-1]

    def get(self, path):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(self.url + path, timeout=PATIENCE) as reply:
            return reply.read()

    def unit(self, name):
        return (self.prefix / "lib/systemd/system" / name).read_text()

    def probes(self):
        return sum(run["probes"] for run in json.loads(self.get("/runs"))["runs"])

    def test_holds_real_files_that_all_can_read_and_only_the_owner_can_write(self):
        for path in self.prefix.rglob("*"):
            self.assertFalse(path.is_symlink(), path)
            self.assertIn(path.stat().st_mode & 0o7777, (0o644, 0o755), path)

    def test_holds_the_data_and_no_more_of_npm_than_it_needs(self):
        for folder in ("corpus", "presets"):
            self.assertEqual(files(self.share / folder), files(ROOT / folder))
        self.assertEqual({path.stem for path in self.share.glob("grammars/*.so")},
                         {path.name for path in (ROOT / "corpus").iterdir() if path.is_dir()}
                         - {"less", "pyi"})
        self.assertTrue((self.share / "fork_server.so").is_file())
        packages = set(os.listdir(self.share / "node_modules"))
        self.assertLessEqual({"@babel", "css-tree", "graphql", "typescript"}, packages)
        self.assertFalse({"@biomejs", "elm-format", "prettier"} & packages)
        self.assertEqual(files(self.share / "web/node_modules"),
                         set((ROOT / "web/vendor.txt").read_text().split()))
        self.assertNotRegex("\n".join(files(self.share / "web")), r"\.d\.ts|package.*json|npmrc")

    def test_each_grammar_has_its_licence(self):
        licences = "\n".join(files(self.prefix / "share/doc/fuzzd/licences"))
        for grammar in (self.share / "grammars").iterdir():
            package = {"tsx": "typescript"}.get(grammar.stem, grammar.stem)
            self.assertRegex(licences, f"tree-sitter-{package}/(LICENSE|package.json)")

    def test_sweeps_and_serves_the_dashboard(self):
        self.write("fuzzd.toml", CLANG_FORMAT)
        self.serve()
        wait_until(lambda: self.probes() > 0, "it has swept")
        self.assertNotEqual((self.dir / ".fuzzd/fuzzd.sqlite").stat().st_uid, 0)

        web = self.share / "web"
        self.assertEqual(self.get("/"), (web / "index.html").read_bytes())
        self.assertIn("/findings", json.loads(self.get("/openapi.json"))["paths"])
        for name in files(ROOT / "web"):
            if name.endswith((".js", ".css", ".svg")) and not name.startswith("node_modules"):
                self.assertEqual(self.get(f"/assets/{name}"), (web / name).read_bytes())
        for name in (web / "vendor.txt").read_text().split():
            self.assertTrue(self.get(f"/vendor/{name}"))
        self.daemon.terminate()
        self.assertEqual(self.daemon.wait(PATIENCE), 0)

    def test_the_validators_that_it_ships_work(self):
        self.write("fuzzd.toml", '[target.cat]\ncommand = ["cat"]\n'
                                 'languages = ["bash", "css", "elm", "javascript", "json", "less", '
                                 '"lua", "markdown", "python", "scss", "toml", "tsx", '
                                 '"typescript", "yaml"]\n')
        # A parser that does not run is a warning.
        checks = [check for check in self.json("doctor")["checks"] if "cat" in check["check"]]
        self.assertEqual({check["status"] for check in checks}, {"ok"}, checks)

    def test_holds_each_package_that_a_worker_loads(self):
        # Some are loaded only for a rare input, such as GraphQL in a template.
        workers = self.share / "presets/workers"
        loads = {load for worker in workers.glob("*.cjs") for load in re.findall(
            r'(?:require|await import)\("(?!node:|\.)[^"]+"\)', worker.read_text())}
        self.assertIn('require("htmlparser2")', loads)
        script = f"(async () => {{ {'; '.join(sorted(loads))}; }})()"
        output("env", "-C", workers, "-u", "NODE_PATH", "node", "--eval", script)

    def test_systemd_accepts_the_units(self):
        # systemd looks for the program, so the copies name it where it is now.
        for unit in UNITS:
            text = self.unit(unit)
            if unit in PROGRAMS:
                self.assertIn(f'ExecStart="{self.named}/bin/{PROGRAMS[unit]}"', text)
            self.write(unit, text.replace(f'"{self.named}/bin/', f'"{self.prefix}/bin/'))
        # It only warns of a key that it does not know.
        said = output("systemd-analyze", "verify", *(self.dir / unit for unit in UNITS))
        self.assertNotIn("fuzzd", said)

    def test_a_worker_has_an_account_and_a_state_of_its_own(self):
        for unit in PROGRAMS:
            account = "fuzzd-worker" if "worker" in unit else "fuzzd"
            for line in (f"User={account}", f"StateDirectory={account}", "ProtectSystem=strict"):
                self.assertIn(line, self.unit(unit).splitlines())
            self.assertIn(f"--state /var/lib/{account} ", self.unit(unit))

    def test_holds_the_examples_for_many_machines(self):
        examples = self.prefix / "share/doc/fuzzd/examples"
        self.assertEqual((examples / "nats-server.conf").read_text(),
                         (ROOT / "deploy/nats-server.conf").read_text())
        self.assertEqual(re.findall(r"(?m)^(\w+)=", (examples / "fuzzd-worker.env").read_text()),
                         re.findall(r"\$\{?(\w+)", self.unit("fuzzd-worker.service")))


class Prefix(Installed, Project):
    @classmethod
    def install(cls):
        cls.named = cls.prefix = Path(os.environ.get("FUZZD_PREFIX", cls.scratch / "my prefix"))
        if "FUZZD_PREFIX" not in os.environ:
            output("cmake", "--install", BUILD, "--prefix", cls.prefix)

    def test_a_nightly_run_sweeps_beside_the_server(self):
        self.write("fuzzd.toml", CLANG_FORMAT + '[daemon]\nbudget = "2s"\n')
        self.serve("--no-sweep")
        self.assertEqual(self.probes(), 0)

        def swept():
            done = self.execute("fuzzd", "--once")
            self.assertEqual(done.returncode, 0, done.stderr)
            return self.probes() > 0

        wait_until(swept, "it has swept")

    def test_the_examples_in_the_config_are_valid(self):
        text = (self.prefix / "share/doc/fuzzd/examples/fuzzd.toml").read_text()
        self.write("fuzzd.toml", re.sub(r"(?m)^# (?=\[|\w+ = )", "", text))
        self.fuzzctl("doctor", "--target", "clang-format")


class Package(Installed, Project):
    @classmethod
    def install(cls):
        if "FUZZD_DEB" not in os.environ:
            output("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", cls.scratch)
        cls.deb = os.environ.get("FUZZD_DEB") or next(cls.scratch.glob("fuzzd_*.deb"))
        cls.root = cls.scratch / "root"
        output("dpkg-deb", "-x", cls.deb, cls.root)
        cls.named, cls.prefix = "/usr", cls.root / "usr"

    def test_depends_on_the_libraries_that_it_loads(self):
        self.assertEqual(output("dpkg-deb", "-f", self.deb, "Package"), "fuzzd\n")
        depends = output("dpkg-deb", "-f", self.deb, "Depends")
        for package in ("adduser", "libarchive", "libcurl", "libnats", "libsqlite3", "libstdc++"):
            self.assertIn(package, depends)

    def test_all_that_is_outside_usr_is_a_conffile(self):
        outside = {f"/{name}" for name in files(self.root) if not name.startswith("usr/")}
        self.assertEqual(outside, {"/etc/default/fuzzd", "/etc/default/fuzzd-worker",
                                   "/etc/fuzzd/fuzzd.toml"})
        self.assertEqual(set(output("dpkg-deb", "-I", self.deb, "conffiles").split()), outside)

    def test_its_config_serves_and_sweeps_nothing(self):
        self.serve("--config", self.root / "etc/fuzzd/fuzzd.toml")
        status = json.loads(self.get("/status"))
        self.assertEqual(status["targets"], [])
        self.assertFalse(status["config_error"])


if __name__ == "__main__":
    unittest.main()
