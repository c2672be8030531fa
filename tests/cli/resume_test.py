"""A sweep's results do not depend on kills, threads or the order of its runs."""

import json
import random
import signal
import unittest

from support import PATIENCE, SAMPLE, SMALL, Project, ids, wait_until


class Resume(Project):
    def test_req_sweep_001_a_killed_sweep_ends_with_the_same_hits_at_any_number_of_threads(self):
        self.write("src/b.c", SAMPLE)
        self.build("lose-else", "repeat-return", "cycle-plus")
        tally = self.write("tally", "")
        command = ["fuzzctl", "run", "--pairs-cap", "60"]
        self.start(*command, "-j1", LC_PLANTED_TALLY=str(tally)).communicate(timeout=PATIENCE)
        formats, labels, findings = tally.stat().st_size, self.labels(), ids(self.findings())
        self.assertGreater(len(labels), 50)

        for jobs in (1, 2, 4):
            with self.subTest(jobs=jobs):
                self.forget_state()
                moments = random.Random(jobs)
                kills = 0
                for _ in range(4):
                    moment = tally.stat().st_size + moments.randrange(1, formats // 2)
                    sweep = self.start(*command, f"-j{jobs}", LC_PLANTED_TALLY=str(tally))
                    wait_until(lambda: tally.stat().st_size >= moment or sweep.poll() is not None,
                               "the moment to kill")
                    sweep.kill()
                    kills += sweep.wait() == -signal.SIGKILL
                    wait_until(lambda: not self.processes(), "no child is left")
                self.assertGreater(kills, 0)
                self.assertTrue(self.sweep(*command[2:], lane=None, jobs=jobs)["complete"])
                self.assertEqual(self.labels(), labels)
                self.assertEqual(ids(self.findings()), findings)

    def test_req_sweep_005_a_child_that_is_stuck_does_not_outlive_a_killed_sweep(self):
        sweep = self.start_held_sweep()
        self.assertGreater(len(self.processes()), 1)
        sweep.kill()
        wait_until(lambda: not self.processes(), "no child is left")
        self.assertTrue(self.sweep(status=0)["complete"])

    def test_an_interrupted_sweep_is_not_complete_and_goes_on(self):
        sweep = self.start_held_sweep()
        sweep.send_signal(signal.SIGINT)
        sweep.communicate(timeout=PATIENCE)
        wait_until(lambda: not self.processes(), "no child is left")
        self.assertFalse(self.json("status")["targets"][0]["complete"])
        self.assertGreater(self.sweep(status=0)["probes"], 0)

    def test_req_sweep_002_a_finished_sweep_runs_again_as_complete(self):
        self.find("lose-else")
        again = self.sweep()
        self.assertEqual((again["probes"], again["findings"], again["complete"]), (0, 1, True))
        self.assertIn("complete", self.fuzzctl("run", "--lane", "gaps", status=1).stdout)

    def test_a_run_ends_before_its_budget_once_its_lanes_are_exhausted(self):
        findings = ids(self.find_two())
        labels = self.labels()
        self.forget_state()
        self.assertTrue(self.sweep("--for", "1h")["complete"])
        self.assertEqual((ids(self.findings()), self.labels()), (findings, labels))

    def test_req_sweep_002_adding_a_file_sweeps_only_that_file(self):
        self.sweep(status=0)
        self.write("src/b.c", SAMPLE)
        alone = self.sweep("--state", "other", "src/b.c", status=0)["probes"]
        self.assertEqual(self.sweep(status=0)["probes"], alone)

    def test_a_copy_of_a_file_is_not_swept_again(self):
        self.sweep(status=0)
        self.write("src/copy.c", SMALL)
        self.assertEqual(self.sweep(status=0)["probes"], 0)

    def test_a_second_sweeper_is_refused_while_readers_work(self):
        finding = self.find("lose-else")
        self.write("src/b.c", SAMPLE)
        sweep = self.start_held_sweep()
        self.refuses("another sweep", "run")
        self.assertEqual(ids(self.findings()), [finding["id"]])
        self.assertFalse(self.json("status")["targets"][0]["complete"])
        self.fuzzctl("repro", finding["id"], status=1)
        self.fuzzctl("note", finding["id"], "written during a sweep")
        self.assertTrue(json.loads(self.finish(sweep)[0])["complete"])
        self.assertEqual(self.finding(finding["id"])["note"], "written during a sweep")


if __name__ == "__main__":
    unittest.main()
