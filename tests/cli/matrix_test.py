"""Every construct in every context, and the promises about line breaks."""

import unittest

from support import TARGET, oracles
from writing import LANGUAGE, Writing, kinds


class Matrix(Writing):
    lane = "matrix"

    def cells(self, *args):
        return self.generate("--lane", "matrix", *args)

    def test_generate_lists_the_names(self):
        names = self.json("generate", "--language", LANGUAGE, "--lane", "matrix")
        self.assertEqual(names["constructs"], ["call", "not", "sum"])
        self.assertEqual(names["contexts"], ["initial", "returned"])
        self.assertEqual(names["variants"], ["flat", "broken", "parens", "broken-parens", "plain",
                                             "block-before", "block-after", "line-before",
                                             "line-after"])

    def test_generate_writes_the_cells_that_are_selected(self):
        cells = self.cells("--construct", "sum", "--context", "initial", "--variant", "flat",
                           "--variant", "parens", "--variant", "plain", "--variant", "block-after")
        self.assertEqual({name: text.replace(" ", "") for name, text in cells.items()}, {
            "sum.initial.flat.plain.c": "intx=a+b;\n",
            "sum.initial.parens.plain.c": "intx=(a+b);\n",
            "sum.initial.flat.block-after.c": "intx=a+b/*fz000*/;\n",
            "sum.initial.parens.block-after.c": "intx=(a+b/*fz000*/);\n"})

    def test_cells_that_are_illegal_are_left_out(self):
        self.write("lang/illegal.scm", "(return_statement (call_expression)) @illegal\n")
        self.assertEqual(list(self.cells("--construct", "call", "--variant", "flat",
                                         "--variant", "plain")), ["call.initial.flat.plain.c"])

    def assert_derives_cells_from(self, body):
        self.write("lang/generators.toml", "")
        self.write("lang/seeds/more.c", f"int f(int a) {{ {body} }}\n")
        finding = self.find("crash-return-not", "--variant", "flat", "--variant", "plain")
        self.assert_replays(finding, "crash")

    def test_without_a_vocabulary_the_expressions_of_the_seeds_give_the_cells(self):
        self.assert_derives_cells_from(
            "int b = g(g(a)); a = g(a) + !a; if (g(a)) b = c[g(a)]; return g(a);")

    def test_a_few_expressions_are_enough_for_that(self):
        self.assert_derives_cells_from("g(!a); return a + 1;")

    def test_the_correct_formatter_passes_every_cell(self):
        run = self.sweep(status=0)
        self.assertEqual((run["probes"], run["complete"]), (len(self.cells()), True))

    def test_a_bug_of_one_construct_in_one_context(self):
        finding = self.find("crash-return-not", "--variant", "plain", "--out", "failing")
        self.assert_replays(finding, "crash")
        self.assertEqual(kinds(self.labels()), ["matrix:not/returned/broken/plain",
                                                "matrix:not/returned/flat/plain"])
        self.assertCountEqual(self.files("failing").values(), map(self.input_of, self.labels()))

    def test_a_bug_that_needs_a_comment(self):
        self.build("repeat-return")
        self.sweep("--construct", "sum", "--variant", "flat")
        self.assertEqual(oracles(self.findings()), ["comment-duplicated"])
        self.assertEqual(kinds(self.labels()), ["matrix:sum/returned/flat/block-before",
                                                "matrix:sum/returned/flat/line-before"])

    def test_the_config_selects_and_flags_win(self):
        self.configure('[lane.matrix]\nconstructs = ["sum"]\nvariants = ["flat", "plain"]')
        self.build("crash-return-not")
        self.assertEqual(self.sweep(status=0)["probes"], 2)
        self.assertEqual(self.sweep("--construct", "not", "--context", "initial",
                                    status=0)["probes"], 1)
        self.assertEqual(self.sweep("--construct", "not")["hits"], 1)

    def test_a_cell_that_was_not_swept_is_rebuilt(self):
        self.sweep("--construct", "sum", status=0)
        self.assertEqual(self.input_of("matrix.c[matrix:call/initial/parens/plain]@0"),
                         "int x = (f(a, b));\n")
        self.refuses("label", "repro", "matrix.c[matrix:cell/initial/parens/plain]@0")

    def test_unknown_names_are_refused(self):
        for flag in ("--construct", "--context", "--variant"):
            self.refuses("'nothing'", "run", "--lane", "matrix", flag, "nothing")
            self.refuses("'nothing'", "generate", "--language", LANGUAGE, "--lane", "matrix",
                         "--out", "out", flag, "nothing")
        self.refuses("--lane", "run", "--out", "out")
        self.refuses_configs(('[lane.matrix]\nconstruct = ["sum"]', 2, "construct"),
                             ('[lane.matrix]\nvariants = 1', 2, "variants"))

    def test_a_flat_cell_must_stay_flat_only_if_the_target_promises_it(self):
        self.build("break-comma")
        self.sweep("--variant", "plain", status=0)
        self.configure("keeps_breaks = true")
        self.forget_state()
        finding = self.find("break-comma", "--variant", "plain")
        self.assert_replays(finding, "line-breaks")
        self.assertIn("broken over several", finding["summary"])
        self.assertEqual(kinds(self.labels()), ["matrix:call/initial/flat/plain",
                                                "matrix:call/returned/flat/plain"])
        self.build()
        self.sweep("--variant", "plain", status=0)

    def test_a_construct_that_must_break(self):
        self.configure('keeps_breaks = true\nmust_break = ["call"]')
        self.build("break-comma", name="correct")
        self.sweep("--variant", "plain")
        [finding] = self.findings()
        self.assert_replays(finding, "line-breaks")
        self.assertIn("stays on one line", finding["summary"])
        self.build("break-comma")
        self.sweep("--variant", "plain", status=0)

    def test_a_new_promise_is_checked_on_a_build_that_was_swept(self):
        self.build("break-comma")
        self.sweep("--variant", "plain", status=0)
        self.configure("keeps_breaks = true")
        self.sweep("--variant", "plain")

    def test_two_formatters_are_compared_on_a_lane(self):
        self.configure(TARGET.replace("planted", "other").replace('"c"', f'"{LANGUAGE}"'))
        self.build("break-comma", name="other")

        def compare(*args, status):
            result = self.json("compare", "-j1", "--target", "planted", "--reference", "other",
                               *args, status=status)
            return result["same"], result["different"]

        flat = "--lane", "matrix", "--variant", "flat", "--variant", "plain"
        self.assertEqual(compare(*flat, "--snapshots", "snaps", status=1), (4, 2))
        self.assertEqual(sorted(self.files("snaps")), ["call.initial.flat.plain.c.snap.md",
                                                       "call.returned.flat.plain.c.snap.md"])
        self.assertEqual(compare(*flat, "--construct", "sum", status=0), (2, 0))
        self.assertEqual(sum(compare("--lane", "random", "--count", "5", status=1)), 5)
        self.refuses("random and matrix", "compare", "--target", "planted", "--reference", "other",
                     "--lane", "gaps")


if __name__ == "__main__":
    unittest.main()
