"""The gate is green until something new breaks, or an accepted finding is fixed."""

import unittest

from support import SAMPLE, Project, ids


class Baseline(Project):
    def setUp(self):
        super().setUp()
        self.lost, self.repeated = self.find_two()
        self.both = ids([self.lost, self.repeated])

    def accept_all(self):
        return self.json("baseline", "update", "--reason", "reported upstream")

    def test_req_cli_001_known_findings_pass_and_a_new_one_fails(self):
        self.assertEqual(sorted(self.accept_all()["added"]), self.both)
        self.assertEqual(sorted(self.sweep(status=0)["known"]), self.both)
        self.assertEqual(self.fuzzctl("findings").stdout.count("known"), 2)
        self.build("lose-else", "repeat-return", "lose-dangling")
        run = self.sweep()
        self.assertEqual(sorted(run["known"]), self.both)
        self.assertTrue(set(run["failing"]).isdisjoint(self.both))

    def test_req_baseline_002_a_stale_entry_fails_and_is_named(self):
        self.accept_all()
        self.build("lose-else")
        text = self.fuzzctl("run", "--lane", "gaps", status=1).stdout
        self.assertIn(f"stale: {self.repeated['id']}", text)
        self.json("baseline", "remove", self.repeated["id"])
        self.sweep(status=0)

    def test_req_baseline_002_a_narrowed_run_calls_nothing_stale_that_still_fails(self):
        self.accept_all()
        self.write("other.c", "int a;\n")
        self.build("lose-else", "repeat-return", flags=["--release=2.0"])
        self.assertEqual(self.sweep("other.c", lane="corpus", status=0)["stale"], [])

    def test_a_run_in_another_language_calls_nothing_stale(self):
        self.accept_all()
        self.build()
        self.write("other.js", "let a = 1;\n")
        run = self.sweep("--language", "javascript", "other.js", lane="corpus", status=0)
        self.assertEqual(run["stale"], [])

    def test_req_baseline_001_the_file_works_in_a_fresh_state_with_another_corpus(self):
        self.accept_all()
        self.forget_state()
        self.write("src/a.c", SAMPLE)
        self.assertEqual(sorted(self.sweep(status=0)["known"]), self.both)
        self.forget_state()
        self.write("src/a.c", "int a;\n")
        self.build("lose-else")
        self.assertEqual(self.sweep()["stale"], [self.repeated["id"]])

    def test_an_entry_carries_its_merges(self):
        self.fuzzctl("merge", self.lost["id"], self.repeated["id"])
        self.accept_all()
        self.assertEqual(ids(self.json("baseline", "list")["entries"]), [self.lost["id"]])
        self.forget_state()
        self.build("repeat-return")
        self.assertEqual(self.sweep(status=0)["known"], [self.lost["id"]])

    def test_a_merged_entry_can_be_split_again(self):
        self.fuzzctl("merge", self.lost["id"], self.repeated["id"])
        self.accept_all()
        self.fuzzctl("split", self.lost["id"])
        self.assertEqual(sorted(self.sweep(status=0)["known"]), self.both)
        entries = self.json("baseline")["entries"]
        self.assertEqual([entry["reason"] for entry in entries], ["reported upstream"] * 2)

    def test_entries_without_a_reason_are_counted(self):
        self.fuzzctl("baseline", "update")
        self.assertIn("without a reason: 2", self.fuzzctl("run", "--lane", "gaps").stdout)
        self.json("baseline", "add", self.lost["id"], "--reason", 'see "the docs"')
        self.assertEqual(self.sweep(status=0)["without_reason"], 1)
        self.assertEqual(self.finding(self.lost["id"])["reason"], 'see "the docs"')

    def test_an_entry_deleted_from_the_file_fails_again(self):
        self.accept_all()
        self.write("fuzzd.baseline", self.read("fuzzd.baseline").rsplit("[[finding]]", 1)[0])
        self.assertEqual(self.sweep()["failing"], self.both[1:])

    def test_a_tagged_finding_still_fails(self):
        self.configure('[[tag]]\nname = "upstream"\nmatch = "else"')
        self.assertEqual(sorted(self.sweep()["failing"]), self.both)
        self.assertEqual([finding["tags"] for finding in self.findings()], [["upstream"], []])

    def test_update_names_all_that_it_adds_and_drops_and_keeps_reasons(self):
        self.accept_all()
        self.build("lose-else", "lose-dangling")
        new = self.sweep()["failing"]
        lines = self.fuzzctl("baseline", "update").stdout.splitlines()
        self.assertCountEqual([line.split()[:2] for line in lines[:-1]],
                              [["added", one] for one in new] + [["dropped", self.repeated["id"]]])
        self.assertEqual(self.finding(self.lost["id"])["reason"], "reported upstream")
        text = self.read("fuzzd.baseline")
        self.fuzzctl("baseline", "update")
        self.assertEqual(self.read("fuzzd.baseline"), text)

    def test_a_checkout_with_windows_line_ends_reads_the_same(self):
        self.accept_all()
        entries = self.json("baseline")
        self.write("fuzzd.baseline", "\ufeff" + self.read("fuzzd.baseline").replace("\n", "\r\n"))
        self.assertEqual(self.json("baseline"), entries)

    def test_a_reason_stays_readable_in_any_alphabet(self):
        for reason in ("déjà signalé, 已知", "a\tb\\c\x1b"):
            self.fuzzctl("baseline", "add", self.lost["id"], "--reason", reason)
            self.assertEqual(self.json("baseline")["entries"][0]["reason"], reason)
            self.assertEqual(reason in self.read("fuzzd.baseline"), reason.isprintable())

    def test_an_edit_that_would_rename_an_entry_is_refused(self):
        self.accept_all()
        self.write("fuzzd.baseline", self.read("fuzzd.baseline").replace("before else", "by else"))
        self.refuses(r"fuzzd\.baseline:\d+: id: .*signature", "run")

    def test_a_damaged_file_is_refused_and_left_alone(self):
        self.accept_all()
        text = "<<<<<<< ours\n" + self.read("fuzzd.baseline")
        self.write("fuzzd.baseline", text)
        self.refuses(r"fuzzd\.baseline:1", "run")
        self.refuses(r"fuzzd\.baseline:1", "baseline", "update")
        self.assertEqual(self.read("fuzzd.baseline"), text)


if __name__ == "__main__":
    unittest.main()
