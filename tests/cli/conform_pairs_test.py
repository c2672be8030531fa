"""Fixture pairs, their catalogue, and how a run chooses its cases."""

import unittest

from conforming import (BOM, DIRTY, FORMATTED, NEGATED, NOT_NEGATED, OTHER, WIDE, Conforming,
                        as_saved_on_windows, checks, example, messages, statuses)
from support import SMALL, oracles


class Checks(Conforming):
    def test_a_correct_pair_passes(self):
        self.pair("deep/er/Name")
        report = self.passes()
        self.assertEqual((report["passed"], report["failed"], report["skipped"]), (1, 0, 0))
        self.assertEqual(report["problems"], [])
        case, = report["cases"]
        self.assertEqual((case["id"], case["form"], case["suite"], case["failures"]),
                         ("deep/er/Name", "pair", "main", []))

    def test_runs(self):
        self.pair()
        self.build("reject-all")
        case = self.failing_case()
        self.assertIn("runs", checks(case))
        self.assertIn("the licence has expired", messages(case))

    def test_a_crash_fails_its_case_and_the_rest_still_run(self):
        self.pair()
        self.pair("union", "union  u;\n", "union u;\n")
        self.assertEqual(self.passes()["passed"], 2)
        self.build("crash-union")
        case = self.failing_case()
        self.assertEqual(case["id"], "union")
        self.assertIn("runs", checks(case))

    def test_a_hang_fails_its_case(self):
        self.pair("jump", "void f(){goto /* on */ a;}\n", "void f() {\n  goto /* on */ a;\n}\n")
        self.passes()
        self.build("hang-goto")
        self.assertIn("runs", checks(self.failing_case("--timeout", "0.1s")))

    def test_bytes(self):
        self.pair(formatted=OTHER)
        diff = self.fails("bytes")["failures"][0]["diff"]
        self.assertIn("\n-  return 2;\n+  return 1;\n", diff)

    def test_bytes_include_the_last_newline(self):
        self.pair(formatted=FORMATTED.rstrip())
        self.assertIn("bytes", checks(self.failing_case()))

    def test_meaning_covers_tokens(self):
        self.pair(dirty=NEGATED, formatted="int a = ! /* why */ b;\n")
        self.passes()
        self.build("drop-not")
        self.pair(dirty=NEGATED, formatted=NOT_NEGATED)
        self.fails("meaning")

    def test_meaning_covers_comments(self):
        self.pair(dirty="int f(/* nothing */);\n", formatted="int f( /* nothing */ );\n")
        self.passes()
        self.build("lose-dangling")
        self.pair(dirty="int f(/* nothing */);\n", formatted="int f();\n")
        self.fails("meaning")

    def test_fixed_point(self):
        dirty = "int a = b /* why */ ? 1:2;\n"
        self.pair(dirty=dirty, formatted="int a = b /* why */ ? 1 : 2;\n")
        self.passes()
        self.build("settle-question")
        self.pair(dirty=dirty, formatted="int a = b ? /* why */ 1 : 2;\n")
        self.fails("fixed-point")

    def test_output_that_cycles_does_not_converge(self):
        self.build("cycle-plus")
        self.pair(dirty="int a = b /* why */ + c;\n", formatted="int a = b + /* why */ c;\n")
        self.assertEqual(checks(self.failing_case()), {"converges", "fixed-point"})

    def test_passes_is_the_bound_for_converging(self):
        self.script("slow", "#!/bin/sh\nexec sed 's/  / /'\n")
        self.pair(dirty=f"int{' ' * 8}a;\n", formatted=f"int{' ' * 7}a;\n")
        self.assertEqual(checks(self.failing_case("--", "./slow")), {"converges", "fixed-point"})
        self.suite("passes = 10")
        self.fails("fixed-point", "--", "./slow")

    def test_half_a_pair_fails_and_the_rest_still_run(self):
        self.pair()
        for half in ("dirty", "formatted"):
            with self.subTest(half):
                self.write(f"cases/half.{half}.c", FORMATTED)
                self.assert_at(self.failing_case(), f"cases/half.{half}.c")
                self.remove(f"cases/half.{half}.c")

    def test_a_language_with_no_profile_is_a_warning(self):
        self.remove("fuzzd.toml")
        self.pair(dirty="quiet\n", formatted="QUIET\n", extension="shout")
        warning = self.warns("meaning", "cases", "--", "tr", "a-z", "A-Z")
        self.assertEqual(warning["gate"], "fixtures")

    def test_a_bare_command_has_its_meaning_checked_by_the_extension(self):
        self.remove("fuzzd.toml")
        self.pair()
        self.assertEqual(self.passes("cases", "--", "./planted")["problems"], [])
        self.build("drop-not")
        self.pair(dirty=NEGATED, formatted=NOT_NEGATED)
        self.fails("meaning", "cases", "--", "./planted")

    def test_a_byte_order_mark_and_crlf_count_only_with_exact_bytes(self):
        self.pair("both", as_saved_on_windows(DIRTY), as_saved_on_windows(FORMATTED))
        self.pair("crlf", formatted=FORMATTED.replace("\n", "\r\n"))
        self.pair("mark", formatted=BOM + FORMATTED)
        self.pair("plain")
        self.assertEqual(self.passes()["passed"], 4)
        self.suite("exact_bytes = true")
        found = statuses(self.conform(status=1))
        self.assertEqual([found[name] for name in ("crlf", "mark", "plain")],
                         ["fail", "fail", "pass"])


class Catalogue(Conforming):
    HEADINGS = "# Rules\n\n## 1. Braces\n\nProse.\n\n## 12. Commas\n"

    def setUp(self):
        super().setUp()
        self.suite('catalogues = { "cases" = "rules.md" }')
        self.write("rules.md", self.HEADINGS)
        self.pair("001-braces")
        self.pair("012-commas-2")

    def test_one_pair_for_each_entry_passes(self):
        self.passes()
        self.write("rules.md", as_saved_on_windows(self.HEADINGS))
        self.passes()

    def test_an_entry_with_no_pair(self):
        self.write("rules.md", self.HEADINGS + "\n## 13. Colons\n")
        for args in ((), ("--check",)):
            self.assert_at(self.gate_fails("catalogue", "13", *args), "rules.md", "## 13")

    def test_a_pair_with_no_entry(self):
        self.pair("014-stray")
        self.assertIn("014-stray", self.gate_fails("catalogue", "14")["file"])

    def test_a_pair_with_no_number(self):
        self.pair("stray")
        self.assertIn("stray", str(self.gate_fails("catalogue", "")))

    def test_two_pairs_for_one_entry(self):
        self.pair("12-again")
        self.gate_fails("catalogue", "12")

    def test_a_numbered_list_counts_only_where_no_heading_has_a_number(self):
        self.write("rules.md", self.HEADINGS + "\n5. A step\n6. Another\n")
        self.passes()
        self.write("rules.md", "# Rules\n\n1. Braces\n12. Commas\n")
        self.passes()
        self.write("rules.md", "# Rules\n\n1. Braces\n12. Commas\n13. Colons\n")
        self.assert_at(self.gate_fails("catalogue", "13"), "rules.md", "13. Colons")

    def test_a_heading_in_a_code_block_is_no_entry(self):
        self.write("rules.md", self.HEADINGS + "\n```sh\n## 13. A comment\n```\n")
        self.passes()

    def test_the_flag_does_the_same(self):
        self.configure()
        self.passes("cases", "--catalogue", "rules.md")
        self.write("rules.md", self.HEADINGS + "\n## 13. Colons\n")
        self.gate_fails("catalogue", "13", "cases", "--catalogue", "rules.md")


class Choosing(Conforming):
    def test_no_case_is_an_error(self):
        self.write("cases/notes.md", "# Notes\n\n```c\nint  a;\n```\n")
        self.write("cases/plain.c", DIRTY)
        self.refuses("(?i)no case", "conform")
        self.refuses("(?i)no case", "conform", "--check")
        self.pair()
        self.passes()
        self.refuses("(?i)no case", "conform", "--filter", "absent")

    def test_what_does_not_exist_is_refused_by_name(self):
        self.pair()
        self.refuses("nowhere", "conform", "nowhere")
        self.refuses("nosuch", "conform", "--suite", "nosuch")
        self.refuses("absent", "conform", "cases", "--", "./absent")
        self.suite("pases = 3")
        self.refuses(f"fuzzd.toml:{self.line_of('fuzzd.toml', 'pases')}.*pases", "conform")

    def test_the_walk_leaves_out_ignored_hidden_and_installed_files(self):
        self.write("cases/.gitignore", "generated/\n")
        for folder in ("generated", ".hidden", "node_modules/x", "kept"):
            self.pair(f"{folder}/one")
        self.assertEqual(statuses(self.passes()), {"kept/one": "pass"})

    def test_names_with_spaces_dots_and_other_alphabets(self):
        self.pair("my código/größe v1.2")
        self.assertEqual(statuses(self.passes()), {"my código/größe v1.2": "pass"})

    def test_filters_match_ids_files_and_decisions(self):
        self.pair("alpha")
        self.pair("beta", formatted=OTHER)
        self.page(example("id=P19"), name="cases/guide.md")
        self.assertEqual(list(statuses(self.passes("--filter", "alph"))), ["alpha"])
        for text in ("P19", "guide.md"):
            self.assertEqual([case["form"] for case in self.passes("--filter", text)["cases"]],
                             ["page"])
        self.assertEqual(statuses(self.conform("--filter", "alph", "--filter", "bet", status=1)),
                         {"alpha": "pass", "beta": "fail"})

    def test_every_suite_runs_on_its_own_target_unless_one_is_named(self):
        self.configure('[target.wide]\nlanguages = ["c"]\ncommand = ["./planted", "--indent=4"]\n'
                       '[suite.main]\ntarget = "planted"\npaths = ["cases"]\n'
                       '[suite.wide]\ntarget = "wide"\npaths = ["wide"]')
        self.pair()
        self.pair("two", formatted=WIDE, folder="wide")
        self.assertEqual({case["suite"] for case in self.passes()["cases"]}, {"main", "wide"})
        self.assertEqual(statuses(self.passes("--suite", "wide")), {"two": "pass"})
        self.assertEqual(statuses(self.passes("wide")), {"two": "pass"})
        self.failing_case("--suite", "wide", "--target", "planted")
        self.failing_case("--suite", "wide", "--", "./planted")

    def test_paths_are_relative_to_the_config(self):
        self.write("sub/fuzzd.toml", '[suite.inner]\npaths = ["fixtures"]\n')
        self.pair(folder="sub/fixtures")
        report = self.passes("--config", "sub/fuzzd.toml", "--", "./planted")
        self.assertEqual(statuses(report), {"one": "pass"})


class WithoutRunning(Conforming):
    def setUp(self):
        super().setUp()
        self.tally = self.dir / "tally"
        self.env["LC_PLANTED_TALLY"] = str(self.tally)

    def test_check_skips_the_cases_but_reads_them(self):
        self.pair(formatted=OTHER)
        self.assertEqual(statuses(self.passes("--check")), {"one": "skip"})
        self.write("cases/bad.case.toml", "input = \n")
        self.fails("malformed", "--check")
        self.assertFalse(self.tally.exists())
        self.conform(status=1)
        self.assertTrue(self.tally.exists())

    def test_identical_lists_the_pairs_whose_files_are_the_same(self):
        self.pair("changed")
        self.pair("twins", dirty=FORMATTED)
        listed = self.fuzzctl("conform", "--identical").stdout
        self.assertIn("twins", listed)
        self.assertNotIn("changed", listed)
        self.assertFalse(self.tally.exists())
        self.assertEqual(self.passes()["passed"], 2)

    def test_seeds_writes_the_input_of_each_form(self):
        sources = ["int  pair;\n", "int  page;\n", "int  again;\n", "int  data;\n"]
        self.pair(dirty=sources[0])
        self.page(example(before=sources[1]), example(before=sources[2]))
        self.golden(name="data", source=sources[3])
        self.fuzzctl("conform", "--seeds", "seeds")
        written = [path for path in (self.dir / "seeds").rglob("*") if path.is_file()]
        self.assertCountEqual([path.read_text() for path in written], sources)
        self.assertEqual({path.suffix for path in written}, {".c"})
        self.assertFalse(self.tally.exists())


class Seeds(Conforming):
    def test_a_sweep_takes_the_inputs_beside_its_corpus_only_if_asked(self):
        self.write("src/a.c", "int a;\n")
        self.pair()
        self.page(example(before=SMALL))
        self.build("lose-else")
        self.assertEqual(self.sweep(status=0)["files"]["total"], 1)
        self.suite("seeds = true")
        self.assertEqual(self.sweep()["files"]["total"], 3)
        self.assertEqual(oracles(self.findings()), ["comment-lost"])
        self.fuzzctl("repro", self.labels()[0], status=1)


if __name__ == "__main__":
    unittest.main()
