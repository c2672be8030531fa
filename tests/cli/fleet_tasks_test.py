"""How work is shared out: deadly chunks, shrinking, slow workers and budgets."""

import unittest

from fleeting import SMITH, Fleet

COUNT = 120
DEADLY = 9


class Tasks(Fleet):
    def setUp(self):
        super().setUp()
        self.broker.start()

    def lane(self):
        [lane] = self.status()["lanes"]
        return lane

    def outlive_poison(self, poison, *args, status):
        """Keeps two workers up until the run ends. Returns it, its JSON, and who died."""
        run = self.coordinator(*args, lease="1s")
        workers, dead = [], []

        def has_ended():
            dead.extend(worker.name for worker in workers if not worker.is_up())
            workers[:] = [worker for worker in workers if worker.name not in dead]
            self.assertLess(len(dead), 10, self.logs())
            workers.extend(self.worker(RELAY_POISON=poison) for _ in range(2 - len(workers)))
            return not run.is_up()

        self.wait(has_ended, "the run ends")
        for worker in workers:
            self.assertEqual(worker.stop(), 0)
        return run, self.result(run, status), dead

    def test_req_fleet_002_a_chunk_that_kills_workers_is_set_aside(self):
        self.script("smith", f'#!/bin/sh\n[ $1 != {2 ** 32 + DEADLY} ] || echo "int poison;"\n'
                             'echo "int a$1;"\n')
        self.configure(SMITH)
        sweep = "--lane", "smith", "--count", str(COUNT), "--seed", "1"
        run, _, dead = self.outlive_poison("poison", *sweep, status=2)
        status, lane = self.status(), self.lane()
        [chunk] = status["set_aside"]
        self.assertEqual((chunk["lane"], chunk["language"], chunk["path"]), ("smith", "mini", None))
        self.assertIn(DEADLY, range(chunk["first"], chunk["last"] + 1))
        self.assertEqual(len(dead), 3)
        self.assertCountEqual(chunk["workers"], dead)
        self.assertRegex(run.log() + run.output(), "set.aside")
        self.assertIn("smith", run.log() + run.output())

        size = chunk["last"] + 1 - chunk["first"]
        self.assertFalse(status["complete"])
        self.assertEqual((lane["position"], lane["probes"]), (chunk["first"], COUNT - size))
        self.assertEqual(lane["ahead"], COUNT - size - chunk["first"])
        self.assertGreater(lane["ahead"], 0)
        self.assertIn(f"{lane['position']}/{COUNT} +{lane['ahead']}", self.fuzzctl("status").stdout)
        self.assertIn('fuzzd_set_aside_chunks{target="planted"} 1\n',
                      self.serve("--no-sweep").fetch("/metrics").body.decode())

        _, _, dead = self.outlive_poison("poison", *sweep, status=2)
        self.assertEqual((dead, self.status()["set_aside"]), ([], [chunk]))

        result = self.sweep(*sweep, lane=None, status=0)
        self.assertEqual((result["probes"], result["complete"]), (size, True))
        self.assertEqual((self.status()["set_aside"], self.lane()["ahead"]), ([], 0))

    def test_a_finding_that_kills_workers_stays_unshrunk(self):
        self.build("lose-else")
        # Only shrinking writes this comment.
        _, result, dead = self.outlive_poison("/*c*/", "--lane", "whitespace", "--lane", "pairs",
                                              status=1)
        self.assertGreaterEqual(len(dead), 3)
        self.assertFalse(result["complete"])
        self.assertGreater(result["unshrunk"], 0)

    def test_a_group_is_shrunk_at_most_once_however_many_workers_meet_it(self):
        self.grow_corpus(6)
        sweep = "--lane", "gaps", "--lane", "runs"
        workers = [self.worker()]
        [one] = self.share(*sweep)["workers"]
        self.assertGreaterEqual(one["shrunk"], len(self.findings()))
        expected = self.ledger()

        self.forget_state()
        workers[0].allow(0)
        workers += [self.worker(limit=0) for _ in range(2)]
        run = self.coordinator(*sweep)
        self.wait(lambda: all(worker.is_held() for worker in workers), "all have a task", run)
        for worker in workers:
            worker.allow()
        shrunk = sum(each["shrunk"] for each in self.result(run)["workers"])
        self.assertLessEqual(shrunk, self.sql("SELECT count(*) FROM hit_groups")[0][0])
        self.assert_ledger(expected)

    def endless(self, *args):
        """Starts a run in which each index is one probe with a comment."""
        self.script("smith", '#!/bin/sh\necho "int a$1; /* fz000 */"\n')
        self.configure(SMITH)
        return self.coordinator("--lane", "smith", "--seed", "1", *args)

    def test_a_much_slower_worker_gets_smaller_tasks(self):
        self.build()
        self.grow_corpus(40)
        fast, slow = self.worker(RELAY_DELAY="0.002"), self.worker(RELAY_DELAY="0.05")
        run = self.coordinator("--lane", "gaps", "--exact")

        def after(chunks):
            def counts():
                workers = self.workers()
                return workers.get(slow.name, {}).get("chunks", 0) >= chunks and workers

            return self.wait(counts, f"the slow one has done {chunks} chunks", run)

        # The first tasks are small for everyone.
        early = after(2)
        late = after(early[slow.name]["chunks"] + 3)
        sizes = [(late[one.name]["probes"] - early[one.name]["probes"])
                 / (late[one.name]["chunks"] - early[one.name]["chunks"]) for one in (fast, slow)]
        self.assertGreater(sizes[0], 2 * sizes[1])

    def test_at_the_end_of_a_budget_the_workers_drain_and_serve_the_next_run(self):
        workers = [self.worker(), self.worker()]
        for worker in workers:
            self.wait_for_log(worker, "(?i)wait")
        total = 0
        for _ in range(2):
            position = self.lane()["position"] if total else 0
            result = self.result(self.endless("--for", "3s"), status=0)
            total += result["probes"]
            lane = self.lane()
            self.assertGreater(lane["position"], position)
            self.assertEqual((lane["probes"], lane["position"] + lane["ahead"]), (total, total))
            self.assertEqual({one["state"] for one in result["workers"]}, {"idle"})
            self.assertTrue(all(worker.is_up() for worker in workers))

    def test_a_task_that_outlasts_the_budget_is_left_to_the_next_run(self):
        self.grow_corpus(3)
        stuck, free = self.worker(limit=0), self.worker(limit=0)
        run = self.coordinator("--lane", "gaps", "--for", "4s")
        self.wait(lambda: stuck.is_held() and free.is_held(), "both have a task", run)
        free.allow()
        self.assertFalse(self.result(run)["complete"])
        self.assertEqual(free.stop(), 0)
        stuck.allow()
        self.assertGreater(self.share("--lane", "gaps")["probes"], 0)
        self.assertEqual(self.labels(), self.alone("--lane", "gaps")["labels"])


if __name__ == "__main__":
    unittest.main()
