"""Workers give the hits of a single process, whenever they come and go."""

import signal
import unittest

from fleeting import BUGS, Crew, Fleet, lanes
from options_test import OPTIONS


class ComingAndGoing(Crew):
    def test_req_fleet_001_three_workers_that_start_before_the_broker(self):
        workers = [self.worker(limit=0) for _ in range(3)]
        for worker in workers:
            self.wait_for_log(worker, "(?i)wait")
        self.broker.start()
        run = self.coordinator(*self.SWEEP)
        self.hold_in_mid_run(run, workers)
        for worker in workers:
            self.assertEqual(self.wait_for(worker, "working", run)["threads"], 1)
        result = self.finish_with(run, workers)

        self.assertEqual(result["probes"], sum(lane[0] for lane in self.expected["lanes"].values()))
        self.assertEqual(sum(one["probes"] for one in result["workers"]), result["probes"])
        self.assertCountEqual(self.workers(), [worker.name for worker in workers])
        for one in self.workers().values():
            self.assertEqual((one["state"], one["reason"]), ("idle", None))
            for key in "probes", "chunks", "probes_per_second", "busy", "seen_at":
                self.assertGreater(one[key], 0, one)
        for worker in workers:
            self.assertIn(worker.name, self.fuzzctl("status").stdout)
        self.assertEqual(self.broker.streams(), [])
        self.assertEqual([worker.stop() for worker in workers], [0, 0, 0])

    def test_workers_join_late_and_give_their_tasks_back_as_they_leave(self):
        self.broker.start()
        # No lease lapses in this test.
        run = self.coordinator(*self.SWEEP, lease="1h")
        self.wait(self.broker.streams, "there is a queue", run)
        self.assertEqual(self.stored_probes(), 0)
        for how in signal.SIGTERM, signal.SIGINT:
            worker = self.worker(limit=0)
            self.hold_in_mid_run(run, [worker])
            self.assertEqual(worker.stop(how), 0)
            self.wait_for(worker, "left", run)
        self.finish_with(run, [self.worker()])


class Settings(Fleet):
    def setUp(self):
        super().setUp()
        self.broker.start()
        for _ in range(3):
            self.worker()

    def same_as_alone(self, *args):
        expected = self.alone(*args)
        self.assertTrue(expected["labels"])
        result = self.share(*args)
        self.assertEqual(sum(one["probes"] for one in result["workers"]), result["probes"])
        self.assert_ledger(expected)

    def test_varied_options(self):
        self.configure(OPTIONS)
        self.build("lose-compact", "lose-compact-sorted")
        self.same_as_alone("--lane", "gaps", "--vary", "style", "--vary", "imports")
        self.assertIn(["--compact"], [finding["args"] for finding in self.findings()])

    def test_another_build_as_the_reference(self):
        self.build(*BUGS[1:], name="old", flags=["--indent=4"])
        self.same_as_alone(*lanes("corpus", "whitespace"), "--against", "./old")
        self.assertTrue(self.findings("--oracle", "drift"))

    def test_exact_probes_of_one_half_with_an_argument(self):
        self.build("lose-compact")
        self.same_as_alone("--lane", "gaps", "--exact", "--half", "written", "--arg=--compact")

    def test_the_settings_of_the_lanes_that_write_programs(self):
        self.configure("[lane.nesting]\ndepth = 40\n[lane.size]\nbytes = 100\n"
                       "[lane.project]\ntrials = 2")
        self.build("deep-layout", "crash-return-not", "crash-union")
        self.same_as_alone(*lanes("random", "matrix", "nesting", "size", "project"),
                           "--count", "30", "--seed", "7", "--size", "30", "--no-comments",
                           "--construct", "not")

    def test_the_same_workers_serve_a_new_build(self):
        first = self.share("--lane", "gaps")
        self.build()
        second = self.share("--lane", "gaps", status=0)
        self.assertEqual((second["probes"], second["hits"]), (first["probes"], 0))
        self.assertEqual({finding["state"] for finding in self.findings()}, {"fixed"})
        self.assertEqual(self.sweep(lane="gaps", status=0)["probes"], 0)


if __name__ == "__main__":
    unittest.main()
