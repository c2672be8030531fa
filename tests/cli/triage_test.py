"""A finding's life, and what a maintainer does to it."""

import unittest

from support import SAMPLE, Project, ids


class Lifecycle(Project):
    def recheck(self, status):
        return [entry["result"] for entry in self.json("recheck", status=status)["findings"]]

    def test_req_finding_005_open_fixed_reopened(self):
        finding = self.find("lose-else")
        self.assertEqual(self.recheck(1), ["open"])
        self.build()
        self.assertEqual(self.recheck(0), ["fixed"])
        self.build("lose-else", flags=["--release=2.0"])
        self.assertIn("1 new", self.fuzzctl("run", "--lane", "corpus", status=1).stdout)
        history = self.finding(finding["id"])["history"]
        self.assertEqual([event["state"] for event in history], ["open", "fixed", "reopened"])

    def test_a_return_to_an_earlier_build_reopens(self):
        finding = self.find("lose-else")
        self.build()
        self.sweep(status=0)
        self.build("lose-else")
        self.assertEqual(self.sweep()["failing"], [finding["id"]])

    def test_req_finding_005_could_not_run_is_never_fixed(self):
        finding = self.find("repeat-return")
        for bug in ("reject-all", "print-nothing"):
            with self.subTest(bug):
                self.build(bug)
                self.fuzzctl("recheck", status=2)
                self.assertNotEqual(self.execute("fuzzctl", "repro", finding["id"]).returncode, 0)
                self.assertEqual(self.finding(finding["id"])["state"], "open")

    def test_req_finding_005_a_finding_that_a_crash_hides_is_not_fixed(self):
        self.write("src/a.c", "union u { int a; };\nint f() { return 1; }\n")
        finding = self.find("repeat-return")
        self.build("crash-union")
        self.assertEqual(self.recheck(2), ["could not run"])
        self.assertEqual(self.finding(finding["id"])["state"], "open")


class ByHand(Project):
    def setUp(self):
        super().setUp()
        self.lost, self.repeated = self.find_two()

    def sweep_more(self, status=1):
        self.write("src/b.c", SAMPLE)
        self.build("lose-else", "repeat-return", flags=["--release=2.0"])
        return self.sweep(status=status)

    def test_req_finding_006_a_merge_survives_later_sweeps_and_can_be_undone(self):
        (merged,) = self.json("merge", self.lost["id"], self.repeated["id"])["findings"]
        self.assertEqual(merged["hits"], self.lost["hits"] + self.repeated["hits"])
        self.assertEqual(self.sweep_more()["failing"], [self.lost["id"]])
        self.json("split", self.lost["id"])
        self.assertEqual(ids(self.findings()), ids([self.lost, self.repeated]))

    def test_a_merged_finding_is_fixed_only_when_all_its_parts_are(self):
        self.fuzzctl("merge", self.lost["id"], self.repeated["id"])
        self.build("repeat-return")
        self.assertEqual(self.json("recheck", status=1)["failing"], [self.lost["id"]])
        self.fuzzctl("repro", self.lost["id"], status=1)
        self.build()
        self.fuzzctl("recheck")
        self.fuzzctl("repro", self.lost["id"])

    def test_req_finding_006_a_split_survives_later_sweeps(self):
        label = self.labels(self.lost["id"])[-1]
        self.fuzzctl("split", self.lost["id"], label)
        self.assertEqual(self.json("shrink"), {"findings": 3, "unshrunk": 0})
        self.sweep_more()
        self.assertEqual(len(self.findings()), 3)
        self.assertNotIn(label, self.labels(self.lost["id"]))
        self.assertIn(label, self.labels())

    def test_req_finding_006_ignores_and_notes_survive_later_sweeps(self):
        self.refuses("--reason", "ignore", self.lost["id"])
        self.json("ignore", self.lost["id"], self.repeated["id"], "--reason", "by design")
        self.json("note", self.lost["id"], "asked", "upstream")
        self.sweep_more(status=0)
        finding = self.finding(self.lost["id"])
        self.assertEqual((finding["state"], finding["reason"], finding["note"]),
                         ("ignored", "by design", "asked upstream"))
        self.fuzzctl("ignore", "--undo", self.lost["id"])
        self.assertEqual(self.sweep()["failing"], [self.lost["id"]])
        self.assertEqual(self.json("note", self.lost["id"], "--clear")["note"], "")

    def test_mistakes_change_nothing(self):
        before = self.findings()
        self.refuses("itself", "merge", self.lost["id"], self.lost["id"])
        self.refuses("no finding", "merge", self.lost["id"], self.repeated["id"], "0123456789")
        self.refuses("not part of", "split", self.lost["id"], self.repeated["label"])
        self.refuses("nothing was merged", "split", self.lost["id"])
        self.assertEqual(self.findings(), before)

    def test_histograms_count_every_hit(self):
        for key in ("oracle", "context", "kind"):
            bins = self.json("findings", "--by", key)["bins"]
            self.assertEqual(sum(one["hits"] for one in bins),
                             self.lost["hits"] + self.repeated["hits"])
        self.assertIn("comment-lost", self.fuzzctl("findings", "--by", "oracle").stdout)

    def test_a_sample_is_seeded(self):
        def sample(seed):
            return self.json("findings", self.lost["id"], "--sample", "3", "--seed", seed)["labels"]

        self.assertEqual(len(sample("1")), 3)
        self.assertLess(set(sample("1")), set(self.labels(self.lost["id"])))
        self.assertEqual(sample("1"), sample("1"))
        self.assertNotEqual(sample("1"), sample("2"))

    def test_findings_sort_by_severity_and_can_be_narrowed(self):
        self.assertEqual(self.lost["oracle"], "comment-lost")
        page = self.json("findings", "--limit", "1")
        self.assertEqual((page["total"], page["findings"]), (2, [self.lost]))
        self.assertEqual(self.findings("--oracle", "comment-duplicated"), [self.repeated])
        self.assertEqual(self.finding(self.lost["id"][:6])["id"], self.lost["id"])


if __name__ == "__main__":
    unittest.main()
