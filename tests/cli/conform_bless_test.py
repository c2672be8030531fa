"""Rewriting expectations with --bless."""

import signal
import stat
import textwrap
import unittest

from conforming import (DIRTY, FORMATTED, NEGATED, OTHER, WIDE, Conforming, as_saved_on_windows,
                        checks, example, failing, fence, group)

PAGE = "cases/page.md"


class Blessing(Conforming):
    def files(self):
        return {path: path.read_bytes() for path in (self.dir / "cases").rglob("*")}

    def assert_blesses(self, stale, fresh):
        """Blessing turns the one page into the other, which passes."""
        self.write(PAGE, stale)
        self.passes("--bless")
        self.assertEqual(self.read(PAGE), fresh)
        self.assertEqual(self.passes("--bless")["blessed"], [])

    def refuses_to_bless(self, status=1):
        before = self.files()
        report = self.conform("--bless", status=status)
        self.assertEqual((report["blessed"], self.files()), ([], before))
        return report

    def test_each_form_is_rewritten_and_named(self):
        self.pair("stale", formatted=OTHER)
        self.pair("fresh")
        self.golden(OTHER, "data")
        self.page(example(after=OTHER))
        names = ["cases/data.golden", PAGE, "cases/stale.formatted.c"]
        stale = self.files()
        self.assertEqual(self.conform(status=1)["failed"], 3)
        self.assertEqual(self.files(), stale)

        stderr = self.fuzzctl("conform", "--bless").stderr
        for name in names:
            self.assertIn(name, stderr)
        self.assertNotIn("fresh", stderr)
        self.assertEqual(self.files(), {path: content.replace(b"return 2", b"return 1")
                                        for path, content in stale.items()})
        self.assertEqual(self.passes()["passed"], 4)

    def test_the_report_lists_each_rewritten_fence(self):
        self.page(group("", fence("Before", DIRTY), fence("After", FORMATTED),
                        fence("indent=4", OTHER)))
        blessed, = self.passes("--bless")["blessed"]
        self.assert_at(blessed, PAGE, "[indent=4]", "    return 1")

    def test_missing_expectations_are_written(self):
        self.write("cases/new.dirty.c", DIRTY)
        self.golden(name="data").unlink()
        self.assertEqual(self.conform(status=1)["failed"], 2)
        self.assertEqual(len(self.passes("--bless")["blessed"]), 2)
        self.assertEqual([self.read("cases/new.formatted.c"), self.read("cases/data.golden")],
                         [FORMATTED, FORMATTED])

    def test_a_file_is_replaced_in_one_step_and_keeps_its_permissions(self):
        modes = {self.pair(formatted=OTHER): 0o755, self.golden(OTHER, "data"): 0o600,
                 self.page(example(after=OTHER)): 0o664}
        for path, mode in modes.items():
            path.chmod(mode)
        with open(self.dir / PAGE) as reader:
            self.passes("--bless")
            self.assertIn("return 2", reader.read())
        self.assertEqual({path: stat.S_IMODE(path.stat().st_mode) for path in modes}, modes)

    def test_a_file_that_passes_is_not_touched(self):
        path = self.pair(formatted=as_saved_on_windows(FORMATTED))
        inode = path.stat().st_ino
        self.refuses_to_bless(status=0)
        self.assertEqual(path.stat().st_ino, inode)

    def test_fences_that_grow_and_shrink_leave_the_rest_of_the_page(self):
        def page(first, second, third):
            return "\n".join([
                "# Größe 🙂  \n", fence("After", OTHER),
                group("id=P1", fence("Before", DIRTY), fence("After", first, "~~~~"),
                      fence("indent=4", second)),
                "Prose\twith a tab.\n", example("id=P2"), example("id=P3", after=third), "The end"])

        self.assert_blesses(page("", OTHER * 5, "int x;\n"), page(FORMATTED, WIDE, FORMATTED))

    def test_a_page_keeps_its_byte_order_mark_line_ends_and_trailing_spaces(self):
        def page(after):
            return as_saved_on_windows(example(after=after).replace("```\n", "```  \n"))

        self.assert_blesses(page("int x;\n"), page(FORMATTED))

    def test_a_group_in_a_list_stays_indented(self):
        def page(after):
            return "1. An item\n\n" + textwrap.indent(example(after=after), "   ")

        self.assert_blesses(page("int x;\n"), page(FORMATTED))

    def test_markers_grow_if_the_new_text_holds_them(self):
        before = fence("Before", "/*\n```\n*/int a;\n", "~~~")
        self.assert_blesses(group("", before, fence("After", OTHER)),
                            group("", before, fence("After", "/*\n```\n*/ int a;\n", "````")))

    def test_only_the_filtered_cases_are_blessed(self):
        self.pair("alpha", formatted=OTHER)
        self.pair("beta", formatted=OTHER)
        self.passes("--bless", "--filter", "alpha")
        self.assertEqual(self.failing_case()["id"], "beta")

    def test_output_that_fails_another_check_is_refused(self):
        for check, bug, source in (
                ("runs", "reject-all", DIRTY),
                ("meaning", "drop-not", NEGATED),
                ("fixed-point", "settle-question", "int a = b /**/ ? 1:2;\n"),
                ("converges", "cycle-plus", "int  a = b /**/ + c;\n")):
            with self.subTest(check):
                self.build(bug)
                self.pair(dirty=source, formatted=OTHER)
                self.page(example(before=source, after=OTHER))
                cases = failing(self.refuses_to_bless())
                self.assertEqual([check in checks(case) for case in cases], [True, True], cases)
                self.build()
                self.assertEqual(len(self.passes("--bless")["blessed"]), 2)

    def test_output_that_breaks_an_invariant_is_refused(self):
        self.suite('invariants = ["never"]\n' + self.tool("never", "exit 1"))
        self.pair(formatted=OTHER)
        self.golden(OTHER, "data")
        self.assertEqual(self.refuses_to_bless()["failed"], 2)

    def test_a_golden_is_refused_if_the_status_is_wrong(self):
        self.golden(OTHER)
        self.build("reject-all")
        self.assertIn("status", checks(self.refuses_to_bless()["cases"][0]))

    def test_a_command_that_is_no_formatter_is_refused(self):
        self.remove("fuzzd.toml")
        self.pair("text", "some  words\n", "some words\n", "txt")
        self.pair(folder="code")
        self.golden(name="data")
        before = self.files()
        self.refuses("prints nothing", "conform", "--bless", "cases", "--", "true")
        self.assertEqual(self.files(), before)
        self.remove("cases/data.case.toml")
        for command in ["echo", "hi"], ["cat"]:
            for folder in "cases", "code":
                with self.subTest(command=command, folder=folder):
                    report = self.conform("--bless", folder, "--", *command, status=1)
                    self.assertEqual(report["blessed"], [])

    def test_a_kill_while_writing_leaves_no_case_behind(self):
        # Only the expectation, with its CRLF, is larger than a file may be, which is fatal.
        text = "int a;\n" * 8000
        self.pair(dirty=text.replace(" ", "  ", 1), formatted=as_saved_on_windows(OTHER))
        done = self.execute("prlimit", "--core=0", "--fsize=60000", "fuzzctl", "conform", "--bless")
        self.assertIn(done.returncode, (-signal.SIGXFSZ, 1), done.stderr)
        self.fails("bytes")
        self.passes("--bless")

    def test_a_fence_is_not_made_equal_to_its_input(self):
        self.page(example(before=FORMATTED, after=OTHER))
        self.refuses_to_bless()

    def test_a_refused_case_does_not_hold_back_the_others_of_its_page(self):
        self.build("drop-not")
        refused = example("id=P1", NEGATED, OTHER)
        self.write(PAGE, refused + example("id=P2", after=OTHER))
        self.assertEqual(self.failing_case("--bless")["decisions"], ["P1"])
        self.assertEqual(self.read(PAGE), refused + example("id=P2"))

    def test_a_known_fault_is_left_alone(self):
        self.suite('expected_failures = "faults.txt"')
        self.write("faults.txt", "P7\n")
        self.page(example("id=P7 expect=fail", after=OTHER))
        self.refuses_to_bless(status=0)

    def test_a_parser_fixture_is_left_alone(self):
        self.script("planted", """#!/bin/sh\necho '{"ast": {"children": [{"children": []}]}}'\n""")
        self.write("cases/one.yaml", "id: one\ninput: a\nast: [{ type: Word }]\n")
        self.refuses_to_bless()


if __name__ == "__main__":
    unittest.main()
