"""What fuzzd writes for trackers, test suites and CI."""

import unittest
from xml.etree import ElementTree

from support import SAMPLE, Project


class Reports(Project):
    def test_a_report_has_all_that_a_tracker_needs(self):
        self.write("src/a.c", SAMPLE)
        finding = self.find("settle-question")
        text = self.fuzzctl("report", finding["id"]).stdout
        for part in ("planted 1.0", "Options", finding["minimal"], "First pass", "Second pass",
                     "```diff", "```sh", "fuzzer"):
            self.assertIn(part, text)
        self.assertEqual(self.json("report", finding["id"], "-o", "bug.md")["markdown"], text)
        self.assertEqual(self.read("bug.md"), text)
        self.build()
        self.refuses("does not reproduce", "report", finding["id"])

    def test_promote_writes_a_fixture_pair_once_the_bug_is_fixed(self):
        finding = self.find("lose-else")
        promote = ["promote", finding["id"], "-o", "fixtures", "--name", "else"]
        self.assertFalse(self.json(*promote, status=1)["fixed"])
        self.assertFalse((self.dir / "fixtures").exists())
        self.build()
        self.assertEqual(self.json(*promote)["dirty"], "fixtures/else.dirty.c")
        self.assertEqual(self.read("fixtures/else.dirty.c"), finding["minimal"])
        self.assertEqual(self.read("fixtures/else.formatted.c"),
                         self.execute("./planted", stdin=finding["minimal"]).stdout)
        self.write("fixtures/else.dirty.c", "int mine;\n")
        self.refuses("exists and differs", *promote)

    def test_junit_tells_failing_from_known(self):
        self.write("src/a.c", SAMPLE)
        self.build("reject-arrow", "lose-else")
        self.sweep()
        rejected, lost = self.findings()
        self.fuzzctl("baseline", "add", lost["id"])
        self.sweep("--junit", "out/junit.xml")
        suite = ElementTree.parse(self.dir / "out/junit.xml").getroot()
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "skipped")],
                         ["3", "1", "1"])
        self.assertIn(rejected["minimal"],
                      suite.findtext(f"testcase[@name='{rejected['id']}']/failure"))
        self.assertIsNotNone(suite.find(f"testcase[@name='{lost['id']}']/skipped"))

    def test_the_job_summary_is_appended(self):
        self.env["GITHUB_STEP_SUMMARY"] = str(self.write("summary.md", "An earlier step.\n"))
        finding = self.find("lose-else")
        self.assertRegex(self.read("summary.md"), rf"(?s)^An earlier step.*failed.*{finding['id']}")
        self.build()
        self.sweep("--summary", "out/other.md", status=0)
        self.assertIn("passed", self.read("out/other.md"))

    def test_status_agrees_with_the_run(self):
        self.build("lose-else")
        run = self.sweep()
        (target,) = self.json("status")["targets"]
        (lane,) = target["lanes"]
        self.assertEqual((target["pin"], target["complete"]), (run["pin"], True))
        self.assertEqual((lane["probes"], lane["hits"]), (run["probes"], run["hits"]))
        self.assertEqual(len(self.labels()), run["hits"])
        (coverage,) = target["coverage"]
        self.assertTrue(0 < coverage["contexts_failing"] < coverage["contexts_tried"])
        self.assertIn("1 open finding, complete", self.fuzzctl("status").stdout)


if __name__ == "__main__":
    unittest.main()
