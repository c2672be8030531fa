"""Requirements, what links to them, and the tools of a suite."""

import unittest

from conforming import (DIRTY, FORMATTED, OTHER, Conforming, as_saved_on_windows, checks, example,
                        failing, messages, problems, requirement, statuses)

FILE = "cases/requirements.toml"
FIRST, SECOND = "REQ-CLI-001", "REQ-CLI-002"

EMPTY_TREE = """\
#!/bin/sh
echo '{"ast": {"children": [{"children": []}]},
       "diagnostics": [{"code": "E042", "level": "error"}]}'
"""
FIXTURE = "id: tree\ninput: a\nast: []\ndiagnostics: [{ code: E042, level: error }]\n"


def results(report):
    return {row["id"]: row["result"] for row in report["requirements"]}


class Promising(Conforming):
    """Starts with one requirement, and a page that shows it."""

    def setUp(self):
        super().setUp()
        self.write(FILE, requirement(1))
        self.page(example(f"req={FIRST}"))

    def promise(self, *more):
        self.write(FILE, requirement(1) + "".join(more))

    def junit(self, *tests, name="cases/junit.xml"):
        """Each test is a name, with any XML for its body after a space."""
        lines = ['<testcase classname="Cli" name="{}">{}</testcase>\n'.format(
            *test.partition(" ")[::2]) for test in tests]
        self.write(name, '<?xml version="1.0"?>\n<testsuites><testsuite name="all">\n'
                   f'{"".join(lines)}</testsuite></testsuites>\n')

    def both_fail(self, gate, mention, *args):
        """The gate fails under --check and in a run."""
        self.gate_fails(gate, mention, "--check", *args)
        return self.gate_fails(gate, mention, *args)


class Linking(Promising):
    def test_each_form_links_to_its_requirement(self):
        self.promise(*map(requirement, (2, 3, 4)), requirement(5, "planned"))
        self.pair("req_cli_002_braces")
        self.golden(name="data", fields='requirements = ["REQ-CLI-003", "REQ-CLI-001"]')
        self.junit("test_req_cli_004_names_the_file", "test_something_else <failure/>")
        report = self.passes()
        forms = {case["id"]: case["form"] for case in report["cases"]}
        self.assertEqual([(row["result"], sorted(forms[name] for name in row["cases"]))
                          for row in report["requirements"]],
                         [("pass", ["data", "page"]), ("pass", ["pair"]), ("pass", ["data"]),
                          ("pass", ["test"]), ("none", [])])
        self.assertEqual(len(forms), 4)
        self.assertLessEqual(dict(suite="main", id=FIRST, area="cli", level="must", status="active",
                                  statement="Promise 1 holds.", milestone="1.0").items(),
                             report["requirements"][0].items())
        self.assertRegex(self.fuzzctl("conform").stdout, "REQ-CLI-004.*pass")

    def test_a_parser_fixture_links_to_requirements_and_codes(self):
        self.remove("cases/page.md")
        self.script("planted", EMPTY_TREE)
        self.suite('codes = "codes.txt"')
        self.write("codes.txt", "E042\n")
        self.write("cases/tree.yaml", f"{FIXTURE}requirements: [{FIRST}]\n")
        self.assertEqual(results(self.passes()), {FIRST: "pass"})

    def test_a_name_has_the_area_or_the_middle_of_the_id(self):
        self.promise(*(requirement(number, area="layout", middle="FMT") for number in (7, 8)))
        self.junit("test_req_layout_007_breaks", "test_req_fmt_008_joins")
        self.assertEqual(set(results(self.passes()).values()), {"pass"})

    def test_a_test_passes_fails_or_is_skipped_as_junit_says(self):
        self.promise(requirement(2))
        self.junit("req_cli_002_a", 'req_cli_002_b <failure message="1 is not 2"/>',
                   "req_cli_002_c <error/>", "req_cli_002_d <skipped/>")
        report = self.conform(status=1)
        self.assertEqual([case["status"] for case in report["cases"] if case["form"] == "test"],
                         ["pass", "fail", "fail", "skip"])
        self.assertIn("1 is not 2", messages(failing(report)[0]))
        self.assertEqual(results(report), {FIRST: "pass", SECOND: "fail"})

    def test_a_suite_of_tests_alone_needs_no_target(self):
        self.write("promises.toml", as_saved_on_windows(requirement(1)))
        self.junit("test_req_cli_001_works", name="results/deep/unit.xml")
        self.write("fuzzd.toml",
                   '[suite.own]\nrequirements = "promises.toml"\ntests = ["results"]\n')
        self.assertEqual(results(self.passes()), {FIRST: "pass"})
        self.remove("fuzzd.toml")
        report = self.passes("--requirements", "promises.toml", "--tests", "results/deep/unit.xml")
        self.assertEqual(results(report), {FIRST: "pass"})

    def test_a_filter_matches_requirements(self):
        self.pair(formatted=OTHER)
        self.assertEqual(self.passes("--filter", FIRST)["passed"], 1)

    def test_malformed_junit_is_placed_and_the_rest_still_run(self):
        self.junit("req_cli_001_a", "req_cli_001_b <failure>")
        self.assert_malformed("cases/junit.xml", "<failure>", "</testsuites>")

    def test_a_malformed_requirement_is_placed_and_the_rest_still_run(self):
        self.pair()
        for old, new, mention in (('level = "must"\n', "", "level"), ("active", "done", "done"),
                                  ("-002", "-TWO", "REQ-CLI-TWO"), ('"must"', "must", ""),
                                  ("milestone", "mile_stone", "mile_stone")):
            with self.subTest(new):
                self.promise(requirement(2).replace(old, new))
                case = self.assert_malformed(FILE, "[[req]]", "status")
                self.assertIn(mention, messages(case))


class Gates(Promising):
    def test_two_requirements_with_one_id(self):
        self.passes("--check")
        self.promise(requirement(1))
        self.assert_at(self.both_fail("requirements", FIRST), FILE, "[[req]]", "status")

    def test_two_cases_with_one_id(self):
        self.golden(name="alpha", fields='id = "same"')
        self.golden(name="beta")
        self.passes("--check")
        self.golden(name="beta", fields='id = "same"')
        report = self.conform("--check", status=1)
        self.assertIn("same", str(failing(report) + problems(report)))

    def test_an_unknown_id_in_a_case(self):
        self.golden(fields='requirements = ["REQ-CLI-009"]')
        self.assert_at(self.both_fail("requirements", "REQ-CLI-009"), "cases/one.case.toml")

    def test_an_unknown_id_in_a_directive(self):
        self.page(example(f"req={FIRST}"), example("req=REQ-CLI-009"))
        found = problems(self.conform("--check", status=1))
        self.assertIn("requirements", {problem["gate"] for problem in found})
        self.assert_at(found[0], "cases/page.md", "REQ-CLI-009")

    def test_an_unknown_id_in_a_name(self):
        self.junit("test_req_cli_009_typo")
        self.assert_at(self.both_fail("requirements", "009"), "cases/junit.xml")
        self.remove("cases/junit.xml")
        self.pair("req_cli_009_typo")
        self.both_fail("requirements", "009")

    def test_an_unknown_id_in_the_docs(self):
        self.suite('docs = ["docs"]')
        self.write("docs/deep/guide.md", f"# Guide\n\nSee {FIRST}, on UTF-8 and SHA-256.\n")
        self.passes("--check")
        self.write("docs/deep/guide.md", f"# Guide\n\nSee {FIRST}\nand `REQ-CLI-009`.\n")
        self.assert_at(self.both_fail("docs", "REQ-CLI-009"), "docs/deep/guide.md", "009")

    def test_an_unknown_id_in_the_prose_of_a_page(self):
        self.page(example(f"req={FIRST}"), "See REQ-CLI-009.\n")
        self.assert_at(self.both_fail("docs", "REQ-CLI-009"), "cases/page.md", "009")

    def test_a_case_of_a_retired_requirement(self):
        self.promise(requirement(2, "retired"))
        self.passes()
        self.pair("req_cli_002_old")
        self.both_fail("requirements", SECOND)

    def test_an_active_requirement_with_no_case(self):
        self.promise(requirement(2, "planned"))
        self.passes()
        self.promise(requirement(2))
        self.assert_at(self.both_fail("requirements", SECOND), FILE, "[[req]]", SECOND)
        self.passes("--filter", "page")
        self.passes("cases/page.md")

    def test_an_active_requirement_with_no_passing_case(self):
        self.promise(requirement(2))
        self.junit("test_req_cli_002_later <skipped/>")
        self.passes("--check")
        self.gate_fails("requirements", SECOND)
        self.passes("--filter", "REQ-CLI")

    def test_a_known_fault_does_not_count_as_passing(self):
        self.suite('expected_failures = "faults.txt"')
        self.write("faults.txt", "P7\n")
        fault = example(f"id=P7 expect=fail req={FIRST}", after=OTHER)
        self.page(fault, example(f"req={FIRST}"))
        self.passes()
        self.page(fault, example())
        self.gate_fails("requirements", FIRST)

    def test_a_closed_milestone_with_a_planned_requirement(self):
        self.promise(requirement(2, "planned", "2.0"))
        self.passes("--close", "1.0")
        self.both_fail("milestones", SECOND, "--close", "2.0")
        self.suite('closed = ["1.0", "2.0"]')
        self.assert_at(self.both_fail("milestones", SECOND), FILE, "[[req]]", "planned")

    def test_a_closed_milestone_that_no_requirement_has(self):
        self.both_fail("milestones", "1.O", "--close", "1.O")


class Codes(Promising):
    def setUp(self):
        super().setUp()
        self.suite('codes = "codes.txt"')
        self.write("codes.txt", "# Codes\nE042 A name is missing.\n")
        self.junit("diag_e042_names_the_line")

    def test_a_code_needs_a_case(self):
        self.passes()
        self.write("codes.txt", "E042\nW012\n")
        self.assert_at(self.both_fail("codes", "W012"), "codes.txt", "W012")
        self.passes("--filter", "page")
        self.golden(more='diagnostics = ["W012"]')
        self.passes("--check")

    def test_a_code_that_is_listed_twice(self):
        self.write("codes.txt", "E042\nE042 Again.\n")
        self.assert_at(self.both_fail("codes", "E042"), "codes.txt", "Again")

    def test_a_test_of_an_unknown_code(self):
        self.junit("diag_e042_names_the_line", "diag_e043_typo")
        self.assert_at(self.both_fail("codes", "043"), "cases/junit.xml")


class Tools(Conforming):
    def test_an_invariant_runs_on_the_output_of_every_form(self):
        self.pair()
        self.page(example())
        self.golden(name="data")
        self.suite('invariants = ["tidy"]\n' + self.tool("tidy", "! grep -q 'return  '"))
        self.assertEqual(self.passes()["passed"], 3)
        self.suite('invariants = ["flat"]\n' + self.tool("flat", "! grep -q '^ '"))
        cases = self.conform(status=1)["cases"]
        self.assertEqual([checks(case) for case in cases], [{"invariant"}] * 3)
        self.assertIn("flat", messages(cases[0]))

    def test_an_invariant_runs_on_the_output_of_a_parser(self):
        self.script("planted", EMPTY_TREE)
        self.write("cases/tree.yaml", FIXTURE)
        self.suite('invariants = ["look"]\n' + self.tool("look", "grep -q E042"))
        self.passes()
        self.suite('invariants = ["look"]\n' + self.tool("look", "grep -q E043"))
        self.fails("invariant")

    def test_a_tool_gets_both_texts_in_the_folder_of_the_config(self):
        self.pair()
        self.suite('invariants = ["copy"]\n' + self.tool("copy", 'cat "$1" "$2" - > seen'))
        self.passes()
        self.assertEqual(self.read("seen"), DIRTY + FORMATTED + FORMATTED)

    def test_a_tool_that_hangs_fails_its_case(self):
        self.pair()
        self.suite('invariants = ["stuck"]\n' +
                   self.tool("stuck", "exec sleep 1000", 'timeout = "0.1s"'))
        self.assertIn("stuck", messages(self.fails("invariant")))

    def test_an_invariant_that_is_no_tool_is_refused(self):
        self.pair()
        self.suite('invariants = ["nameless"]')
        self.refuses("nameless", "conform")


class MissingTools(Conforming):
    TOOL = '[suite.main.tool.judge]\ncommand = ["fuzzd-test-absent"]\n'

    def setUp(self):
        super().setUp()
        self.suite(self.TOOL + "optional = true")
        self.page(example("id=P1 verifier=judge"))
        self.pair()

    def test_a_required_tool_fails_its_case(self):
        self.suite(self.TOOL)
        self.assertIn("fuzzd-test-absent", messages(self.failing_case()))

    def test_an_optional_tool_skips_its_case_except_in_ci(self):
        report = self.passes()
        self.assertEqual(statuses(report), {"one": "pass", "page.md#rules:P1": "skip"})
        self.assertEqual(report["skipped"], 1)
        self.assertRegex("".join(case["skip_reason"] or "" for case in report["cases"]),
                         "judge|fuzzd-test-absent")
        self.env["CI"] = "true"
        self.assertEqual(self.failing_case()["decisions"], ["P1"])

    def test_an_optional_tool_that_is_installed_counts(self):
        self.suite(self.tool("judge", "exit 1", "optional = true"))
        self.fails("meaning")

    def test_a_skip_does_not_hide_a_failure(self):
        self.page(example("verifier=judge", after=OTHER))
        self.fails("bytes")

    def test_skipping_every_case_is_an_error(self):
        self.refuses("skip", "conform", "cases/page.md")

    def test_a_requirement_whose_cases_were_all_skipped_is_a_warning(self):
        self.write(FILE, requirement(1))
        self.page(example(f"req={FIRST} verifier=judge"))
        self.warns(FIRST)
        self.assertEqual(results(self.passes()), {FIRST: "skip"})


if __name__ == "__main__":
    unittest.main()
