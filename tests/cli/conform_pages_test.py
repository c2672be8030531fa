"""Markdown pages as tests, with the registry of known faults and the gate on decisions."""

import re
import textwrap
import unittest

from conforming import (BOM, DIRTY, FORMATTED, NEGATED, NOT_NEGATED, OTHER, WIDE, Conforming,
                        as_saved_on_windows, checks, example, failing, fence, group, messages,
                        statuses)

PAGE = "cases/page.md"
BEFORE = fence("Before", DIRTY)
AFTER = fence("After", FORMATTED)


def indented(width):
    return f"int f() {{\n{' ' * width}return 1;\n}}\n"


class Cases(Conforming):
    def test_a_case_is_named_by_its_page_heading_and_decisions(self):
        self.page(example("id=P19,P20"), example("id=P19,P20"), "## Long calls\n", example("id=P3"))
        first, second, third = self.passes()["cases"]
        self.assertEqual([case["id"] for case in (first, second, third)],
                         ["page.md#rules:P19,P20", "page.md#rules:P19,P20:2",
                          "page.md#long-calls:P3"])
        self.assertEqual((first["form"], first["decisions"]), ("page", ["P19", "P20"]))
        self.assertEqual((first["heading"], third["heading"]), ("Rules", "Long calls"))
        self.assert_at(third, PAGE, "id=P3")

    def test_a_failure_names_the_page_the_heading_and_the_line(self):
        self.page(example("id=P1"), "## Returns\n", example("id=P2", after=OTHER))
        case = self.fails("bytes")
        self.assert_at(dict(case["failures"][0], file=case["file"]), PAGE, "[After]", "return 2")
        text = self.fuzzctl("conform", status=1).stdout
        self.assertIn(f"page.md:{case['failures'][0]['line']}", text)
        self.assertIn("Returns", text)

    def test_an_expectation_gets_the_checks_of_a_pair(self):
        for check, bug, before, after in (
                ("runs", "reject-all", DIRTY, FORMATTED),
                ("meaning", "drop-not", NEGATED, NOT_NEGATED),
                ("fixed-point", "settle-question", "int a = b /**/ ? 1:2;\n",
                 "int a = b ? /**/ 1 : 2;\n"),
                ("converges", "cycle-plus", "int a = b /**/ + c;\n", "int a = b + /**/ c;\n")):
            with self.subTest(check):
                self.build(bug)
                self.page(example(before=before, after=after))
                self.assertIn(check, checks(self.failing_case()))

    def test_unmarked_blocks_and_directives_inside_code_are_ignored(self):
        wrong = example(after=OTHER)
        self.page(wrong.partition("\n")[2], f"````md\n{wrong}````\n", f"~~~\n{wrong}~~~\n",
                  "Write `<!-- fmt -->` before a group.\n", example(), fence("After", OTHER))
        self.assertEqual(len(self.passes()["cases"]), 1)

    def test_a_directive_reaches_across_prose_but_not_across_a_heading(self):
        self.pair()
        self.page(example().replace("-->\n", "-->\n\nSome prose.\n\n- and a list\n"))
        self.assertEqual(self.passes()["passed"], 2)
        self.page(example().replace("-->\n", "-->\n\n## Next\n"))
        self.assert_malformed(PAGE, "<!-- fmt", "## Next")

    def test_markers_and_headings_inside_a_fence_are_code(self):
        comment = "/*\n:::\n# Heading\n```\n*/"
        self.page(group("", fence("Before", comment + "  int a;\n", "````"),
                        fence("After", comment + " int a;\n", "````")))
        self.passes()

    def test_an_option_may_have_any_value_if_its_arguments_take_one(self):
        self.page(example("indent=4", after=WIDE), example("indent=3", after=indented(3)),
                  example("imports=sorted"))
        self.assertEqual(self.passes()["passed"], 3)
        self.page(example("indent=4"))
        self.assertIn("bytes", checks(self.failing_case()))

    def test_unknown_keys_and_values_fail_their_case_alone(self):
        for keys, mention in (("colour=red", "colour"), ("fixpoint", "fixpoint"),
                              ("imports=shuffled", "shuffled"), ("expect=pass", "expect")):
            with self.subTest(keys):
                self.page(example("id=P1"), example(keys))
                case = self.failing_case()
                self.assertIn(mention, messages(case))
                self.assert_at(case, PAGE, keys)

    def test_a_title_lays_its_options_over_those_of_the_case(self):
        fences = [BEFORE, fence("After", WIDE), fence("indent=8", indented(8)),
                  fence("imports=sorted", WIDE), fence("imports=sorted,indent=1", indented(1))]
        self.page(group("indent=4", *fences))
        self.assertEqual(self.passes()["passed"], 1)
        self.page(group("indent=4", *fences, fence("indent=6", OTHER)))
        case = self.failing_case()
        for failure in case["failures"]:
            self.assert_at(dict(failure, file=case["file"]), PAGE, "[indent=6]", "return 2")

    def test_a_title_with_an_unknown_option_fails(self):
        self.page(group("", BEFORE, AFTER, fence("colour=red", FORMATTED)))
        self.assertIn("colour", messages(self.failing_case()))

    def test_variants_needs_a_fence_for_its_option(self):
        self.page(group("variants=indent", BEFORE, AFTER, fence("indent=4", WIDE)))
        self.passes()
        self.page(group("variants=indent", BEFORE, AFTER))
        self.assertIn("indent", messages(self.failing_case()))

    def test_an_unchanged_input_needs_the_mark(self):
        self.page(example(before=FORMATTED))
        self.assertIn("fixedpoint", messages(self.fails("unchanged")))
        self.page(example("fixedpoint", before=FORMATTED))
        self.passes()

    def test_the_mark_needs_an_unchanged_input(self):
        self.page(example("fixedpoint"))
        self.assertIn("fixedpoint", messages(self.failing_case()))

    def test_a_fixed_point_needs_only_one_fence(self):
        self.page(group("fixedpoint", fence("Before", FORMATTED)))
        self.passes()
        self.page(group("fixedpoint", BEFORE))
        self.assertIn("bytes", checks(self.failing_case()))

    def test_a_verifier_judges_the_meaning_in_place_of_the_tree(self):
        self.build("drop-not")
        self.page(example("", NEGATED, NOT_NEGATED))
        self.fails("meaning")
        self.page(example("verifier=judge", NEGATED, NOT_NEGATED))
        self.assertIn("judge", messages(self.failing_case()))
        self.suite(self.tool("judge", 'grep -q ! "$1" && ! grep -q ! "$2" && cmp -s - "$2"'))
        self.passes()
        self.suite(self.tool("judge", "exit 1"))
        self.fails("meaning")


class AsSaved(Conforming):
    STYLES = {
        "byte-order mark": lambda text: BOM + text,
        "CRLF": lambda text: text.replace("\n", "\r\n"),
        "both": as_saved_on_windows,
        "longer fences": lambda text: text.replace("```", "`````"),
        "tildes": lambda text: text.replace("```", "~~~"),
        "longer closing fences": lambda text: text.replace("```\n", "````\n"),
        "trailing spaces": lambda text: re.sub(r"(?m)^(```|:::|<!--|#).*", r"\g<0> \t ", text),
        "no last newline": str.rstrip,
    }

    def verdicts(self):
        return [(case["id"], case["line"], case["status"], case["failures"])
                for case in self.conform(status=1)["cases"]]

    def test_each_style_gives_the_result_of_the_clean_page(self):
        clean = "\n".join([example("id=P1"), "## Wrong {#wrong}\n", example("id=P2", after=OTHER)])
        self.write(PAGE, clean)
        expected = self.verdicts()
        self.assertEqual([verdict[2] for verdict in expected], ["pass", "fail"])
        for name, save in self.STYLES.items():
            with self.subTest(name):
                self.write(PAGE, save(clean))
                self.assertEqual(self.verdicts(), expected)

    def test_no_blank_lines_are_needed(self):
        self.page(example().replace("\n\n", "\n"))
        self.passes()

    def test_a_group_may_be_indented_in_a_list(self):
        self.page("- One\n", textwrap.indent(example("id=P1"), "  "),
                  "10. Two\n", textwrap.indent(example("id=P2"), "    "),
                  "11. Three\n", textwrap.indent(example("id=P3", after=OTHER), "    "))
        self.assertEqual(list(statuses(self.conform(status=1)).values()), ["pass", "pass", "fail"])


class Malformed(Conforming):
    def test_each_fault_is_placed_and_the_rest_still_run(self):
        self.pair()
        for name, text, last in (
                ("no group", "<!-- fmt id=P9 -->\n", "id=P9"),
                ("no fence", "<!-- fmt id=P9 -->\n::: code-group\n:::\n", ":::"),
                ("no expectation", group("id=P9", BEFORE), ":::"),
                ("open group", example("id=P9").removesuffix(":::\n"), "```"),
                ("open fence", example("id=P9").removesuffix("```\n\n:::\n"), "}"),
                ("two directives", "<!-- fmt id=P9 -->\n\n" + example("id=P1"), "id=P1")):
            with self.subTest(name):
                self.page("Prose.\n", text)
                self.assert_malformed(PAGE, "id=P9", last)

    def test_the_other_cases_of_the_page_still_run(self):
        self.page(example("id=P1"), group("id=P2", BEFORE), "## Next\n", example("id=P3"))
        self.assertEqual([case["status"] for case in self.conform(status=1)["cases"]],
                         ["pass", "fail", "pass"])


class KnownFaults(Conforming):
    def setUp(self):
        super().setUp()
        self.suite('expected_failures = "faults.txt"')
        self.write("faults.txt", "# Known faults\nP7 It miscounts.\n")
        self.page(example("id=P7 expect=fail", after=OTHER), example("id=P1"))

    def complaint(self):
        """The run fails on the known fault, as a case or through the registry's gate."""
        report = self.conform(status=1)
        found = failing(report) + [each for each in report["problems"]
                                   if each["gate"] == "registry"]
        self.assertTrue(found, report)
        self.assert_at(found[0], PAGE, "expect=fail")
        return str(found[0])

    def test_a_registered_case_passes_while_it_fails(self):
        fault, other = self.passes()["cases"]
        self.assertEqual((fault["status"], fault["expects_failure"], other["expects_failure"]),
                         ("pass", True, False))
        self.page(example("id=P7 expect=fail"))
        self.assertIn("expect=fail", messages(self.failing_case()))

    def test_the_registry_may_name_the_case_by_its_own_id(self):
        self.write("faults.txt", as_saved_on_windows("page.md#rules:P7\n"))
        self.passes()

    def test_a_case_that_is_not_registered(self):
        self.write("faults.txt", "# P7\n")
        self.assertIn("P7", self.complaint())
        self.suite()
        self.complaint()

    def test_a_line_with_no_such_case(self):
        for line in ("P8 Gone.", "P1 It passes."):
            self.write("faults.txt", f"P7\n{line}\n")
            self.assert_at(self.gate_fails("registry", line[:2]), "faults.txt", line)

    def test_a_known_fault_may_not_be_published(self):
        (self.dir / "cases/public").mkdir()
        self.suite('expected_failures = "faults.txt"\npublished = ["cases/public"]')
        self.passes()
        self.suite('expected_failures = "faults.txt"\npublished = ["cases"]')
        self.assertIn("published", self.complaint())


INVENTORY = """\
# Decisions

| id | Topic | verdict | user-visible |
|---|---|---|---|
| P1 | Braces | adopt | yes |
| P2 | Commas | diverge, for now | no |
| P3 | Tabs | reject | yes |

| id | Not an inventory |
|---|---|
| X1 | It has no verdict |
"""

DECISIONS = """\
published = ["cases/public"]
[suite.main.decisions]
inventory = "docs/decisions.md"
uncovered = "uncovered.txt"
"""

NEEDS_CASE = 'needs_case = ["adopt", "diverge"]\n'

INDENTS = group("variants=indent", BEFORE, fence("indent=4", WIDE), fence("indent=8", indented(8)))
IMPORTS = group("variants=imports", BEFORE, fence("imports=sorted", FORMATTED))


class Decisions(Conforming):
    def setUp(self):
        super().setUp()
        self.suite(DECISIONS + NEEDS_CASE)
        self.write("docs/decisions.md", INVENTORY)
        self.write("uncovered.txt", "# None\n")
        self.page("## Braces {#curly}\n", example("id=P1"), name="cases/public/guide.md")
        self.page("## Trailing commas\n", example("id=P2"))
        self.page(INDENTS, IMPORTS, name="cases/options.md")

    def test_a_covered_inventory_passes(self):
        self.passes()
        self.write("docs/decisions.md", as_saved_on_windows(INVENTORY))
        self.passes("--check")

    def test_a_decision_with_no_case_must_be_listed_as_uncovered(self):
        self.remove(PAGE)
        for args in ((), ("--check",)):
            self.assert_at(self.gate_fails("decisions", "P2", *args), "docs/decisions.md", "P2")
        self.write("uncovered.txt", "P2 Not written yet.\n")
        self.passes()

    def test_a_part_of_the_suite_is_not_held_to_the_gate(self):
        self.remove(PAGE, "cases/options.md")
        self.passes("--filter", "P1")
        self.passes("cases/public")

    def test_by_default_every_verdict_needs_a_case(self):
        self.suite(DECISIONS)
        self.gate_fails("decisions", "P3")

    def test_every_table_with_the_columns_counts(self):
        self.write("docs/decisions.md", INVENTORY + "\n| verdict | id |\n|-|-|\n| adopt | P4 |\n")
        self.assert_at(self.gate_fails("decisions", "P4"), "docs/decisions.md", "P4")

    def test_a_visible_decision_needs_a_published_case(self):
        (self.dir / "cases/public/guide.md").rename(self.dir / "cases/guide.md")
        self.gate_fails("decisions", "P1")

    def test_a_line_of_uncovered_that_is_covered_needless_or_unknown(self):
        for name in ("P2", "P3", "P9"):
            with self.subTest(name):
                self.write("uncovered.txt", f"# To do\n{name} Later.\n")
                self.assert_at(self.gate_fails("decisions", name), "uncovered.txt", name)

    def test_an_unknown_id_in_a_directive(self):
        self.page(example("id=P2,X1"))
        self.assert_at(self.gate_fails("decisions", "X1"), PAGE, "X1")

    def test_an_id_that_is_in_the_inventory_twice(self):
        self.write("docs/decisions.md", INVENTORY.replace("P3", "P2"))
        self.assert_at(self.gate_fails("decisions", "P2"), "docs/decisions.md", "Commas", "Tabs")

    def test_columns_may_have_other_names(self):
        self.write("docs/decisions.md", INVENTORY.replace(
            "id | Topic | verdict | user-visible", "key | Topic | outcome | seen"))
        self.suite(DECISIONS + NEEDS_CASE +
                   'id_column = "key"\nverdict_column = "outcome"\nvisible_column = "seen"')
        self.passes()
        (self.dir / "cases/public/guide.md").rename(self.dir / "cases/guide.md")
        self.gate_fails("decisions", "P1")

    def test_every_value_of_an_option_must_be_shown(self):
        self.page(group("variants=indent", BEFORE, fence("indent=4", WIDE)), IMPORTS,
                  example("indent=8", after=indented(8)), name="cases/options.md")
        self.assertIn("8", self.gate_fails("options", "indent")["message"])

    def test_the_options_that_must_be_shown_can_be_narrowed(self):
        self.page(INDENTS, name="cases/options.md")
        self.gate_fails("options", "sorted")
        self.suite(DECISIONS + NEEDS_CASE + 'options = ["indent"]')
        self.passes()

    def test_the_index_links_each_decision_to_its_headings(self):
        self.build("reject-all")
        rows = self.fuzzctl("conform", "--index").stdout.splitlines()
        links = {name: [re.findall(r"\]\((.*?)\)", row) for row in rows if name in row]
                 for name in ("P1", "P2", "P3", "X1")}
        self.assertEqual(links, {"P1": [["../cases/public/guide.md#curly"]],
                                 "P2": [["../cases/page.md#trailing-commas"]],
                                 "P3": [[]], "X1": []})


if __name__ == "__main__":
    unittest.main()
