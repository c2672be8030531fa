"""Sweeping under other values of a target's options."""

import unittest

from writing import Writing, kinds

OPTIONS = """\
[target.planted.options]
indent = { values = [1, 4, 8], args = ["--indent={value}"] }
style = { cases = { compact = ["--compact"] } }
imports = { cases = { sorted = ["--sort"] } }
"""

JOINED = 'joined_options = ["--set={options}"]\n' + OPTIONS.replace('"--', '"')


class Options(Writing):
    lane = "gaps"

    def setUp(self):
        super().setUp()
        self.configure(OPTIONS)

    def options(self):
        """The sets of options in the labels."""
        return {kind.partition(";")[2] for kind in kinds(self.labels())}

    def test_the_correct_formatter_passes_under_each_value(self):
        alone = self.sweep(status=0)["probes"]
        self.assertEqual(self.sweep("--vary", "indent", status=0)["probes"], 3 * alone)

    def test_a_finding_keeps_only_the_option_that_it_needs(self):
        self.build("lose-compact")
        self.sweep(status=0)
        self.sweep("--vary", "indent", status=0)
        finding = self.find("lose-compact", "--vary", "all")
        self.assertEqual((finding["args"], self.options()), (["--compact"], {"style=compact"}))
        self.assert_replays(finding, "comment-lost")
        shown = self.json("repro", finding["id"], status=1)
        self.assertEqual(self.execute("sh", "-c", shown["commands"][0]).stdout, shown["output"])

    def test_a_finding_that_needs_two_options_keeps_those_two(self):
        finding = self.find("lose-compact-sorted", "--vary", "all")
        self.assertCountEqual(finding["args"], ["--compact", "--sort"])
        self.assert_replays(finding, "comment-lost")

    def test_a_finding_that_needs_none_is_the_one_of_a_plain_run(self):
        plain = self.find("lose-else")
        self.forget_state()
        varied = self.find("lose-else", "--vary", "all")
        self.assertEqual((varied["id"], varied["args"], self.options()), (plain["id"], [], {""}))

    def test_joined_options_go_into_one_argument(self):
        self.configure(JOINED)
        finding = self.find("lose-compact-sorted", "--vary", "all")
        self.assertEqual(finding["args"], ["--set=sort,compact"])
        self.assert_replays(finding, "comment-lost")

    def test_a_varied_value_wins_over_the_users_own(self):
        self.sweep("--arg=--indent=2", status=0)
        shown = self.json("repro", "a.c[block;indent=8]@3")
        self.assertEqual(shown["args"], ["--indent=8"])

    def varied(self, preset, name, text, option, *args):
        """The arguments and the output of a probe under one option, beside the user's arguments."""
        self.write("fuzzd.toml", f"[target.{preset}]\nargs = {list(args)}\n")
        self.forget_state()
        self.write(name, text)
        self.sweep(name, lane="corpus", status=0)
        shown = self.json("repro", f"{name}[line;{option}]@{len(text) - 1}")
        return shown["args"], shown["output"]

    def test_options_are_merged_into_the_users_style(self):
        text = "int f() { a(); b(); }\n"
        for args in (["--style=Google"], ["--style", "Google"],
                     ["--style={BasedOnStyle: Google, IndentWidth: 7}"],
                     ["-style={IndentWidth: 7, BasedOnStyle: Google,}"]):
            with self.subTest(args):
                _, output = self.varied("clang-format", "a.c", text, "indent=4", *args)
                self.assertEqual(output, "int f() {\n    a();\n    b();\n}  // fz000\n")

    def test_options_are_merged_into_the_users_config(self):
        args, output = self.varied("rustfmt", "a.rs", "fn f() { a(); }\n", "indent=2",
                                   "--config=brace_style=AlwaysNextLine,tab_spaces=8")
        self.assertEqual(args, ["--config=brace_style=AlwaysNextLine,tab_spaces=2"])
        self.assertIn("fn f()\n{\n  a();", output)

    def test_a_style_that_cannot_take_options_is_refused(self):
        self.write("fuzzd.toml", "")
        self.write("style", "BasedOnStyle: Google\n")
        self.refuses("cannot be varied beside --style=file:", "run", "--target", "clang-format",
                     "--arg=--style=file:style", "--vary", "width", "--lane", "corpus", "src")

    def test_the_config_varies_one_lane(self):
        self.configure(OPTIONS + '[lane.matrix]\nvary = ["style"]')
        self.build("lose-compact")
        self.sweep(status=0)
        self.sweep("--construct", "sum", "--variant", "flat", lane="matrix")
        self.assertEqual(self.options(), {"style=compact"})

    def test_it_fails_only_the_runs_that_could_meet_it(self):
        finding = self.find("lose-compact", "--vary", "style")
        self.sweep(status=0)
        self.assertEqual(self.sweep("--vary", "style")["failing"], [finding["id"]])
        self.assertEqual(self.sweep("--arg=--compact")["failing"], [finding["id"]])

    def test_the_baseline_carries_the_arguments(self):
        finding = self.find("lose-compact", "--vary", "style")
        self.fuzzctl("baseline", "update")
        self.forget_state()
        self.assertEqual(self.sweep(lane="corpus", status=0)["stale"], [])
        self.assertEqual(self.sweep("--vary", "style", status=0)["known"], [finding["id"]])
        self.build()
        self.assertEqual(self.sweep("--vary", "style")["stale"], [finding["id"]])

    def test_any_label_replays_under_any_declared_values(self):
        self.sweep(status=0)
        shown = self.json("repro", "a.c[block;indent=8,style=compact]@3")
        self.assertEqual(shown["args"], ["--indent=8", "--compact"])
        self.assertIn("\n        return n;", shown["output"])
        self.refuses("no value '5'.*1, 4, 8", "repro", "a.c[block;indent=5]@3")
        self.refuses("no option 'width'", "repro", "a.c[block;width=5]@3")

    def test_an_option_that_is_not_declared_is_refused(self):
        self.refuses("no option 'width'.*imports, indent, style", "run", "--vary", "width")

    def test_a_value_under_which_the_target_formats_nothing_is_loud(self):
        self.configure(OPTIONS + 'width = { values = [40], args = ["--width={value}"] }')
        self.refuses("unknown flag --width=40", "run", "--lane", "gaps", "--vary", "width")
        self.assertEqual(self.findings(), [])

    def test_bad_configs(self):
        table = "[target.planted.options]\n"
        self.refuses_configs(
            (table + 'a = { values = [1], args = ["--a"] }', 2, r"\{value\}"),
            (table + 'a = { values = ["b c"], args = ["{value}"] }', 2, "part of labels"),
            (table + '"a=b" = { cases = { c = ["d"] } }', 2, "part of labels"),
            (table + "a = {}", 2, "needs `values`"),
            (table + "a = { value = [1] }", 2, "value"),
            ('joined_options = ["--set"]', 1, r"\{options\}"))


if __name__ == "__main__":
    unittest.main()
