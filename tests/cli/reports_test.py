"""What fuzzd writes for trackers, test suites and CI."""

import unittest
from xml.etree import ElementTree

from support import BIN, SAMPLE, Project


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

    def test_a_report_has_a_title_the_original_code_and_no_local_path(self):
        self.write("src/a.c", "int far;\n" * 9 + SAMPLE)
        finding = self.find("lose-else")
        self.assertEqual(finding["title"], "Loses a block comment after `;` in an if statement")
        self.assertIn(finding["title"], self.fuzzctl("findings").stdout)
        text = self.fuzzctl("report", finding["id"]).stdout
        self.assertTrue(text.startswith("## Loses a block comment"), text)
        context = text.split("found in")[1]
        self.assertIn("goto out;", context)
        self.assertLess(context.count("far"), 2)
        self.assertNotIn(str(self.dir.parent), text)
        command = text.split("```sh\n")[1].split("\n```")[0]
        command = command.replace("| planted", "| ./planted")
        self.assertEqual(self.execute("sh", "-c", command).stdout,
                         self.json("repro", finding["id"], status=1)["output"])

    def test_a_message_in_a_report_loses_local_paths_and_nothing_else(self):
        self.script("planted", '#!/bin/sh\ninput=$(cat)\ncase $input in *union*) echo "panic at '
                               f'{self.dir}/lib/print.c:7 on /no/such/ regex" >&2; exit 70;; esac\n'
                               'printf %s "$input" | ' f"{BIN}/planted\n")
        self.write("src/a.c", "union a b;\n")
        self.write("src/b.c", "int b;\n")
        self.write("fuzzd.toml", '[target.planted]\nlanguages = ["c"]\ncorpus = ["src"]\n'
                                 'command = ["./planted"]\n')
        self.sweep(lane="corpus")
        text = self.fuzzctl("report", self.findings()[0]["id"]).stdout
        self.assertIn("panic at print.c:7 on /no/such/ regex", text)
        self.assertNotIn(str(self.dir.parent), text)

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
