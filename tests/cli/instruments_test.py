"""A target's own trace, audit and dump commands."""

import unittest

from support import SAMPLE, Project


class Instruments(Project):
    def test_a_trace_groups_by_the_decisions_that_flip(self):
        self.configure('trace = ["{exe}", "--trace"]')
        self.write("src/a.c", SAMPLE)
        self.build("cycle-plus", "grow-case")
        self.sweep()
        bins = self.json("findings", "--by", "decision")["bins"]
        self.assertEqual({one["name"]: one["findings"] for one in bins},
                         {"attach-comment": 1, "(no flip explains it)": 1})
        shown = self.json("repro", self.findings()[0]["id"], status=1)
        self.assertEqual(shown["violations"][0]["flipped"], ["attach-comment"])

    def test_an_audit_reports_roots_and_counts_what_follows_from_them(self):
        self.configure('audit = ["{exe}", "--audit"]')
        self.write("src/a.c", "int f() { return 1; }\n")
        self.sweep(status=0)
        finding = self.find("audit-width")
        self.assertEqual(finding["oracle"], "audit")
        self.assertRegex(finding["summary"], r"^width: .*\(2 propagated")

    def test_a_dump_must_be_stable_and_is_shown_for_both_passes(self):
        self.configure('dump = ["{exe}", "--dump"]')
        self.write("src/a.c", "int f() { return 1; }\n")
        self.sweep(status=0)
        finding = self.find("dump-size")
        self.assertIn("parse state", finding["summary"])
        first, second = self.json("repro", finding["id"], status=1)["dumps"]
        self.assertNotEqual(first, second)
        self.assertIn(second, self.fuzzctl("repro", finding["id"], status=1).stdout)

    def test_an_instrument_that_prints_something_else_is_an_error(self):
        self.configure('audit = ["{exe}", "--dump"]')
        self.refuses("audit command", "run")


if __name__ == "__main__":
    unittest.main()
