"""Data cases in TOML, and the gates on where fixtures come from and why they change."""

import hashlib
import os
import unittest

from conforming import (FORMATTED, NEGATED, OTHER, WIDE, Conforming, as_saved_on_windows, example,
                        messages, statuses)

CASE = "cases/one.case.toml"


class Goldens(Conforming):
    def complain(self, *lines):
        """Makes the target print these to standard error."""
        echoes = "".join(f"echo '{line}' >&2\n" for line in lines)
        self.script("planted", f"#!/bin/sh\n{echoes}exec planted\n")

    def test_a_case_is_named_by_its_file_its_folder_or_its_id(self):
        self.golden()
        self.golden(name="two", fields='id = "chosen"\ndescription = "A function"')
        self.write("cases/folder/case.toml", as_saved_on_windows(
            'input = "../one.c"\n[golden]\noutput = "../one.golden"\n'))
        self.write("cases/Cargo.toml", '[package]\nname = "other"\n')
        report = self.passes()
        self.assertEqual(statuses(report), {"one": "pass", "chosen": "pass", "folder": "pass"})
        self.assertEqual({case["form"] for case in report["cases"]}, {"data"})

    def test_the_output_must_be_the_golden_byte_for_byte(self):
        self.golden(OTHER)
        self.assertIn("+  return 1;", self.fails("golden")["failures"][0]["diff"])
        for text in (FORMATTED.rstrip(), FORMATTED.replace("\n", "\r\n")):
            self.golden(text)
            self.fails("golden")

    def test_options_and_arguments_reach_the_target(self):
        for fields in ("options = { indent = 4 }", 'args = ["--indent=4"]'):
            with self.subTest(fields):
                self.golden(WIDE, fields=fields)
                self.passes()
                self.golden(fields=fields)
                self.fails("golden")
        self.golden(fields='options = { colour = "red" }')
        self.assertIn("colour", messages(self.failing_case()))

    def test_status(self):
        rejected = '[golden]\ndiagnostics = ["<stdin>: a bracket is not closed"]\n'
        self.data_case(rejected + "status = 1", source="int f( {\n")
        self.passes()
        self.data_case(rejected, source="int f( {\n")
        self.fails("status")
        self.golden(more="status = 1")
        self.fails("status")

    def test_diagnostics_are_the_lines_of_standard_error_in_order(self):
        self.complain("W012", "W013")
        self.golden(more='diagnostics = ["W012", "W013"]')
        self.passes()
        for more in ("", 'diagnostics = ["W012"]', 'diagnostics = ["W013", "W012"]',
                     'diagnostics = ["W012", "W013", "W013"]'):
            with self.subTest(more):
                self.golden(more=more)
                self.fails("diagnostics")

    def test_a_pattern_picks_the_diagnostics(self):
        self.complain("a.c:1: warning[W012]: too long", "1 warning")
        self.golden(more='diagnostics = ["W012"]')
        self.fails("diagnostics")
        self.suite(r"diagnostic_pattern = 'warning\[(\w+)\]'")
        self.passes()

    def test_each_fault_is_placed_and_the_rest_still_run(self):
        self.golden(name="good")
        for fields, more, place in (("colour = 1", "", "colour"), ("", "stauts = 0", "stauts"),
                                    ("", "[goldn]", "goldn"), ("", 'status = "0"', "status"),
                                    ('args = "-v"', "", "args"), ("id = one", "", "id =")):
            with self.subTest(place):
                self.golden(fields=fields, more=more)
                self.assert_malformed(CASE, place)

    def test_a_case_needs_a_table_and_an_input_that_exists(self):
        self.golden(name="good")
        self.data_case("")
        self.assert_malformed(CASE)
        self.write(CASE, "[golden]\nstatus = 0\n")
        self.assertIn("input", messages(self.assert_malformed(CASE)))
        self.write(CASE, 'input = "absent.c"\n[golden]\nstatus = 0\n')
        self.assertIn("absent.c", messages(self.assert_malformed(CASE)))


class Readers(Conforming):
    def setUp(self):
        super().setUp()
        self.suite(self.tool("tokens", "exec planted --dump"))

    def test_the_reader_must_see_the_same_in_the_output_as_in_the_input(self):
        self.data_case('[reader]\ntool = "tokens"', source=NEGATED)
        self.passes()
        self.build("drop-not")
        self.fails("reader")

    def test_or_else_what_a_file_holds(self):
        self.data_case('[reader]\ntool = "tokens"\nexpected = "one.tokens"', source="int  a;\n")
        self.write("cases/one.tokens", "(file int a ;)\n")
        self.passes()
        self.write("cases/one.tokens", "(file int b ;)\n")
        self.fails("reader")

    def test_a_reader_that_fails_on_both_does_not_agree(self):
        self.suite(self.tool("tokens", "exit 1"))
        self.data_case('[reader]\ntool = "tokens"')
        self.fails("reader")

    def test_a_reader_that_is_no_tool_fails(self):
        self.data_case('[reader]\ntool = "nameless"')
        self.assertIn("nameless", messages(self.failing_case()))


class Metrics(Conforming):
    """The output has 3 lines and 24 bytes. The reference has 5 and 30."""

    MEASURE = """wc -lc | { read l b; echo "{\\"lines\\": $l, \\"bytes\\": $b}"; }"""

    def setUp(self):
        super().setUp()
        self.suite('deviations = "deviations.toml"\n' + self.tool("measure", self.MEASURE))
        self.write("deviations.toml", "")
        self.write("cases/reference.c", "int f()\n{\n\n      return 1;\n}\n ")

    def tolerate(self, tolerances):
        self.data_case(f'[metrics]\ntool = "measure"\nreference = "reference.c"\n{tolerances}')

    def deviate(self, value=3, case="one", metric="lines"):
        self.write("deviations.toml", f'# Ledger\n\n[[deviation]]\ncase = "{case}"\n'
                   f'metric = "{metric}"\nvalue = {value}\nreason = "We hug braces."\n')

    def test_an_absolute_tolerance(self):
        self.tolerate("absolute = { lines = 2 }")
        self.passes()
        self.tolerate("absolute = { lines = 1 }")
        self.assertIn("lines", messages(self.fails("metrics")))

    def test_a_relative_tolerance_is_a_share_of_the_reference(self):
        self.tolerate("relative = { bytes = 0.21 }")
        self.passes()
        self.tolerate("relative = { bytes = 0.19 }")
        self.assertIn("bytes", messages(self.fails("metrics")))

    def test_a_metric_that_the_tool_does_not_print_fails(self):
        self.tolerate("absolute = { words = 100 }")
        self.assertIn("words", messages(self.fails("metrics")))
        self.tool("measure", "echo many")
        self.fails("metrics")

    def test_a_deviation_moves_the_tolerance_to_its_value(self):
        self.tolerate("absolute = { lines = 1 }")
        for value in (3, 2):
            self.deviate(value)
            self.passes()
        self.deviate(1)
        self.fails("metrics")

    def test_a_deviation_that_is_no_longer_needed(self):
        self.tolerate("absolute = { lines = 2 }")
        self.deviate()
        self.assertIn("remove the deviation at deviations.toml:", messages(self.fails("metrics")))

    def test_a_deviation_for_an_unknown_case_or_metric(self):
        self.tolerate("absolute = { lines = 2 }")
        self.deviate(case="gone")
        self.gate_fails("deviations", "gone")
        self.deviate(metric="words")
        self.gate_fails("deviations", "words")


class Manual(Conforming):
    RECORD = '[manual]\nby = "the release manager"\ndate = 2026-03-01\nnotes = "Looked at it."\n'

    def test_the_result_decides_and_no_input_is_needed(self):
        self.write(CASE, self.RECORD + 'result = "pass"\n')
        self.passes()
        self.write(CASE, self.RECORD + 'result = "fail"\n')
        self.fails("manual")
        self.write(CASE, self.RECORD + 'result = "maybe"\n')
        self.fails("malformed")

    def test_the_record_lapses_when_the_output_changes(self):
        digest = hashlib.sha256(FORMATTED.encode()).hexdigest()
        self.data_case(f'{self.RECORD}result = "pass"\noutput_sha256 = "{digest}"')
        self.passes()
        self.build(flags=["--indent=4"])
        self.fails("manual")


class Origins(Conforming):
    INDEX = "cases/origins.toml"

    def setUp(self):
        super().setUp()
        self.suite(f'origins = "{self.INDEX}"')
        self.pair("imported/deep/one")
        self.index()

    def index(self, *paths):
        self.write(self.INDEX, "".join(
            f'[[fixture]]\npath = "{path}"\norigin = "Upstream 2.1"\nlicence = "MIT"\n\n'
            for path in ("imported/", *paths)))

    def assert_needs_entries(self, *names):
        self.index(*names)
        self.passes("--check")
        for name in names:
            with self.subTest(name):
                self.index(*(other for other in names if other != name))
                self.assertIn(name, str(self.gate_fails("origins", "", "--check")))

    def test_a_folder_covers_what_is_below_it_and_pages_need_no_entry(self):
        self.page(example())
        self.passes()
        self.pair("imported-too/one")
        self.assertIn("imported-too", str(self.gate_fails("origins", "")))

    def test_both_files_of_a_pair(self):
        self.pair("own")
        self.assert_needs_entries("own.dirty.c", "own.formatted.c")

    def test_each_file_of_a_data_case(self):
        self.golden(name="own")
        self.assert_needs_entries("own.case.toml", "own.c", "own.golden")

    def test_a_parser_fixture(self):
        self.write("cases/own.yaml", "id: own\ninput: a\nast: []\n")
        self.assert_needs_entries("own.yaml")

    def test_an_entry_whose_path_does_not_exist(self):
        self.index("gone.c")
        self.assert_at(self.gate_fails("origins", "gone.c"), self.INDEX, "[[fixture]]", "gone.c")

    def test_an_entry_with_no_licence(self):
        self.write(self.INDEX, self.read(self.INDEX).replace('licence = "MIT"\n', ""))
        self.assertRegex(self.fuzzctl("conform", status=1).stdout, r"origins\.toml:1\b.*licence")


class Reasons(Conforming):
    FILES = ("data.golden", "one.formatted.c")

    def setUp(self):
        super().setUp()
        self.env = {name: value for name, value in self.env.items() if not name.startswith("GIT_")}
        self.env.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_SYSTEM=os.devnull)
        self.suite('reasons = "cases/reasons.toml"')
        self.pair()
        self.golden(name="data")
        self.explain()
        self.git("init")
        self.commit()
        self.git("tag", "base")

    def git(self, *args):
        done = self.execute("git", "-c", "user.name=Test", "-c", "user.email=test@example.org",
                            *args)
        self.assertEqual(done.returncode, 0, done.stderr)

    def commit(self):
        self.git("add", "cases")
        self.git("commit", "-m", "Change the cases")

    def explain(self, *files, reason="The indent is wider."):
        self.write("cases/reasons.toml", "".join(
            f'[[change]]\nfile = "{file}"\nreason = "{reason}"\n\n' for file in files))

    def reindent(self, width):
        self.build(flags=[f"--indent={width}"])
        self.passes("--bless")

    def test_each_changed_expectation_needs_a_reason(self):
        self.passes("--since", "base")
        self.reindent(4)
        for explained, other in (self.FILES, reversed(self.FILES)):
            self.explain(explained)
            self.assertIn(other, str(self.gate_fails("reasons", "", "--since", "base")))
        self.explain(*self.FILES)
        self.passes("--since", "base")

    def test_a_committed_change_counts_and_the_config_may_name_the_revision(self):
        self.reindent(4)
        self.commit()
        self.suite('reasons = "cases/reasons.toml"\nsince = "base"')
        self.gate_fails("reasons", "")
        self.gate_fails("reasons", "", "--check")
        self.passes("--since", "HEAD")

    def test_an_entry_that_was_already_there_does_not_count(self):
        self.reindent(4)
        self.explain(*self.FILES)
        self.commit()
        self.reindent(8)
        self.gate_fails("reasons", "", "--since", "HEAD")
        self.explain(*self.FILES, reason="It is wider still.")
        self.passes("--since", "HEAD")

    def test_new_expectations_and_changed_inputs_need_none(self):
        self.pair("new")
        self.write("cases/one.dirty.c", "int f(){return 1;}\n")
        self.passes("--since", "base")

    def test_an_unknown_revision_fails_the_gate(self):
        self.gate_fails("reasons", "no revision 'nosuch'", "--since", "nosuch")


if __name__ == "__main__":
    unittest.main()
