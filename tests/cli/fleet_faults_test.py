"""The hits stay the same when a part of the fleet fails in the middle of a run."""

import shutil
import unittest

from fleeting import IP, Crew, Process


class Kills(Crew):
    def setUp(self):
        super().setUp()
        self.broker.start()
        self.crew = [self.worker(limit=0) for _ in range(3)]
        self.sweeper = self.coordinator(*self.SWEEP)
        self.hold_in_mid_run(self.sweeper, self.crew)

    def test_req_fleet_001_workers_are_killed(self):
        *victims, survivor = self.crew
        for victim in victims:
            victim.kill()
        for victim in victims:
            self.wait_for(victim, "lost", self.sweeper)
        # It has been held for longer than a lease by now.
        self.assertEqual(self.workers()[survivor.name]["state"], "working")
        self.finish_with(self.sweeper, [survivor])

    def test_req_fleet_001_the_broker_is_killed(self):
        self.broker.server.kill()
        # These tasks end while nobody can be told.
        self.crew[0].allow()
        self.broker.start()
        self.finish_with(self.sweeper, self.crew)

    def test_req_fleet_001_the_store_is_wiped_again_and_again(self):
        for _ in range(3):
            self.broker.server.kill()
            shutil.rmtree(self.broker.store)
            self.broker.store.mkdir()
            self.broker.start()
            self.wait(self.broker.streams, "the queue is back", self.sweeper)
        self.finish_with(self.sweeper, self.crew)

    def test_req_fleet_001_the_queue_is_deleted_under_a_broker_that_stays_up(self):
        [stream] = self.broker.streams()
        self.assertTrue(self.broker.ask(f"STREAM.DELETE.{stream}")["success"])
        self.crew.pop().kill()
        self.finish_with(self.sweeper, self.crew)

    def test_req_fleet_001_the_coordinator_is_killed(self):
        self.sweeper.kill()
        stored = self.stored_probes()
        result = self.finish_with(self.coordinator(*self.SWEEP), self.crew)
        self.assertEqual(stored + result["probes"], self.stored_probes())
        self.assertTrue(all(worker.is_up() for worker in self.crew))


class Network(Crew):
    """Each worker has a namespace, with a cable to that of the broker and the coordinator."""

    def namespace(self):
        """Returns its id, and a prefix for commands to run in it."""
        holder = Process(self, self.folder("namespace"),
                         ["unshare", "--net", "sh", "-c", "echo made; exec sleep 3600"])
        self.wait(holder.output, "there is a namespace", holder)
        within = ["nsenter", "--net", "--target", str(holder.process.pid)]
        self.ip(within, "link set lo up")
        return holder.process.pid, within

    def ip(self, within, command):
        done = self.execute(*within, IP, *command.split())
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_req_fleet_001_a_worker_is_cut_off_for_longer_than_its_lease(self):
        self.needs_namespaces("--net", IP, "link", "add", "type", "veth")
        _, hub = self.namespace()
        self.broker.config.write_text("jetstream {}\n")
        self.broker.start(hub)
        workers = []
        for number in range(3):
            pid, spoke = self.namespace()
            self.ip(hub, f"link add cable{number} type veth peer name cable netns {pid}")
            for within, cable, host in (hub, f"cable{number}", 1), (spoke, "cable", 2):
                self.ip(within, f"address add 10.0.{number}.{host}/24 dev {cable}")
                self.ip(within, f"link set {cable} up")
            workers.append(self.worker(url=f"nats://10.0.{number}.1", within=spoke, limit=0))
        run = self.coordinator(*self.SWEEP, url="nats://127.0.0.1", within=hub)
        self.hold_in_mid_run(run, workers)

        stray, keeper, helper = workers
        self.ip(hub, "link set cable0 down")
        before = self.wait_for(stray, "lost", run)["chunks"]
        # It finishes a task that is no longer its own.
        stray.allow()
        self.hold_in_mid_run(run, [helper])
        self.ip(hub, "link set cable0 up")
        self.wait(lambda: self.workers()[stray.name]["chunks"] > before + 1, "it works again", run)
        self.assertEqual(self.workers()[stray.name]["state"], "working")
        self.finish_with(run, [keeper, helper])


if __name__ == "__main__":
    unittest.main()
