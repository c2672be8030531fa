"""Each preset drives the real formatter that `deploy/setup.sh --tests` installs."""

import unittest

from support import Project


class Presets(Project):
    def formats(self, preset, name, source, formatted):
        """Its fastest driver passes a sweep, and its command line gives the expected layout."""
        (self.dir / "fuzzd.toml").unlink()
        self.write(name, source)
        run = self.sweep("--target", preset, name, lane="corpus", status=0)
        self.assertEqual((run["probes"], run["files"]["formatted"]), (2, 1))
        shown = self.json("repro", f"{name}[line]@{len(source) - 1}")
        self.assertRegex(shown["output"].removeprefix(formatted), r"^ +(//|#) fz000\n$")
        self.assertEqual(self.execute("sh", "-c", shown["commands"][0]).stdout, shown["output"])

    def test_clang_format(self):
        self.formats("clang-format", "a.c", "int a=1;\n", "int a = 1;")

    def test_prettier(self):
        self.formats("prettier", "a.js", "let a=1;\n", "let a = 1;")

    def test_biome(self):
        self.formats("biome", "a.ts", "let a:number=1;\n", "let a: number = 1;")

    def test_gofmt(self):
        self.formats("gofmt", "a.go", "package a\nvar a=1\n", "package a\n\nvar a = 1")

    def test_rustfmt(self):
        self.formats("rustfmt", "a.rs", "const A:u8=1;\n", "const A: u8 = 1;")

    def test_black(self):
        self.formats("black", "a.py", "a=1\n", "a = 1")

    def test_shfmt(self):
        self.formats("shfmt", "a.sh", "a|b\n", "a | b")


if __name__ == "__main__":
    unittest.main()
