"""Each preset drives the real formatter that `deploy/setup.sh --tests` installs."""

import unittest

from support import Project


class Presets(Project):
    def formats(self, preset, name, source, formatted, *flags, driver="auto", kind="line"):
        """The driver passes a sweep, and the command line gives the expected layout."""
        (self.dir / "fuzzd.toml").unlink(missing_ok=True)
        self.forget_state()
        self.write(name, source)
        run = self.sweep("--target", preset, "--driver", driver, *flags, name, lane="corpus",
                         status=0)
        self.assertEqual((run["probes"], run["files"]["formatted"]), (2, 1))
        shown = self.json("repro", f"{name}[{kind}]@{len(source) - 1}")
        self.assertEqual(shown["output"][:len(formatted)], formatted)
        self.assertRegex(shown["output"][len(formatted):], r"^\s+(//|#|--|/\*) fz000( \*/)?\n$")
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

    def test_clang_format_java(self):
        self.formats("clang-format", "A.java", "class A{int[] a={1};}\n",
                     "class A {\n  int[] a = {1};\n}", driver="batch")

    def test_css(self):
        for preset, driver in ("prettier", "worker"), ("prettier", "batch"), ("biome", "batch"):
            with self.subTest(preset=preset, driver=driver):
                self.formats(preset, "a.css", "@import 'a.css';\n", '@import "a.css";',
                             driver=driver, kind="block")

    def test_json(self):
        for preset, driver in ("prettier", "worker"), ("prettier", "batch"), ("biome", "batch"):
            with self.subTest(preset=preset, driver=driver):
                self.formats(preset, "a.json", '{"a":1}\n', '{ "a": 1 }', driver=driver)

    def test_elm_format(self):
        self.formats("elm-format", "A.elm", "module A exposing (a)\na=(1)\n",
                     "module A exposing (a)\n\n\na =\n    1", driver="batch")

    def test_uncrustify(self):
        for name in "a.c", "a.cpp", "a.d":
            with self.subTest(name):
                self.formats("uncrustify", name, "void f() {\ng();\n}\n", "void f() {\n\tg();\n}",
                             driver="batch")

    def test_uncrustify_java_with_a_config(self):
        self.write("my.cfg", "indent_columns = 3\nindent_with_tabs = 0\nindent_class = true\n")
        self.formats("uncrustify", "A.java", "class A {\nint a;\n}\n", "class A {\n   int a;\n}",
                     "--arg=-c=my.cfg", driver="batch")


if __name__ == "__main__":
    unittest.main()
