"""Reach, suspects and the guided lane, on a formatter in Node."""

import json
import re
import sqlite3
import unittest
from contextlib import closing

from counting import COUNTED, LOSE_AFTER_ELSE, TIDY, install_tidy, line_of
from fleeting import Fleet
from support import ROOT, Project, ids


class Counted(Project):
    def setUp(self):
        super().setUp()
        self.write("fuzzd.toml", COUNTED)
        install_tidy(self)

    def rows(self, sql):
        with closing(sqlite3.connect(self.dir / ".fuzzd/fuzzd.sqlite")) as db:
            return db.execute(sql).fetchall()

    def kept(self):
        return [text for text, in self.rows("SELECT bytes FROM kept JOIN seeds ON seeds.id = seed")]

    def lines_run(self, name="tidy.cjs"):
        self.fuzzctl("reach", "--lcov", "out.info")
        [record] = [one for one in self.read("out.info").split("end_of_record\n")
                    if f"SF:{self.dir / name}\n" in one]
        return {int(line): int(count) for line, count in re.findall(r"DA:(\d+),(\d+)\n", record)}

    def guide_until(self, condition, *args):
        for _ in range(20):
            done = self.execute("fuzzctl", "run", "-j1", "--lane=guided", "--for=3s", *args)
            self.assertIn(done.returncode, (0, 1), done.stderr)
            if condition():
                return
        self.fail(self.kept())


class Reach(Counted):
    def test_it_counts_what_ran_and_grows_from_run_to_run(self):
        first = self.sweep(lane="corpus", status=0)["reach"]
        lines = self.lines_run()
        self.assertEqual(lines[line_of(TIDY, 'case "\\n"')], 1)
        self.assertEqual(lines[line_of(TIDY, 'case "sizeof"')], 0)
        unentered = [one["function"] for one in self.json("reach")["unentered"]]
        self.assertEqual(unentered, ["neverCalled", "printComment"])

        self.write("src/b.c", "int a = sizeof(a); // b\n")
        second = self.sweep(lane="corpus", status=0)["reach"]
        self.assertEqual(self.lines_run()[line_of(TIDY, 'case "sizeof"')], 1)
        self.assertEqual(second["reached"], first["reached"] + second["gained"])
        self.assertGreater(second["gained"], 0)
        [target] = self.json("status")["targets"]
        self.assertEqual(target["reach"]["history"][-1]["reached"], second["reached"])
        self.assertRegex(self.fuzzctl("status").stdout,
                         r"(?s)% of the formatter's code has run.*tidy.cjs:\d+:1 in neverCalled")

    def test_a_gate_names_the_changed_code_that_it_never_ran(self):
        self.write("old/tidy.cjs", TIDY)
        changed = (TIDY.replace('return "size"', 'return "measure"')
                   .replace('return "code"', 'return "other"').replace("\n", "\n\n", 1))
        self.write("tidy.cjs", changed)
        gate = "--against", "old/tidy.cjs", "--only-new"
        change = self.sweep(*gate, lane="corpus", status=0)["reach"]["change"]
        self.assertEqual(change["blocks"], 2)
        self.assertEqual([(one["line"], one["function"]) for one in change["never_run"]],
                         [(line_of(changed, 'case "sizeof"'), "kindOf")])
        self.assertRegex(self.fuzzctl("run", "--lane", "corpus", *gate).stdout,
                         r'1 of 2 changed blocks never ran:\n  tidy.cjs:\d+:5 in kindOf: case "siz')

    def test_it_can_be_switched_off_or_narrowed(self):
        self.write("fuzzd.toml", COUNTED + "coverage_exclude = 'worker'\n")
        self.sweep(lane="corpus", status=0)
        self.assertEqual([one["file"] for one in self.json("reach")["files"]], ["tidy.cjs"])
        self.write("fuzzd.toml", COUNTED + "coverage = false\n")
        self.forget_state()
        self.assertIsNone(self.sweep(lane="corpus", status=0)["reach"])
        self.refuses("no coverage of any target", "reach")
        self.refuses("guided does not suit tidy: it has no coverage", "run", "--lane", "guided",
                     "--for", "1s")

    def test_a_coverage_worker_that_is_asked_for_has_to_work(self):
        for script, cause in (("printf 'ready 0\\n'; cat", "does not offer any"),
                              ("echo no such tool >&2; exit 1", "no such tool")):
            self.write("fuzzd.toml",
                       f"{COUNTED}coverage_worker = {json.dumps(['sh', '-c', script])}")
            self.refuses(f"cannot read the coverage of tidy: .*{cause}", "run")
        self.write("fuzzd.toml", COUNTED + "coverage_exe = 'missing'\n")
        self.refuses("cannot find .*missing, the `coverage_exe`", "run")


class Trouble(Counted):
    """Whatever happens to the coverage, the sweep goes on, and finds what it would without."""

    def setUp(self):
        super().setUp()
        install_tidy(self, LOSE_AFTER_ELSE)

    def warnings(self):
        done = self.fuzzctl("run", "--lane=gaps", status=1)
        self.assertEqual(len(self.findings()), 1)
        return done.stderr

    def test_a_worker_that_refuses_its_arguments(self):
        self.write("worker.cjs", self.read("worker.cjs").replace(
            "\n});", '\n}, () => { throw new Error("no"); });'))
        self.write("fuzzd.toml", COUNTED.replace('cjs", "tidy.cjs"]\nreads',
                                                 'cjs", "tidy.cjs", "{request}", "--odd"]\nreads'))
        self.assertIn("refuses its arguments", self.warnings())

    def test_a_worker_that_ends_when_it_is_asked(self):
        self.write("worker.cjs", self.read("worker.cjs") + """
process.stdin.on("data", (bytes) => String(bytes).startsWith("cover") && process.exit(3));""")
        self.assertIn("some coverage of tidy was not read: the worker ended", self.warnings())

    def test_a_file_that_cannot_be_read_hides_no_other(self):
        self.write("first.cjs", "exports.f = () => 1;\n//# sourceMappingURL=first.cjs.map\n")
        self.write("first.cjs.map", "{")
        self.write("worker.cjs", self.read("worker.cjs").replace(
            "const { format }", "const { f } = require(process.argv[4]);\nconst { format }")
            .replace("  try {", "  f();\n  try {"))
        self.write("fuzzd.toml",
                   COUNTED.replace('"tidy.cjs"]\nreads', '"tidy.cjs", "first.cjs"]\nreads'))
        self.assertRegex(self.warnings(), "no reach and no suspects: first.cjs: .*JSON")
        self.assertEqual(self.findings()[0]["suspects"][0]["function"], "printComment")

    def test_two_files_of_one_name_stay_two(self):
        self.write("bin/tidy.cjs", 'const all = require("../tidy.cjs");\n'
                                   "exports.format = (text) => all.format(text);\n")
        self.write("fuzzd.toml", COUNTED.replace('"tidy.cjs"]\nreads', '"bin/tidy.cjs"]\nreads')
                   .replace('["node", "tidy.cjs"]', '["node", "bin/main.cjs", "tidy.cjs"]'))
        self.write("bin/main.cjs", 'process.stdout.write(require(process.argv[2]).format('
                                   'require("fs").readFileSync(0, "utf8")));\n')
        self.warnings()
        names = [one["file"] for one in self.json("reach")["files"]]
        self.assertEqual(len([name for name in names if name.endswith("tidy.cjs")]), 2, names)

    def test_guided_ends_when_no_file_is_a_seed(self):
        self.write("tidy.cjs", TIDY.replace("function format(text) {",
                                            'function format(text) {'
                                            ' if (/else/.test(text)) throw 1;'))
        done = self.execute("fuzzctl", "run", "--lane=guided", "--for=10m")
        self.assertIn(done.returncode, (1, 2), done.stderr)


class Suspects(Counted):
    def test_the_first_is_the_faulty_line_wherever_a_finding_is_shown(self):
        install_tidy(self, LOSE_AFTER_ELSE)
        self.sweep()
        [finding] = self.findings()
        line = line_of(TIDY, "// FAULT")
        first = finding["suspects"][0]
        self.assertEqual([first[key] for key in ("file", "line", "column", "function")],
                         ["tidy.cjs", line, LOSE_AFTER_ELSE.index("return") + 3, "printComment"])
        self.assertEqual(self.json("repro", finding["id"], status=1)["finding"]["suspects"],
                         finding["suspects"])
        for command, status in ("findings", 0), ("repro", 1), ("report", 0):
            text = self.fuzzctl(command, finding["id"], status=status).stdout
            self.assertIn(f"1. tidy.cjs:{line}:{first['column']} in printComment\n", text)
            self.assertIn(f"   {line} |   {LOSE_AFTER_ELSE}\n      |{' ' * first['column']}^\n",
                          text)

    def test_they_move_with_the_source(self):
        install_tidy(self, LOSE_AFTER_ELSE)
        self.sweep()
        install_tidy(self, "\n\n" + LOSE_AFTER_ELSE)
        [finding] = self.findings()
        self.assertIn("These are places of pin",
                      self.fuzzctl("repro", finding["id"], status=1).stdout)
        self.sweep()
        self.assertEqual(self.findings()[0]["suspects"][0]["line"],
                         finding["suspects"][0]["line"] + 2)

    def test_a_source_map_leads_to_the_source(self):
        source = TIDY.replace("// FAULT", f"/* é */ {LOSE_AFTER_ELSE}")
        self.write("lib/tidy.cts", "interface Spare {\n  a: 1;\n}\n" + source)
        self.execute("node", ROOT / "node_modules/typescript/bin/tsc", "--noCheck", "--sourceMap",
                     "--target", "es2022",  "--outDir", ".", "lib/tidy.cts")
        self.assertIn("sourceMappingURL", self.read("tidy.cjs"))
        self.sweep()
        first = self.findings()[0]["suspects"][0]
        self.assertEqual((first["file"], first["line"]), ("lib/tidy.cts", line_of(source, "é") + 3))
        self.assertTrue(first["source"].encode()[first["mark"]:].startswith(b'return " "'), first)

    def test_a_crash_starts_with_its_stack(self):
        install_tidy(self, 'if (before === "else") return comment.no.such;')
        self.sweep()
        [finding] = self.findings()
        self.assertEqual([one["function"] for one in finding["suspects"][:2]],
                         ["printComment", "format"])

    def test_for_a_regression_what_changed_comes_first(self):
        # The change only lets an old fault happen, and passing inputs run it too.
        old = TIDY.replace("// FAULT", LOSE_AFTER_ELSE.replace('"else"', '"ELSE"'))
        self.write("old/tidy.cjs", old)
        new = old.replace("before = token;", "before = token.toUpperCase();")
        self.write("tidy.cjs", new)
        self.sweep("--against", "old/tidy.cjs")
        [finding] = self.findings("--oracle", "comment-lost")
        first, second = finding["suspects"][:2]
        self.assertEqual((first["line"], first["changed"]), (line_of(new, "toUpperCase"), True))
        self.assertFalse(second["changed"])

    def test_so_it_does_against_the_pin_before(self):
        self.sweep(status=0)
        install_tidy(self, LOSE_AFTER_ELSE)
        self.sweep()
        self.assertTrue(self.findings()[0]["suspects"][0]["changed"])

    def test_findings_that_one_branch_decides_are_one(self):
        install_tidy(self, 'if (["else", "return"].includes(before)) return " ";')
        self.sweep()
        [finding] = self.findings()
        [member] = finding["merged"]
        self.fuzzctl("split", member)
        self.sweep(lane="runs")
        self.assertCountEqual(ids(self.findings()), [finding["id"], member])
        self.assertEqual(self.finding(member)["related"][0], finding["id"])
        # Nor when both are fixed, and come back.
        faulty = self.read("tidy.cjs")
        install_tidy(self)
        self.sweep(status=0)
        self.write("tidy.cjs", faulty + "\n")
        self.sweep()
        self.assertCountEqual(ids(self.findings()), [finding["id"], member])

    def test_two_bugs_behind_one_branch_are_only_related(self):
        # Which comments are lost is decided without a branch, and others take the same way.
        install_tidy(self, 'if (/^(else|return|if)$/.test(before)) '
                           'return { else: " ", return: " ", if: comment }[before];')
        self.sweep()
        one, other = self.findings()
        self.assertEqual(one["suspects"][0], other["suspects"][0])
        self.assertEqual((one["merged"], one["related"][0]), ([], other["id"]))

    def test_two_bugs_that_end_in_one_error_are_not_one(self):
        install_tidy(self, 'if (["else", "return"].includes(before)) throw new Error("lost");')
        self.write("fuzzd.toml", COUNTED + "vague_errors = '(lost)'\n")
        self.sweep()
        self.assertEqual([one["merged"] for one in self.findings()], [[], []])


class Guided(Counted):
    def keeps(self, *tokens):
        return lambda: all(any(token in text for text in self.kept()) for token in tokens)

    def test_it_keeps_small_programs_which_become_seeds_of_every_pin(self):
        self.guide_until(self.keeps("sizeof", "?", "["))
        kept = self.kept()
        self.assertLess(max(map(len, kept)), 120, kept)
        self.assertEqual(self.lines_run()[line_of(TIDY, 'case "sizeof"')], 1)

        install_tidy(self, 'if (before === "sizeof") return " ";')

        def has_probed_kept():
            return any(re.match(r"kept/\w+\.c~\w+\[block", label) for label in self.labels())

        self.execute("fuzzctl", "run", "--lane=gaps", "src")
        self.assertFalse(has_probed_kept())
        self.guide_until(has_probed_kept, "--lane=gaps")
        files = self.sweep("--for", "4s", lane="guided")["files"]
        self.assertEqual(files["total"], 1)
        self.assertLessEqual(files["reached"], 1)
        self.assertEqual(self.kept()[:len(kept)], kept)

    def test_a_label_gives_the_probe_again_with_or_without_the_state(self):
        install_tidy(self, 'if (before === ";") return " ";')
        self.sweep("--for", "4s", "--seed", "5", lane="guided")
        labels = [label for label in self.labels() if label.startswith("a.c~")][:5]
        self.assertTrue(labels)
        inputs = [self.fuzzctl("repro", label, "--input").stdout for label in labels]
        self.forget_state()
        self.sweep(lane="corpus", status=0)
        self.assertEqual([self.fuzzctl("repro", label, "--input").stdout for label in labels],
                         inputs)

    def test_with_a_reference_what_runs_changed_code_is_kept_though_it_is_not_new(self):
        self.write("src/b.c", "int a;\nint b = sizeof(a);\n" + "int c = 1 + 2 + 3 + 4;\n" * 9)
        self.write("old/tidy.cjs", TIDY.replace('return "size"', 'return "measure"'))
        self.guide_until(self.keeps("sizeof"), "--against", "old/tidy.cjs", "--lane", "corpus")
        self.assertIn("int b = sizeof(a);", self.kept()[0])
        self.assertLessEqual(len(self.kept()[0]), 60)


class OnWorkers(Fleet):
    def test_workers_report_reach_and_programs_to_keep(self):
        self.write("fuzzd.toml", COUNTED)
        install_tidy(self, LOSE_AFTER_ELSE)
        self.broker.start()
        self.worker()
        run = self.coordinator("--lane", "guided", "--lane", "gaps", "--for", "1h")
        self.wait(lambda: (self.status().get("reach") or {}).get("kept"), "one is kept", run)
        suspects = self.wait(lambda: [one["suspects"][0]["function"] for one in
                                      self.findings("--oracle", "comment-lost") if one["suspects"]],
                             "a finding has suspects", run)
        self.assertIn("printComment", suspects)


if __name__ == "__main__":
    unittest.main()
