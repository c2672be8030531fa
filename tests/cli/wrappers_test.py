"""A pin holds what a target really runs and reads, and a target that cannot run has no bugs."""

import os
import shutil
import sys
import unittest

from serving import Served, target
from support import BIN, ROOT, Project, oracles

# It ends each file with one newline, after its modules have had their say.
APP = """\
import os, sys
sys.path.insert(0, os.path.dirname(os.path.realpath(__file__)))
from rules import always
text = always.apply(sys.stdin.read())
if "/*" in text:
    from rules import lazy
    text = lazy.apply(text)
config = os.path.expanduser("~/.config/app")
if os.path.exists(config):
    text = text.replace(open(config).read(), "")
print(text.rstrip())
"""
KEEPS = "def apply(text):\n    return text\n"
BREAKS = "def apply(text):\n    return text.replace('return', '')\n"

RUST = """\
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let word = std::env::args().nth(1).unwrap();
    println!("{}", text.replace(&word, WITH).trim_end());
}
"""


class Wrappers(Project):
    def setUp(self):
        super().setUp()
        (self.dir / "fuzzd.toml").unlink()

    def run_command(self, *command, status, lane="gaps"):
        return self.sweep("--language", "c", "src", "--", *command, status=status, lane=lane)

    def test_the_program_behind_a_wrapper_is_pinned(self):
        real = self.dir / "real"
        self.script("wrapper", f'#!/bin/sh\nexec {real} "$@"\n')
        self.env["PATH"] += os.pathsep + str(self.dir)
        for command in ["./wrapper"], ["sh", "-c", f"exec {real}"], ["env", "A=1", "real"]:
            with self.subTest(command):
                self.forget_state()
                self.build(name="real")
                good = self.run_command(*command, status=0)
                self.assertEqual(self.run_command(*command, status=0)["probes"], 0)
                self.build("lose-else", name="real")
                bad = self.run_command(*command, status=1)
                self.assertNotEqual(bad["pin"], good["pin"])
                real.unlink()
                self.refuses("real", "run", "--language", "c", "src", "--", *command)
                self.assertEqual([(one["oracle"], one["state"]) for one in self.findings()],
                                 [("comment-lost", "open")])

    def test_a_static_program_is_seen_into(self):
        self.write("main.go", 'package main\nimport ("io"; "os"; "strings")\nfunc main() {\n'
                              f'word, _ := os.ReadFile("{self.write("word", "absent")}")\n'
                              'text, _ := io.ReadAll(os.Stdin)\nos.Stdout.WriteString(strings.'
                              'TrimSpace(strings.ReplaceAll(string(text), string(word), "")))\n}')
        self.assertEqual(self.execute("go", "build", "-o", "static", "main.go").returncode, 0)
        self.run_command("./static", status=0, lane="corpus")
        self.write("word", "return")
        self.run_command("./static", status=1, lane="corpus")

    def test_imported_modules_and_the_users_config_count(self):
        self.env["HOME"] = str(self.dir / "home")
        self.write("app.py", APP)
        self.write("src/a.c", "int f() { /* c */ return 1; }\n")
        for name, change in [("rules/always.py", BREAKS), ("rules/lazy.py", BREAKS),
                             ("home/.config/app", "return")]:
            with self.subTest(name):
                for module in "always", "lazy":
                    self.write(f"rules/{module}.py", KEEPS)
                self.run_command(sys.executable, "app.py", status=0, lane="corpus")
                again = self.run_command(sys.executable, "app.py", status=0, lane="corpus")
                self.assertEqual(again["probes"], 0)
                self.write(name, change)
                self.run_command(sys.executable, "app.py", status=1, lane="corpus")

    def test_a_checkouts_node_modules_count_and_its_reports_do_not(self):
        shutil.copytree(ROOT / "node_modules/prettier", self.dir, dirs_exist_ok=True)
        self.write("node_modules/dependency/index.js", "")
        entry = self.read("bin/prettier.cjs")
        self.write("bin/prettier.cjs", entry.replace("\n", '\nrequire("dependency");\n', 1))
        self.write("../a.js", "a;\n")
        args = ("--target", "prettier", "--language", "javascript", "--exe", "bin/prettier.cjs",
                "--state", "state", "--junit", "out.xml", "../a.js")
        first = self.sweep(*args, lane="corpus", status=0)
        self.fuzzctl("baseline", "update", "--state", "state")
        self.write("reports/run.json", "{}")
        self.assertEqual(self.sweep(*args, lane="corpus", status=0)["pin"], first["pin"])
        self.write("node_modules/dependency/index.js", "// Another version.\n")
        self.assertNotEqual(self.sweep(*args, lane="corpus", status=0)["pin"], first["pin"])

    def test_a_declared_folder_leaves_out_what_fuzzd_writes(self):
        self.configure('pin_files = ["."]')
        self.build("lose-else")
        first = self.sweep("--junit", "report")
        self.fuzzctl("baseline", "update")
        self.assertEqual(self.sweep("--junit", "report", status=0)["pin"], first["pin"])

    def test_a_target_is_named_for_the_real_program(self):
        self.build("lose-else", name="A")
        self.build(name="B")
        self.assertEqual(self.run_command("env", "./A", status=1)["target"], "A")
        for front in ["env"], ["env", "-u", "X", "Y=1"], ["timeout", "10s", "nice", "-n", "5"]:
            self.assertEqual(self.run_command(*front, "./B", status=0)["target"], "B")
        line = f"exec {self.dir}/B --indent=3"
        self.assertEqual(self.run_command("sh", "-c", line, status=0)["target"], "B")
        self.assertEqual([one["state"] for one in self.findings()], ["open"])

    def test_npx_finds_the_projects_program(self):
        self.write("package.json", "{}")
        self.build("lose-else", name="node_modules/.bin/myfmt")
        run = self.run_command("npx", "--offline", "myfmt", "--indent=3", status=1)
        self.assertEqual(run["target"], "myfmt")
        self.assertIn("\n   if", self.json("repro", "a.c[block]@3")["output"])

    def test_cargo_run_builds_and_pins_the_projects_program(self):
        self.write("crate/Cargo.toml", '[package]\nname = "myfmt"\nversion = "0.1.0"\n')
        self.write("crate/fuzzd.toml", '[target.mine]\nlanguages = ["c"]\ncorpus = ["../src"]\n'
                                       'command = ["cargo", "run", "--offline", "--", "return"]\n')
        config = "--config", "crate/fuzzd.toml"
        self.write("crate/src/main.rs", RUST.replace("WITH", '"return"'))
        good = self.sweep(*config, lane="corpus", status=0)
        self.assertEqual(self.sweep(*config, lane="corpus", status=0)["pin"], good["pin"])
        self.write("crate/src/main.rs", RUST.replace("WITH", '""'))
        self.sweep(*config, lane="corpus")
        self.write("crate/src/main.rs", "fn main() { oops }")
        self.refuses("cannot find value `oops`", "run", *config)

    def test_a_target_that_stops_working_in_a_sweep_has_no_crash(self):
        # Nothing that it runs or reads changes: it only looks whether a file is there.
        down = self.dir / "down"
        self.script("planted", f"#!/bin/sh\n[ ! -e {down} ] || exit 127\ntext=$(cat)\n"
                               f'case $text in *"else /*"*) touch {down} ;; esac\n'
                               f"printf '%s\\n' \"$text\" | {BIN}/planted\n")
        self.refuses("no longer formats a trivial sample", "run", "--lane", "gaps", "-j1",
                     "--language", "c", "src", "--", "./planted")
        self.assertEqual(self.findings("--all"), [])


class Daemon(Served):
    def test_it_parks_a_wrapper_whose_program_is_missing_and_sweeps_the_next_build(self):
        self.script("wrapper", f'#!/bin/sh\nexec {self.dir}/planted "$@"\n')
        self.configure(targets=target("wrapper"))
        self.release("1", "crash-subscript")
        self.write("src/a.c", "int f() { return a[0]; }\n")
        self.once()
        self.release("2")
        fuzzd = self.serve()
        fuzzd.wait(lambda: fuzzd.findings(state="fixed"), "the crash is fixed")
        (self.dir / "planted").unlink()
        fuzzd.wait_for("parked", "wrapper")
        self.assertEqual([one["state"] for one in self.findings("--all")], ["fixed"])
        self.release("3", "repeat-return")
        fuzzd.wait(lambda: "comment-duplicated" in oracles(fuzzd.findings()), "it sweeps again")


if __name__ == "__main__":
    unittest.main()
