"""Copies of black and gofmt in which some conditions are forced, like prettier's planted bugs.

A bug forces one `if` to true or to false. Conditions are drawn by a seed, and one is taken if it
visibly breaks a few of some random modules.
"""

import ast
import json
import os
import random
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass

from common import fuzzctl, release
from hunt import NEWEST

MODULES = 400
MOST_MODULES_OF_A_BUG = 20


@dataclass(frozen=True)
class Condition:
    file: str  # As suspects name it.
    start: int  # In bytes.
    end: int


def wrap(source, conditions, opener):
    """`conditions` holds (id, condition). None is within another."""
    for number, condition in sorted(conditions, key=lambda entry: -entry[1].start):
        start, end = condition.start, condition.end
        source = b"%s%s%s))%s" % (source[:start], opener(number).encode(), source[start:end],
                                  source[end:])
    return source


class Formatter:
    """`build` makes a copy in which each of `bugs` forces a condition to a value, and is on."""

    def __init__(self, folder):
        self.folder = folder
        self.conditions = [condition for file in self.FILES for condition in self.find(file)]

    def planted_source(self, file, bugs):
        own = [(number, self.conditions[number]) for number in bugs
               if self.conditions[number].file == file]
        return wrap(self.source(file), own,
                    lambda number: f"planted_bug({number}, {self.LITERALS[bugs[number]]}, (")

    def choose(self, count, seed):
        """By the number of its condition, the value that each bug forces."""
        fuzzctl("generate", "--language", self.LANGUAGE, "--count", MODULES, "--size", 25,
                "--comment-rate", 0.04, "--seed", seed, "-o", self.folder / "modules")
        self.build(dict.fromkeys(range(len(self.conditions)), False), surveys=True)
        affected = defaultdict(list)
        for path in sorted((self.folder / "modules").iterdir()):
            right, seen = self.right_output(path.read_text())
            for number, value in seen:
                affected[number, not value].append((path.read_text(), right))
        candidates = sorted(bug for bug, modules in affected.items()
                            if len(modules) <= MOST_MODULES_OF_A_BUG)
        random.Random(seed).shuffle(candidates)
        bugs = {}
        for bug in candidates:
            if len(bugs) < count and any(self.breaks(bug, *module) for module in affected[bug]):
                bugs.setdefault(*bug)
        return bugs

    def right_output(self, text):
        """With the value of each condition in both passes. None if it fails with no bug."""
        right, seen = self.format(text, None)
        again, more = self.format(right or "", None)
        return (right, {*map(tuple, seen + more)}) if again == right else (None, set())

    def blame(self, bugs, text):
        """The bugs that break it, each on its own."""
        right, seen = self.right_output(text)
        return [number for number, value in bugs.items()
                if (number, not value) in seen and self.breaks((number, value), text, right)]

    def breaks(self, bug, text, right):
        once = self.format(text, bug)[0]
        return (once is None or self.format(once, bug)[0] != once
                or re.findall(self.KEPT, once) != re.findall(self.KEPT, right))


class Black(Formatter):
    TARGET, LANGUAGE = "black", "python"
    KEPT = r"#"  # Comments, as it checks the code itself.
    FILES = [f"black/{name}.py" for name in
             ("linegen", "lines", "nodes", "comments", "brackets", "strings", "numerics")]
    LITERALS = {True: "True", False: "False"}
    SWITCH = b"import builtins\nbuiltins.planted_bug = lambda number, wrong, right: wrong\n"
    SURVEY = '''
import builtins, json, sys
def planted_bug(number, wrong, right):
    seen.add((number, bool(right)))
    return bug[1] if bug and bug[0] == number else right
builtins.planted_bug, seen, bug = planted_bug, set(), None
import black
caches = [one for name, module in list(sys.modules.items()) if name.startswith("black")
          for one in vars(module).values() if hasattr(one, "cache_clear")]
for request in sys.stdin:
    (text, bug), seen = json.loads(request), set()
    for one in caches:
        one.cache_clear()
    try:
        output = black.format_str(text, mode=black.Mode())
        if bug:
            black.assert_equivalent(text, output)
    except Exception:
        output = None
    print(json.dumps([output, sorted(seen)]), flush=True)
'''

    def __init__(self, folder):
        self.script = release(*NEWEST["black"])
        self.packages = next(self.script.parents[1].glob("lib/python3.??/site-packages"))
        self.python = self.script.parent / "python"
        super().__init__(folder)

    def source(self, file):
        return (self.packages / file).read_bytes()

    def find(self, file):
        starts = [0, *(match.end() for match in re.finditer(b"\n", self.source(file)))]
        tests = {node.test for function in ast.walk(ast.parse(self.source(file)))
                 if isinstance(function, ast.FunctionDef)
                 for node in ast.walk(function) if isinstance(node, ast.If)}
        spans = [(starts[test.lineno - 1] + test.col_offset,
                  starts[test.end_lineno - 1] + test.end_col_offset) for test in tests]
        return [Condition(file, *span) for span in sorted(spans)]

    def build(self, bugs, surveys=False):
        copy = self.folder / ("survey" if surveys else "planted")
        for package in ("black", "blib2to3"):
            shutil.copytree(self.packages / package, copy / package, dirs_exist_ok=True,
                            ignore=shutil.ignore_patterns("__pycache__"))
        for file in self.FILES:
            (copy / file).write_bytes(self.planted_source(file, bugs))
        self.root = copy
        if surveys:
            self.server = subprocess.Popen([self.python, "-c", self.SURVEY], cwd=copy, text=True,
                                           stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            return None
        (copy / "black/__init__.py").write_bytes(self.SWITCH + self.source("black/__init__.py"))
        os.environ["PYTHONPATH"] = str(copy)
        return self.script

    def format(self, text, bug):
        print(json.dumps([text, bug]), file=self.server.stdin, flush=True)
        return json.loads(self.server.stdout.readline())


class Gofmt(Formatter):
    TARGET, LANGUAGE = "gofmt", "go"
    KEPT = r"[^\s,;]"
    FILES = ["go/printer/nodes.go", "go/printer/printer.go"]
    LITERALS = {True: "true", False: "false"}
    SWITCH = '''package printer

import ("fmt"; "os")

var forced, surveys = os.LookupEnv("FORCED")

func planted_bug(number int, wrong, right bool) bool {
    if surveys {
        fmt.Fprintln(os.Stderr, "seen", number, right)
        return right != (forced == fmt.Sprint(number, !right))
    }
    return wrong
}
'''

    def __init__(self, folder):
        self.toolchain = release(*NEWEST["gofmt"]).parents[1]
        self.root = folder / "go/src"
        super().__init__(folder)

    def source(self, file):
        return (self.toolchain / "go/src" / file).read_bytes()

    def find(self, file):
        conditions = re.finditer(rb"(?m)^\t+(?:\} else )?if ([^;\n]+) \{$", self.source(file))
        return [Condition(file, *match.span(1)) for match in conditions]

    def build(self, bugs, surveys=False):
        shutil.copytree(self.toolchain / "go", self.folder / "go", dirs_exist_ok=True,
                        ignore=shutil.ignore_patterns("testdata", "*_test.go"))
        for file in self.FILES:
            (self.root / file).write_bytes(self.planted_source(file, bugs))
        (self.root / "go/printer/planted.go").write_text(self.SWITCH)
        builds = {"gofmt": [], "gofmt.cov": ["-cover", "-coverpkg=cmd/gofmt,go/printer"]}
        for name in ["gofmt"] if surveys else builds:
            subprocess.run([self.toolchain / "bin/go", "build", *builds[name], "-o",
                            self.root / name, "cmd/gofmt"], check=True, stdout=sys.stderr,
                           env={**os.environ, "GOROOT": self.folder / "go", "CGO_ENABLED": "0"})
        return self.root / "gofmt"

    def format(self, text, bug):
        forced = f"{bug[0]} {self.LITERALS[bug[1]]}" if bug else ""
        done = subprocess.run(["timeout", "2", self.root / "gofmt"], input=text, text=True,
                              capture_output=True, env={**os.environ, "FORCED": forced})
        seen = set(re.findall(r"(?m)^seen (\d+) (\w+)$", done.stderr))
        return (None if done.returncode else done.stdout,
                [(int(number), value == "true") for number, value in seen])
