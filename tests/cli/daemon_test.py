"""What fuzzd sweeps and when, as builds, corpora and its config change under it."""

import hashlib
import os
import shutil
import signal
import time
import unittest
from pathlib import Path

from serving import Served, target
from support import BIN, SAMPLE, SMALL, TARGET, ids, oracles, wait_until

ARROW = "int size(struct box *b) { return b->size; }\n"

TWO_TARGETS = TARGET + target("other")


class Builds(Served):
    def test_req_daemon_001_a_finding_goes_open_fixed_and_reopened_as_the_build_is_swapped(self):
        self.release("1", "lose-else")
        fuzzd = self.serve()
        fuzzd.wait_for("complete", version="planted 1")
        [finding] = fuzzd.findings(state="open")

        self.release("2")
        fuzzd.wait_for("complete", version="planted 2")
        self.assertEqual(ids(fuzzd.findings(state="fixed")), [finding["id"]])
        self.assertEqual(fuzzd.findings(state="open"), [])

        self.release("1", "lose-else")
        fuzzd.wait_for("complete", version="planted 1")
        self.assertEqual(ids(fuzzd.findings(state="reopened")), [finding["id"]])
        history = fuzzd.get(f"/findings/{finding['id']}")["history"]
        self.assertEqual([(event["state"], event["version"]) for event in history],
                         [("open", "planted 1"), ("fixed", "planted 2"), ("reopened", "planted 1")])

    def test_its_own_build_has_the_last_word_after_a_command_tried_another(self):
        self.build("lose-else")
        self.build(name="mended")
        fuzzd = self.serve()
        fuzzd.wait_for("complete")
        self.fuzzctl("recheck", "--exe", "./mended")
        fuzzd.wait(lambda: fuzzd.findings(state="reopened"), "it rechecks its own build")

    def test_a_build_is_not_pinned_until_it_has_settled(self):
        self.configure(settle="1h")
        fuzzd = self.serve()
        fuzzd.wait_for("complete")
        self.release("half-linked", "reject-all")
        fuzzd.wait_for("settling")
        self.release("2")
        self.configure()
        fuzzd.reload()
        fuzzd.wait_for("complete", version="planted 2")
        self.assertEqual([pin["version"] for pin in fuzzd.get("/pins", all="true")["pins"]],
                         ["planted 1.0", "planted 2"])

    def test_a_new_build_ends_the_turn_of_the_old_one(self):
        self.write("src/a.c", SAMPLE)
        self.configure('timeout = "1h"', turn="1h")
        self.release("1", "hang-goto")
        fuzzd = self.serve()
        fuzzd.wait_for("sweeping", version="planted 1")
        self.release("2")
        fuzzd.wait_for("complete", version="planted 2")

    def test_req_daemon_002_a_broken_target_is_parked_while_another_goes_on_and_recovers(self):
        self.configure(targets=TWO_TARGETS)
        self.build("lose-else", name="other")
        self.build("reject-all")
        fuzzd = self.serve()
        self.assertIn("the licence has expired", fuzzd.wait_for("parked")["health"]["reason"])
        fuzzd.wait_for("complete", "other", findings=1)
        fuzzd.wait(lambda: "the licence has expired" in self.fuzzctl("status").stdout,
                   "the command line says why")
        self.build()
        fuzzd.wait_for("complete", findings=0)

    def test_a_target_is_tried_again_until_its_executable_exists(self):
        (self.dir / "planted").unlink()
        fuzzd = self.serve()
        self.assertIn("planted", fuzzd.wait_for("parked")["health"]["reason"])
        self.build("lose-else")
        fuzzd.wait_for("complete", findings=1)


class Corpora(Served):
    def setUp(self):
        super().setUp()
        self.build("lose-else", "reject-arrow")

    def use(self, **keys):
        pairs = ", ".join(f'{key} = "{value}"' for key, value in keys.items())
        self.configure(targets=target(corpus=f"[{{ {pairs} }}]"))

    def git(self, *args):
        done = self.execute("git", "-C", "upstream", "-c", "user.name=Test",
                            "-c", "user.email=test@example.invalid", *args)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout.strip()

    def commit(self, name, text):
        self.write(f"upstream/{name}", text)
        self.git("init")
        self.git("add", ".")
        self.git("commit", "-m", name)
        return self.git("rev-parse", "HEAD")

    def pack(self, kind):
        """Returns an archive with SMALL in lib/ and ARROW outside it, and its SHA-256."""
        self.write("upstream/lib/a.c", SMALL)
        self.write("upstream/b.c", ARROW)
        path = Path(shutil.make_archive(str(self.dir / "release"), kind, self.dir / "upstream"))
        return path, hashlib.sha256(path.read_bytes()).hexdigest()

    def test_an_added_file_and_a_changed_file_are_swept(self):
        self.write("src/a.c", "int a;\n")
        fuzzd = self.serve()
        fuzzd.wait_for("complete", findings=0)
        self.write("src/deep/b.c", ARROW)
        fuzzd.wait_for("complete", findings=1)
        self.write("src/a.c", SMALL)
        fuzzd.wait_for("complete", findings=2)

    def test_a_git_corpus_is_swept_at_its_commit(self):
        self.commit("outside.c", ARROW)
        old, new = self.commit("lib/a.c", SMALL), self.commit("lib/b.c", ARROW)
        url = (self.dir / "upstream").as_uri()
        self.use(git=url, commit=old, folder="lib")
        fuzzd = self.serve()
        fuzzd.wait_for("complete")
        self.assertEqual(oracles(fuzzd.findings()), ["comment-lost"])
        self.use(git=url, commit=new, folder="lib")
        fuzzd.reload()
        fuzzd.wait_for("complete", findings=2)

    def test_a_commit_must_be_whole_and_must_exist(self):
        commit = self.commit("a.c", SMALL)
        url = (self.dir / "upstream").as_uri()
        for wrong, cause in [(commit[:12], "all 40"), (commit[::-1], "cannot fetch")]:
            self.use(git=url, commit=wrong)
            self.assertIn(cause, self.once(status=2).stderr)

    def test_an_archive_is_read_from_a_path(self):
        archive, digest = self.pack("zip")
        self.use(archive=archive.name, sha256=digest, folder="lib")
        self.once()
        self.assertEqual(oracles(self.findings()), ["comment-lost"])

    def test_an_archive_is_downloaded_once(self):
        archive, digest = self.pack("gztar")
        asked = []

        def answer(path, _):
            asked.append(path)
            return 200, archive.read_bytes()

        self.use(archive=self.mock(answer) + "/release.tar.gz", sha256=digest)
        self.once()
        self.assertEqual(oracles(self.findings()), ["comment-lost", "rejects-valid"])
        self.once()
        self.assertEqual(asked, ["/release.tar.gz"])

    def test_an_archive_with_another_hash_parks_the_target(self):
        archive, digest = self.pack("gztar")
        self.use(archive=archive, sha256=digest[::-1])
        fuzzd = self.serve()
        self.assertIn(f"its SHA-256 is {digest}", fuzzd.wait_for("parked")["health"]["reason"])
        self.assertEqual(fuzzd.findings(), [])
        fuzzd.stop()
        self.assertEqual(list(self.dir.glob(".fuzzd/corpora/*")), [])


class Signals(Served):
    def test_a_reload_adds_and_drops_targets(self):
        fuzzd = self.serve()
        fuzzd.wait_for("complete")
        self.build("lose-else", name="other")
        self.configure(targets=target("other"))
        fuzzd.reload()
        fuzzd.wait_for("complete", "other", findings=1)
        self.assertIsNone(fuzzd.target()["health"])
        fuzzd.post("/targets/planted/run", status=404)

    def test_a_build_that_changes_just_after_a_reload_is_swept(self):
        self.configure(settle="2s")
        fuzzd = self.serve()
        fuzzd.wait_for("complete")
        fuzzd.reload()
        fuzzd.wait_for("complete", runs=2)
        self.release("2")
        fuzzd.wait_for("complete", version="planted 2")

    def test_req_daemon_002_a_bad_config_leaves_the_old_one_in_force(self):
        fuzzd = self.serve()
        fuzzd.wait_for("complete")
        self.configure(windows=["at night"])
        fuzzd.process.send_signal(signal.SIGHUP)
        error = fuzzd.wait(lambda: fuzzd.get("/status")["config_error"], "it reports the config")
        self.assertRegex(error, "fuzzd.toml.*at night")
        fuzzd.wait_for_log("at night")
        self.assertIn(b"\nfuzzd_config_ok 0\n", fuzzd.fetch("/metrics").body)

        self.release("2", "lose-else")
        fuzzd.wait_for("complete", version="planted 2", findings=1)
        self.configure()
        fuzzd.reload()
        self.assertIsNone(fuzzd.get("/status")["config_error"])

    def test_req_sweep_001_a_sweep_that_is_stopped_and_resumed_ends_with_the_same_hits(self):
        self.write("src/b.c", SAMPLE)
        self.build("lose-else", "repeat-return", "cycle-plus")
        self.configure(lanes="[lane.pairs]\ncap = 60")
        tally = self.write("tally", "")
        self.env["LC_PLANTED_TALLY"] = str(tally)
        self.once()
        formats, labels, findings = tally.stat().st_size, self.labels(), ids(self.findings())
        self.assertGreater(len(labels), 50)

        self.forget_state()
        for how in (signal.SIGTERM, signal.SIGINT, signal.SIGTERM):
            moment = tally.stat().st_size + formats // 4
            fuzzd = self.serve()
            fuzzd.wait(lambda: tally.stat().st_size >= moment or fuzzd.target_is("complete"),
                       "the moment to stop")
            fuzzd.stop(how)
        fuzzd = self.serve()
        fuzzd.wait_for("complete")
        self.assertFalse(fuzzd.get("/runs")["runs"][-1]["complete"])
        self.assertEqual((self.labels(), ids(self.findings())), (labels, findings))

    def test_req_sweep_005_it_stops_while_a_probe_is_stuck_and_leaves_nothing_behind(self):
        fuzzd = self.serve_held()
        fuzzd.stop()
        wait_until(lambda: not self.processes(), "no child is left")
        self.assertEqual(os.listdir(self.env["TMPDIR"]), [])
        [status] = self.json("status")["targets"]
        self.assertEqual((status["complete"], status["health"]), (False, None))


class Schedule(Served):
    def test_with_no_window_a_target_is_swept_only_on_request(self):
        self.build(name="other")
        self.configure(targets=TWO_TARGETS, windows=[])
        fuzzd = self.serve()
        self.assertEqual(fuzzd.post("/targets/planted/run", status=202)["target"], "planted")
        fuzzd.wait_for("complete")
        fuzzd.wait_for("waiting", "other", runs=0)

    def test_it_sweeps_in_a_window_of_local_time_and_not_outside(self):
        def window(zone):
            hour = time.gmtime().tm_hour + zone
            return [f"{(hour - 1) % 24}:00-{(hour + 2) % 24}:00"]

        self.build(name="other")
        self.configure(targets=TWO_TARGETS, windows=window(0))
        fuzzd = self.serve(TZ="Etc/GMT-9")
        fuzzd.post("/targets/planted/run", status=202)
        fuzzd.wait_for("complete")
        fuzzd.wait_for("waiting", "other", runs=0)
        self.configure(targets=TWO_TARGETS, windows=window(9))
        fuzzd.reload()
        fuzzd.wait_for("complete", "other")

    def test_stop_ends_a_turn_and_holds_the_target_until_run(self):
        fuzzd = self.serve_held()
        fuzzd.post("/targets/planted/stop", status=202)
        fuzzd.wait(lambda: fuzzd.get("/runs")["runs"][0]["ended_at"], "its turn ends")
        self.open_gate()
        fuzzd.wait_for("stopped", complete=False, runs=1)
        fuzzd.post("/targets/planted/run", {"for": "10m"}, status=202)
        fuzzd.wait_for("complete", runs=2)

    def test_a_target_that_is_stuck_keeps_no_other_from_its_turn(self):
        self.write("src/a.c", SAMPLE)
        self.build("hang-goto", name="other")
        self.configure('timeout = "1h"', TWO_TARGETS, turn="1s")
        fuzzd = self.serve()
        fuzzd.wait_for("complete")
        self.assertGreater(fuzzd.target("other")["runs"], 0)

    def test_a_spent_budget_ends_the_sweep_also_over_a_restart(self):
        self.write("src/a.c", SAMPLE)
        self.build("hang-goto")
        self.configure('timeout = "1h"', budget="500ms")
        self.once()
        [swept] = self.json("status")["targets"]
        fuzzd = self.serve()
        fuzzd.wait(lambda: "budget" in fuzzd.wait_for("waiting")["health"]["reason"], "it says why")
        fuzzd.wait_for("waiting", complete=False, runs=swept["runs"])

    def test_a_full_disk_pauses_the_sweep(self):
        self.configure(min_free_mb=2_000_000_000)
        self.assertIn("MB free", self.once(status=2).stderr)
        fuzzd = self.serve()
        self.assertIn("MB free", fuzzd.wait_for("paused", runs=0)["health"]["reason"])
        self.configure()
        fuzzd.reload()
        fuzzd.wait_for("complete")

    def test_the_target_runs_at_low_priority(self):
        self.serve_held()
        children = [pid for pid in self.processes()
                    if Path(f"/proc/{pid}/exe").resolve() == BIN / "planted"]
        self.assertTrue(children)
        for pid in children:
            self.assertGreaterEqual(os.getpriority(os.PRIO_PROCESS, pid), 10)

    def test_once_ignores_windows_and_fails_only_if_a_target_is_parked(self):
        self.build("lose-else")
        self.configure(targets=TWO_TARGETS, windows=[])
        self.assertIn("other", self.once(status=2).stderr)
        self.assertEqual(oracles(self.findings("--target", "planted")), ["comment-lost"])
        self.build(name="other")
        self.assertNotIn("serving", self.once().stderr)
        self.assertEqual([one["complete"] for one in self.json("status")["targets"]], [True, True])


class Company(Served):
    def test_it_makes_way_for_a_command_that_sweeps_and_then_goes_on(self):
        self.write("more/b.c", ARROW)
        self.build("lose-else", "reject-arrow")
        fuzzd = self.serve_held()
        self.assertTrue(self.sweep("more")["complete"])
        self.assertEqual(oracles(fuzzd.findings()), ["rejects-valid"])
        self.open_gate()
        fuzzd.wait_for("complete", findings=2)

    def test_a_second_daemon_may_only_serve(self):
        self.serve().wait_for("complete")
        for args in (["--listen", "127.0.0.1:0"], ["--once"]):
            done = self.execute("fuzzd", *args)
            self.assertEqual(done.returncode, 2)
            self.assertIn("another fuzzd", done.stderr)
        reader = self.serve("--no-sweep")
        reader.wait_for("complete")
        reader.post("/targets/planted/run", status=409)

    def test_without_a_config_it_only_serves(self):
        (self.dir / "fuzzd.toml").unlink()
        status = self.serve().get("/status")
        self.assertEqual((status["sweeping"], status["targets"]), (False, []))


if __name__ == "__main__":
    unittest.main()
