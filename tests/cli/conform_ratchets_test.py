"""Ratchets, which let a figure move only one way."""

import unittest

from conforming import Conforming, as_saved_on_windows

RECORDS = "fuzzd.ratchets"

FIGURE = r"""
[suite.main.ratchet.coverage]
tool = "report"
pattern = 'lines: ([\d.]+)%'
"""

COUNT = r"""
[suite.main.ratchet.missed]
tool = "report"
pattern = 'MISSED (\S+:\d+)'
counts = true
keep = "ceiling"
"""

EXEMPTION = 'exemptions = [{ file = "src/wrap.c", source = "if (n >= 0) {", reason = "Never 0" }]'

SOURCE = "void wrap(int n) {\n  if (n >= 0) {\n    stop();\n  }\n}\n"


class Ratcheting(Conforming):
    def setUp(self):
        super().setUp()
        self.pair()

    def ratchet(self, table, keys=""):
        self.suite(keys + self.tool("report", 'cat printed; exit "$(cat status)"') + table)

    def prints(self, text, status=0):
        self.write("printed", text)
        self.write("status", str(status))

    def records(self, name=RECORDS):
        lines = [line.split() for line in self.read(name).lstrip("\ufeff").splitlines()]
        return {line[0]: float(line[1]) for line in lines if line and line[0][0] != "#"}


class Figures(Ratcheting):
    def setUp(self):
        super().setUp()
        self.ratchet(FIGURE + 'keep = "floor"')
        self.write(RECORDS, "main.coverage 80.5\n")

    def measure(self, figure):
        self.prints(f"a.c lines: 12%\nall lines: {figure}%\n")

    def test_a_floor_holds_the_last_match(self):
        for figure in (80.5, 91):
            self.measure(figure)
            self.assertEqual(self.passes()["ratchets"], [dict(
                suite="main", name="coverage", keep="floor", value=figure, recorded=80.5)])
        self.measure(80.4)
        self.gate_fails("ratchet", "coverage")
        self.assertEqual(self.read(RECORDS), "main.coverage 80.5\n")

    def test_a_ceiling(self):
        self.ratchet(FIGURE + 'keep = "ceiling"')
        self.measure(80.4)
        self.passes()
        self.measure(80.6)
        self.gate_fails("ratchet", "coverage")

    def test_a_figure_with_no_record_fails_until_it_is_recorded(self):
        self.remove(RECORDS)
        self.measure(66.125)
        self.gate_fails("ratchet", "coverage")
        self.passes("--record")
        self.assertEqual(self.records(), {"main.coverage": 66.125})
        self.passes()

    def test_record_only_tightens(self):
        for keep, better, worse in (("floor", 90, 85), ("ceiling", 70, 75)):
            with self.subTest(keep):
                self.ratchet(FIGURE + f'keep = "{keep}"')
                self.measure(better)
                self.passes("--record")
                self.measure(worse)
                self.gate_fails("ratchet", "coverage", "--record")
                self.assertEqual(self.records(), {"main.coverage": better})

    def test_a_recorded_figure_keeps_all_its_digits(self):
        self.measure(88.88888888888889)
        self.passes("--record")
        self.passes()

    def test_record_keeps_the_lines_of_other_suites_in_the_file_that_is_named(self):
        self.ratchet(FIGURE + 'keep = "floor"', 'recorded = "figures.txt"\n')
        self.write("figures.txt", as_saved_on_windows("other.size 7\nmain.coverage 50\n"))
        self.measure(60)
        self.passes("--record")
        self.assertEqual(self.records("figures.txt"), {"other.size": 7, "main.coverage": 60})

    def test_a_tool_that_fails_or_prints_no_figure_fails_the_run(self):
        for text, status in (("nothing\n", 0), ("lines: 99%\n", 1)):
            with self.subTest(text):
                self.prints(text, status)
                self.gate_fails("ratchet", "coverage", "--record")
                self.assertEqual(self.records(), {"main.coverage": 80.5})

    def test_check_and_a_filter_leave_ratchets_out(self):
        self.measure(1)
        self.passes("--check")
        self.passes("--filter", "one")


class Counts(Ratcheting):
    def setUp(self):
        super().setUp()
        self.ratchet(COUNT)
        self.write("src/wrap.c", SOURCE)
        self.write(RECORDS, "main.missed 1\n")

    def miss(self, *places):
        self.prints("".join(f"MISSED src/{place} a mutant\n" for place in places), len(places))

    def count(self):
        return self.passes()["ratchets"][0]["value"]

    def test_the_figure_is_the_number_of_matches(self):
        self.miss()
        self.assertEqual(self.count(), 0)
        self.miss("wrap.c:3")
        self.assertEqual(self.count(), 1)
        self.miss("wrap.c:2", "wrap.c:3")
        self.gate_fails("ratchet", "missed")

    def test_a_tool_that_fails_with_no_match_is_not_a_count_of_zero(self):
        self.prints("it does not build\n", 1)
        self.gate_fails("ratchet", "missed", "--record")
        self.assertEqual(self.records(), {"main.missed": 1})

    def test_an_exemption_takes_out_the_matches_on_its_line_alone(self):
        self.ratchet(COUNT + EXEMPTION)
        self.miss("wrap.c:2", "wrap.c:2", "wrap.c:3")
        self.assertEqual(self.count(), 1)
        self.write("src/copy.c", SOURCE)
        self.miss("copy.c:2", "wrap.c:3")
        self.gate_fails("ratchet", "missed")

    def test_an_exemption_follows_its_line(self):
        self.ratchet(COUNT + EXEMPTION)
        self.write("src/wrap.c", as_saved_on_windows("\n\n" + SOURCE.replace("  if", "\tif")))
        self.miss("wrap.c:4")
        self.assertEqual(self.count(), 0)
        self.miss("wrap.c:2")
        self.assertEqual(self.count(), 1)

    def test_an_exemption_says_how_many_lines_read_the_same(self):
        self.ratchet(COUNT + EXEMPTION)
        self.write("src/wrap.c", SOURCE * 2)
        self.miss("wrap.c:7")
        self.gate_fails("ratchet", "`count` is 1")
        self.ratchet(COUNT + EXEMPTION.replace(" }]", ", count = 2 }]"))
        self.assertEqual(self.count(), 0)

    def test_an_exemption_lapses_when_its_line_changes(self):
        self.ratchet(COUNT + EXEMPTION)
        self.miss("wrap.c:2")
        self.passes()
        self.write("src/wrap.c", SOURCE.replace(">=", ">"))
        self.assertIn("wrap.c", str(self.gate_fails("ratchet", "")))
        self.remove("src/wrap.c")
        self.assertIn("wrap.c", str(self.gate_fails("ratchet", "")))


if __name__ == "__main__":
    unittest.main()
