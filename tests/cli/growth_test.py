"""Shapes that are nested ever deeper, or made ever longer."""

import signal
import unittest

from support import oracles
from writing import PARSER, VOCABULARY, Writing, kinds

# The planted bugs strike from this many parentheses on.
TOO_DEEP = 37

STAGES = 'stages = { parse = ["{exe}", "--parse"] }\n'


class Nesting(Writing):
    lane = "nesting"

    def boundaries(self):
        """The size of each shape's hit."""
        return {kinds([label])[0].removeprefix("nesting:"): int(label.rsplit("@", 1)[1])
                for label in self.labels()}

    def test_the_correct_formatter_passes(self):
        run = self.sweep(status=0)
        self.assertGreater(run["probes"], 20)
        self.assertTrue(run["complete"])
        self.assertEqual(self.input_of("nesting.c[nesting:calls]@2"), "int x = f(f(a));\n")
        self.assertEqual(self.input_of("nesting.c[nesting:calls+indices]@1"), "int x = f(b[a]);\n")

    def test_a_crash_is_reported_at_its_boundary_until_it_is_fixed(self):
        finding = self.find("deep-layout")
        self.assert_replays(finding, "crash")
        self.assertEqual(self.boundaries()["calls"], TOO_DEEP)
        self.assertTrue({"indices", "calls+indices"}.isdisjoint(self.boundaries()))
        self.assertEqual(self.execute("./planted", stdin=finding["minimal"]).returncode,
                         -signal.SIGABRT)
        self.fuzzctl("repro", f"nesting.c[nesting:calls]@{TOO_DEEP - 1}")
        rows = finding["growth"]["rows"]
        self.assertLess({TOO_DEEP - 1, TOO_DEEP}, {row["size"] for row in rows})
        for row in rows:
            self.assertEqual(row["failure"] is not None, row["size"] >= TOO_DEEP, row)

        self.build("deep-layout", flags=["--release=2.0"])
        self.fuzzctl("recheck", status=1)
        self.build()
        self.fuzzctl("recheck")
        self.assertEqual(self.finding(finding["id"])["state"], "fixed")

    def test_the_depth_is_a_limit(self):
        self.build("deep-layout")
        self.configure(f"[lane.nesting]\ndepth = {TOO_DEEP - 1}")
        self.sweep(status=0)

    def test_a_depth_that_is_no_power_of_two_is_reached(self):
        self.configure(f"[lane.nesting]\ndepth = {TOO_DEEP + 13}")
        self.find("deep-layout")

    def test_a_parse_stage_tells_the_parser_from_the_formatter(self):
        self.configure(STAGES)
        for bug, where in [("deep-parser", "in the parser"), ("deep-layout", "in the formatter")]:
            with self.subTest(bug):
                self.forget_state()
                finding = self.find(bug)
                self.assertIn(where, finding["summary"])
                self.assertEqual(finding["growth"]["stages"], ["format", "parse"])
                deepest = finding["growth"]["rows"][-1]["seconds"]
                self.assertEqual([time is None for time in deepest], [True, bug == "deep-parser"])

    def test_a_rejection_counts_unless_the_language_gives_out_too(self):
        self.configure(PARSER)
        self.build("reject-deep", name="parser")
        self.build("reject-deep")
        self.sweep(status=0)
        self.forget_state()
        self.build(name="parser")
        self.sweep()
        self.assertEqual(oracles(self.findings()), ["rejects-valid"])
        self.assertEqual(self.boundaries()["calls"], TOO_DEEP)

    def test_time_that_doubles_with_each_level_is_followed_to_a_hang(self):
        self.configure('timeout = "500ms"')
        self.write("lang/generators.toml",
                   '[nesting]\nretries = { in = "int x = @@;", wrap = "retry(@@)", core = "a" }\n')
        finding = self.find("double-retry")
        self.assertEqual((finding["oracle"], list(self.boundaries())), ("hang", ["retries"]))
        self.fuzzctl("repro", finding["id"], "--exe", "./correct")

    def test_the_seeds_give_shapes_too(self):
        self.write("lang/seeds/a.c", "int a = _Generic(b, int: 1);\n")
        self.find("deep-layout")
        self.assertEqual(self.boundaries()["seen-generic_expression"], TOO_DEEP)

    def test_bad_configs(self):
        self.refuses_configs(("[lane.nesting]\ndepth = 0", 2, "depth"),
                             ("[lane.nesting]\nbytes = 1000", 2, "bytes"),
                             ("[lane.size]\nbytes = 99", 2, "bytes"),
                             ("stages = { parse = [] }", 1, "expected a command"))


class Size(Writing):
    lane = "size"

    def configure(self, more=""):
        # The widest list has 256 items, for which a slow build needs half a second.
        super().configure('timeout = "1m"\n' + more + "\n[lane.size]\nbytes = 790")

    def test_time_that_grows_with_the_cube_is_superlinear(self):
        self.configure(STAGES)
        finding = self.find("cubic-list")
        self.assertEqual((finding["oracle"], kinds(self.labels())),
                         ("superlinear", ["size:wide-list"]))
        table = finding["growth"]
        self.assertEqual((table["shape"], table["stages"]), ("wide-list", ["format", "parse"]))
        self.assertGreater(len(table["rows"]), 2)
        shown = self.fuzzctl("repro", finding["id"], status=1).stdout
        for row in table["rows"]:
            self.assertRegex(shown, rf"(?m)^ *{row['size']} +{row['bytes']} ")
        self.build()
        self.fuzzctl("recheck")
        self.assertEqual(self.finding(finding["id"])["state"], "fixed")

    def test_a_formatter_that_is_as_slow_but_linear_passes(self):
        self.build("linear-list")
        self.assertTrue(self.sweep(status=0)["complete"])

    def test_small_sizes_and_single_programs_go_to_every_oracle(self):
        self.write("lang/generators.toml", VOCABULARY + 'odd = "union u { int a; };\\n"\n'
                   '[size.remarks]\nin = "int f() { return @@1; }\\n"\nrepeat = "/* {n} */ "\n')
        self.build("crash-union", "repeat-return")
        self.sweep()
        self.assertEqual(oracles(self.findings()), ["comment-duplicated", "crash"])
        self.assertEqual(kinds(self.labels()), ["size:odd", "size:remarks"])

    def test_the_built_in_shapes_and_programs_are_rebuilt(self):
        self.sweep(status=0)
        for name, text in [("empty]@0", ""),
                           ("unicode-names]@0", "int größe;\n"),
                           ("many-declarations]@2", "int a;\nint a;\n"),
                           ("only-line-comments]@2", "// remark 0\n// remark 1\n")]:
            self.assertEqual(self.input_of(f"size.c[size:{name}"), text)
        self.assertEqual(self.input_of("size.c[size:crlf]@0"),
                         self.input_of("size.c[size:unicode-comment]@0").replace("\n", "\r\n"))


if __name__ == "__main__":
    unittest.main()
