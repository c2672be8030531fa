"""Every oracle fires on its planted bug, and is quiet on the correct formatter."""

import unittest

from support import SAMPLE, Project, oracles


class Oracles(Project):
    def setUp(self):
        super().setUp()
        self.write("src/a.c", SAMPLE)

    def fires(self, bug, oracle, *args, lane="gaps"):
        self.build(bug)
        self.build(name="correct")
        self.sweep(*args, lane=lane)
        findings = self.findings()
        self.assertEqual(oracles(findings), [oracle])
        for finding in findings:
            self.assertLess(len(finding["minimal"]), len(SAMPLE) / 2)
            self.assertEqual(self.json("repro", finding["id"], status=1)["oracle"], oracle)
            self.fuzzctl("repro", finding["id"], "--exe", "./correct")
        return findings[0]

    def test_req_oracle_001_the_correct_formatter_passes_every_comment_lane(self):
        run = self.sweep(status=0, lane=None)
        self.assertGreater(run["probes"], 1000)
        self.assertEqual((run["hits"], run["findings"], run["complete"]), (0, 0, True))
        lanes = self.json("status")["targets"][0]["lanes"]
        self.assertEqual({lane["name"] for lane in lanes if lane["probes"] > 0},
                         {"corpus", "gaps", "runs", "pairs", "whitespace"})

    def test_req_oracle_002_meaning_changed(self):
        self.assertIn("!", self.fires("drop-not", "meaning-changed")["minimal"])

    def test_output_unparsable(self):
        self.assertIn("sizeof", self.fires("drop-paren", "output-unparsable")["minimal"])

    def test_req_oracle_002_crash(self):
        self.assertIn("index.comments.empty()", self.fires("crash-subscript", "crash")["signature"])

    def test_req_oracle_002_hang(self):
        self.write("src/a.c", "int f() { goto out; }\n")
        finding = self.fires("hang-goto", "hang", "--timeout", "0.1s", "--half", "written")
        self.assertIn("goto", finding["minimal"])

    def test_rejects_valid(self):
        self.assertIn("->", self.fires("reject-arrow", "rejects-valid")["minimal"])

    def test_req_oracle_002_comment_lost(self):
        self.assertIn("else", self.fires("lose-else", "comment-lost")["minimal"])

    def test_comment_duplicated(self):
        self.assertIn("return", self.fires("repeat-return", "comment-duplicated")["minimal"])

    def test_comment_reordered(self):
        finding = self.fires("swap-while", "comment-reordered", lane="runs")
        self.assertIn("while", finding["minimal"])

    def test_nondeterministic(self):
        self.build("random-while")
        self.env["LC_PLANTED_TALLY"] = str(self.write("tally", ""))
        self.sweep()
        self.assertIn("nondeterministic", oracles(self.findings()))
        self.write("b.c", "int f() { while /* so */ (1); }\n")
        self.assertIn("nondeterministic", self.fuzzctl("check", "b.c", status=1).stdout)

    def test_req_oracle_002_non_idempotent_settles(self):
        self.assertIn("settles", self.fires("settle-question", "non-idempotent")["summary"])

    def test_whitespace_sensitive(self):
        finding = self.fires("keep-tab", "whitespace-sensitive", lane="whitespace")
        self.assertIn("return\t", finding["minimal"])
        self.assertEqual(finding["twin"].split(), finding["minimal"].split())
        self.assertEqual(self.fuzzctl("repro", finding["id"], "--minimal", "--twin").stdout,
                         finding["twin"])

    def test_whitespace_that_the_target_reads_on_purpose_is_no_bug(self):
        self.build("keep-tab")
        self.write("fuzzd.toml", self.read("fuzzd.toml").replace("reads = []", 'reads = ["tab"]'))
        self.assertGreater(self.sweep(lane="whitespace", status=0)["probes"], 0)

    def test_a_bug_that_needs_two_comments_far_apart_is_shrunk_to_them(self):
        self.write("src/a.c", "int a = 1 + 2 + 3;\nint b = 4 + 5 + 6;\nint c = 7 + 8 + 9;\n")
        self.build("lose-far")
        self.sweep("--exact", status=0)
        self.sweep()
        self.assertEqual(oracles(self.findings()), ["comment-lost"])
        for finding in self.findings():
            self.assertEqual(finding["minimal"].count("/*") + finding["minimal"].count("//"), 2)
            self.fuzzctl("repro", finding["label"], status=1)

    def test_a_flaky_bug_is_marked_with_its_rate(self):
        self.write("src/a.c", "int f() { return 1; }\n")
        self.build("crash-sometimes")
        self.env["LC_PLANTED_TALLY"] = str(self.write("tally", ""))
        self.sweep("--exact", "--driver", "process", "--half", "written")
        finding = self.findings("--oracle", "crash")[0]
        self.assertTrue(0 < finding["flaky_rate"] < 1, finding)
        self.assertIn("flaky(", self.fuzzctl("findings").stdout)
        self.assertIn(finding["id"], self.json("recheck", status=1)["failing"])

    def test_req_finding_003_only_the_needed_arguments_are_kept(self):
        finding = self.find("lose-compact", "--arg=--indent=3", "--arg=--compact")
        self.assertEqual(finding["args"], ["--compact"])
        self.assertIn("--compact", self.json("repro", finding["id"], status=1)["commands"][0])
        self.sweep(status=0)


if __name__ == "__main__":
    unittest.main()
