"""black checks itself and hides its exceptions. Bugs are planted in a copy of Debian's."""

import json
import shutil
import unittest
from pathlib import Path

from support import Project

PACKAGE = Path("/usr/lib/python3/dist-packages/black")
BLACK = ("--target", "black", "--exe", "/usr/bin/black")
DRIVERS = ("worker", "batch", "process")
# Each pass goes through `planted`.
HOOK = """

_original = _format_str_once


def _format_str_once(source, *, mode):
    return planted(_original(source, mode=mode))


def planted(text):
    return {}
"""


class Black(Project):
    def plant(self, expression):
        (self.dir / "fuzzd.toml").unlink()
        shutil.copytree(PACKAGE, self.dir / "lib/black")
        self.write("lib/black/__init__.py",
                   self.read("lib/black/__init__.py") + HOOK.format(expression))
        self.env["PYTHONPATH"] = str(self.dir / "lib")

    def check(self, *sources):
        """The violations in the sources, which must be the same through each driver."""
        for index, source in enumerate([*sources, "b = 0\n"]):
            self.write(f"python/{index}.py", source)
        found = []
        for driver in DRIVERS:
            done = self.execute("fuzzctl", "check", "--json", "-j1", *BLACK, "--driver", driver,
                                "python")
            self.assertIn(done.returncode, (0, 1), done.stderr)
            found.append([one for file in json.loads(done.stdout)["files"]
                          for one in file["violations"]])
        self.assertEqual(found, [found[0]] * len(DRIVERS))
        return {one["oracle"]: one["summary"] for one in found[0]}

    def test_output_that_is_not_equivalent(self):
        self.plant("text.replace(' - ', ' + ')")
        self.assertEqual(list(self.check("a-a\n")), ["meaning-changed"])

    def test_invalid_output(self):
        self.plant("text.replace('(a, a)', '(a=a, a)')")
        self.assertEqual(list(self.check("a(a,a)\n")), ["output-unparsable"])

    def test_an_unstable_second_pass(self):
        self.plant("text.replace('# ', '#  ')")
        self.assertEqual(list(self.check("a  # a\n")), ["non-idempotent"])

    def test_an_exception_has_its_traceback(self):
        self.plant("[][0] if 'del' in text else text")
        self.assertRegex(self.check("del a\n")["crash"], "IndexError")
        self.sweep(*BLACK, "python", lane="corpus")
        (finding,) = self.findings()
        self.assertRegex(finding["signature"], "IndexError.* in planted < format_str")

    def test_a_finding_s_suspects_are_lines_of_its_source(self):
        self.plant("text")
        source = self.read("lib/black/linegen.py")
        start = "def normalize_invisible_parens("
        body = source.index("    for pc in list_comments", source.index(start))
        fault = "    if node.type == syms.del_stmt:\n        node.children[0].value = 'assert'\n"
        self.write("lib/black/linegen.py", source[:body] + fault + source[body:])
        self.write("python/a.py", "a = [b]\ndel a\n")
        self.sweep(*BLACK, "python", lane="corpus")
        (finding,) = self.findings()
        self.assertIn(("black/linegen.py", source[:body].count("\n") + 2, start[4:-1]),
                      [(one["file"], one["line"], one["function"]) for one in finding["suspects"]])

    def test_a_compiled_black_has_no_coverage(self):
        self.plant("text")
        self.write("python/a.py", "a = 1\n")
        self.assertGreater(self.sweep(*BLACK, "python", lane="corpus",
                                      status=0)["reach"]["reached"], 0)
        self.write("lib/black/debug.so", "")
        self.assertIsNone(self.sweep(*BLACK, "python", lane="corpus", status=0)["reach"])

    def test_valid_input_that_it_cannot_parse(self):
        self.plant("lib2to3_parse('?') if 'del' in text else text")
        self.assertEqual(list(self.check("del a\n")), ["rejects-valid"])

    def test_invalid_input_is_no_finding(self):
        self.plant("text")
        self.assertEqual(self.check("a = (\n", "a(a=a, a)\n", "if a:\n  a\n a\n"), {})

    def test_a_first_pass_that_it_cannot_parse_itself(self):
        self.plant("text.replace(' - ', ' ? ')")
        self.assertEqual(list(self.check("a-a\n")), ["output-unparsable"])


if __name__ == "__main__":
    unittest.main()
