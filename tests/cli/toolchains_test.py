"""The parsers of Go and Rust find their toolchains, and answer each input as if it were alone."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import ROOT

GO = ["bash", str(ROOT / "presets/workers/go_tree.sh")]
RUST = ["node", str(ROOT / "presets/workers/rust_tree.cjs")]


class Toolchains(unittest.TestCase):
    def setUp(self):
        self.dir = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def start(self, command, **options):
        return subprocess.Popen(command, cwd=self.dir, stdin=subprocess.PIPE,
                                stdout=subprocess.PIPE, **options)

    def ask(self, command, *sources):
        """The digest of each source, or None if it is refused."""
        digests = []
        with self.start(command) as worker:
            self.assertEqual(worker.stdout.readline(), b"ready 0\n")
            for source in sources:
                worker.stdin.write(b"format %d\n%s" % (len(source), source))
                worker.stdin.flush()
                word, length = worker.stdout.readline().split()
                body = worker.stdout.read(int(length))
                digests.append(body if word == b"ok" else None)
        return digests

    def test_starts_of_go_without_a_home_share_one_build_in_the_scratch_folder(self):
        workers = [self.start(GO, env={"PATH": os.environ["PATH"]}) for _ in range(3)]
        self.assertEqual([worker.communicate()[0] for worker in workers], [b"ready 0\n"] * 3)
        self.assertEqual(len(list(self.dir.rglob("go_tree"))), 1)

    def test_a_go_beside_the_target_is_used_only_if_it_is_newer(self):
        for version, is_used in ("1.9.7", False), ("1.999.0", True):
            go = self.dir / "go"
            go.write_text(f'#!/bin/sh\n[ "$1" = version ] && echo go version go{version} && exit\n'
                          'touch used; exit 1\n')
            go.chmod(0o755)
            environment = {"PATH": os.environ["PATH"], "HOME": str(self.dir)}
            worker = self.start([*GO, str(self.dir / "gofmt")], env=environment)
            self.assertEqual(worker.communicate()[0], b"ready 0\n")
            self.assertEqual((self.dir / "used").exists(), is_used)

    def test_odd_input_is_answered(self):
        for command, program in (GO, b"package a\nvar a = %s\n"), (RUST, b"const A: a = %s;\n"):
            plain = program % b"a"
            digests = self.ask(command, program % (b"(" * 200000 + b"a" + b")" * 200000),
                               program % b'"\xff"', plain, b"\xef\xbb\xbf" + plain,
                               plain.replace(b"\n", b"\r\n"))
            self.assertIsNotNone(digests[2])
            self.assertEqual(digests, [None, None, *[digests[2]] * 3])

    def test_rust_follows_the_edition(self):
        (self.dir / "rustfmt.toml").write_text('edition = "2018"\n')
        for target, is_2015 in [
                (["rustfmt"], True), (["other"], True), (["rustfmt", "--edition", "2021"], False),
                (["rustfmt", "--edition=2021", "--config", "a=b,edition=2015"], True),
                (["rustfmt", "--config-path=."], False), (["other", "--edition=2024"], False)]:
            with self.subTest(target):
                self.assertEqual(self.ask([*RUST, *target], b"fn async() {}") != [None], is_2015)

    def test_the_digest_of_a_macro_does_not_depend_on_its_company(self):
        macros = [b"m!(a => b);", b"m!(A<B, C>, |a, b| c);", b"m!(fn);", b'm!("\n", n!(a b));',
                  b"macro_rules! m { () => { struct }; ($a:tt) => { $a } }"]
        alone = [self.ask(RUST, macro)[0] for macro in macros]
        self.assertEqual(len(set(alone) - {None}), len(macros))
        self.assertEqual(self.ask(RUST, b"\n".join(macros), *macros)[1:], alone)


if __name__ == "__main__":
    unittest.main()
