"""A project with one suite over the folder cases/, and the means to write its cases."""

import sys

from support import ROOT, Project

DIRTY = "int f( ){return  1;}\n"
FORMATTED = "int f() {\n  return 1;\n}\n"
WIDE = "int f() {\n    return 1;\n}\n"

# The formatter leaves it as it is, but does not make it of DIRTY.
OTHER = "int f() {\n  return 2;\n}\n"

# The bug drop-not turns the first into the second, which means something else.
NEGATED = "int a = !/* why */b;\n"
NOT_NEGATED = "int a = /* why */ b;\n"

BOM = "\ufeff"

OPTIONS = """\
[target.planted.options]
indent = { values = [4, 8], args = ["--indent={value}"] }
imports = { cases = { sorted = ["--sort"] } }
"""

BABEL = """\
const { parse } = require(%r);
const source = require("fs").readFileSync(0, "utf8");
const diagnose = (level) => (error) => ({ code: error.reasonCode, level, at: error.pos });
let answer;
try {
  const file = parse(source, { errorRecovery: true, sourceType: "module" });
  const page = { type: "Program", children: file.program.body, comments: file.comments };
  answer = { ast: { children: [page] }, diagnostics: file.errors.map(diagnose("error")) };
} catch (error) {
  if (!(error instanceof SyntaxError)) throw error;
  answer = { ast: { children: [{ children: [] }] }, diagnostics: [diagnose("fatal")(error)] };
}
console.log(JSON.stringify(answer));
""" % str(ROOT / "node_modules" / "@babel" / "parser")


def python(code):
    """A script that starts quickly."""
    return f"#!{sys.executable} -SI\n{code}"


def as_saved_on_windows(text):
    return BOM + text.replace("\n", "\r\n")


def fence(title, text, marker="```", language="c"):
    return f"{marker}{language} [{title}]\n{text}{marker}\n"


def group(keys, *fences):
    """A directive and its code group; by default, one that passes."""
    fences = fences or (fence("Before", DIRTY), fence("After", FORMATTED))
    directive = " ".join(["<!-- fmt", *keys.split(), "-->"])
    return "\n".join([directive + "\n", "::: code-group\n", *fences, ":::\n"])


def example(keys="", before=DIRTY, after=FORMATTED):
    return group(keys, fence("Before", before), fence("After", after))


def requirement(number, status="active", milestone="1.0", area="cli", middle="CLI"):
    return (f'[[req]]\nid = "REQ-{middle}-{number:03}"\narea = "{area}"\nlevel = "must"\n'
            f'statement = "Promise {number} holds."\nmilestone = "{milestone}"\n'
            f'status = "{status}"\n\n')


def statuses(report):
    return {case["id"]: case["status"] for case in report["cases"]}


def failing(report):
    return [case for case in report["cases"] if case["status"] == "fail"]


def checks(case):
    return {failure["check"] for failure in case["failures"]}


def messages(case):
    return "\n".join(failure["message"] for failure in case["failures"])


def problems(report, level="error"):
    return [problem for problem in report["problems"] if problem["level"] == level]


class Conforming(Project):
    """Starts with the suite `main` of ./planted, which has OPTIONS, and with no case."""

    def setUp(self):
        super().setUp()
        for name in ("CI", "COLUMNS", "FORCE_COLOR"):
            self.env.pop(name, None)
        (self.dir / "cases").mkdir()
        self.suite()

    def suite(self, more=""):
        self.configure(f'{OPTIONS}\n[suite.main]\npaths = ["cases"]\n{more}')

    def tool(self, name, shell, more=""):
        """Writes the script, and returns the lines that declare it."""
        self.script(f"tools/{name}", f"#!/bin/sh\n{shell}\n")
        command = f'["tools/{name}", "{{input}}", "{{output}}"]'
        return f"[suite.main.tool.{name}]\ncommand = {command}\n{more}\n"

    def pair(self, name="one", dirty=DIRTY, formatted=FORMATTED, extension="c", folder="cases"):
        self.write(f"{folder}/{name}.dirty.{extension}", dirty)
        return self.write(f"{folder}/{name}.formatted.{extension}", formatted)

    def page(self, *parts, name="cases/page.md"):
        return self.write(name, "\n".join(["# Rules {#rules}\n", *parts]))

    def data_case(self, tables, name="one", source=DIRTY):
        self.write(f"cases/{name}.c", source)
        self.write(f"cases/{name}.case.toml", f'input = "{name}.c"\n{tables}\n')

    def golden(self, text=FORMATTED, name="one", fields="", more="", source=DIRTY):
        self.data_case(f'{fields}\n[golden]\noutput = "{name}.golden"\n{more}', name, source)
        return self.write(f"cases/{name}.golden", text)

    def remove(self, *names):
        for name in names:
            (self.dir / name).unlink()

    def line_of(self, name, text):
        """The number of the last line of the file that holds the text."""
        lines = self.read(name).split("\n")
        return max(number for number, line in enumerate(lines, 1) if text in line)

    def conform(self, *args, status):
        report = self.json("conform", *args, status=status)
        self.assertEqual(report["ok"], status == 0)
        return report

    def passes(self, *args):
        report = self.conform(*args, status=0)
        self.assertEqual((failing(report), problems(report)), ([], []))
        return report

    def failing_case(self, *args):
        """Returns the one case that fails."""
        cases = failing(self.conform(*args, status=1))
        self.assertEqual(len(cases), 1, cases)
        return cases[0]

    def fails(self, check, *args):
        """One case fails, and only this check. Returns the case."""
        case = self.failing_case(*args)
        self.assertEqual(checks(case), {check}, case)
        return case

    def gate_fails(self, gate, mention, *args):
        """No case fails, and no other gate. Returns the problem that has the mention."""
        report = self.conform(*args, status=1)
        self.assertEqual(failing(report), [])
        self.assertEqual({problem["gate"] for problem in problems(report)}, {gate}, report)
        found = [problem for problem in problems(report) if mention in problem["message"]]
        self.assertTrue(found, f"no mention of {mention} in {problems(report)}")
        return found[0]

    def warns(self, mention, *args):
        """The run passes with one warning, and fails under --strict. Returns the warning."""
        warnings = problems(self.passes(*args), "warning")
        self.assertEqual(len(warnings), 1, warnings)
        self.assertRegex(warnings[0]["message"], mention)
        self.conform("--strict", *args, status=1)
        return warnings[0]

    def assert_at(self, item, name, first=None, last=None):
        """The item is in this file, on the line that holds `first`, or from there to `last`."""
        self.assertEqual(self.dir / item["file"], self.dir / name, item)
        if first is not None:
            lines = range(self.line_of(name, first), self.line_of(name, last or first) + 1)
            self.assertIn(item["line"], lines, item)

    def assert_malformed(self, name, first=None, last=None, args=()):
        """That file alone fails, at the place that assert_at() describes, and others pass."""
        report = self.conform(*args, status=1)
        self.assertGreater(report["passed"], 0, report)
        self.assertEqual([checks(case) for case in failing(report)], [{"malformed"}], report)
        case = failing(report)[0]
        self.assert_at(dict(case["failures"][0], file=case["file"]), name, first, last)
        return case
