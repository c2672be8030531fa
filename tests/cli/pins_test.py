"""Builds: what belongs to one, keeping them, and comparing or bisecting them."""

import json
import sys
import unittest

from support import SAMPLE, Project, oracles


class Pins(Project):
    def versions(self, *args):
        return [pin["version"] for pin in self.json("pins", *args)["pins"]]

    def test_req_pin_001_a_rebuild_during_a_sweep_never_mixes_builds(self):
        self.build("lose-else")
        sweep = self.start_held_sweep("--driver", "batch")
        self.build("repeat-return")
        first = json.loads(self.finish(sweep)[0])
        self.assertTrue(first["complete"])
        self.assertEqual(oracles(self.findings()), ["comment-lost"])
        second = self.sweep()
        self.assertNotEqual(second["pin"], first["pin"])
        self.assertEqual(second["probes"], first["probes"])
        self.assertEqual({finding["oracle"]: finding["state"] for finding in self.findings()},
                         {"comment-lost": "fixed", "comment-duplicated": "open"})

    def test_req_pin_001_a_declared_file_that_changes_during_a_sweep_stops_it(self):
        flags = self.write("flags", "")
        self.script("planted", f'#!/bin/sh\nexec planted --flags "{flags}" "$@"\n')
        sweep = self.start_held_sweep("--driver", "batch", "--pin-file", "flags")
        self.write("flags", "--bug=lose-else\n")
        self.assertIn("changed during the run", self.finish(sweep)[1])
        self.assertEqual((sweep.returncode, self.labels()), (2, []))
        self.sweep("--pin-file", "flags")

    def test_a_file_in_an_argument_is_pinned(self):
        self.write("flags", "--bug=lose-else\n")
        arguments = ["--arg=--flags", "--arg=flags"]
        old = self.sweep(*arguments)["pin"]
        self.write("flags", "")
        self.assertNotEqual(self.sweep(*arguments, status=0)["pin"], old)
        self.fuzzctl("repro", self.findings()[0]["id"], "--pin", old, status=1)

    def test_the_script_of_an_interpreter_is_pinned(self):
        (self.dir / "fuzzd.toml").unlink()
        self.write("src/a.c", "int a;\n")
        command = ["--language", "c", "src", "--", sys.executable, "app.py"]
        self.write("app.py", "import sys\nprint(sys.stdin.read().replace('a', 'b').strip())\n")
        old = self.sweep(*command, lane="corpus")
        self.assertEqual(old["target"], "app.py")
        self.write("app.py", "import sys\nprint(sys.stdin.read().strip())\n")
        self.assertNotEqual(self.sweep(*command, lane="corpus", status=0)["pin"], old["pin"])
        self.fuzzctl("repro", old["failing"][0])
        self.fuzzctl("repro", old["failing"][0], "--pin", old["pin"], status=1)

    def test_req_pin_002_a_finding_replays_after_its_build_is_deleted(self):
        finding = self.find("lose-else")
        (self.dir / "planted").unlink()
        self.assertIn("kept copy", self.fuzzctl("repro", finding["id"], status=1).stderr)

    def test_old_pins_are_pruned_but_those_added_by_hand_stay(self):
        self.write("fuzzd.toml", "keep_pins = 2\n" + self.read("fuzzd.toml"))
        self.assertTrue(self.json("pins", "add")["pins"][0]["held"])
        for release in ("2.0", "3.0", "4.0"):
            self.build(flags=[f"--release={release}"])
            self.sweep(lane="corpus", status=0)
        self.assertEqual(self.versions(), ["planted 1.0", "planted 3.0", "planted 4.0"])
        self.assertEqual(len(self.versions("list", "--all")), 4)
        self.assertEqual(self.versions("prune", "--keep", "1"), ["planted 3.0"])
        (pruned,) = self.json("pins", "prune", "1.0")["pins"]
        self.assertEqual(self.versions(), ["planted 4.0"])
        self.assertFalse((self.dir / ".fuzzd/pins" / pruned["pin"]).exists())
        self.refuses("pruned", "repro", "a.c[block]@3", "--pin", pruned["pin"])

    def test_req_pin_002_bisect_names_the_first_pin_with_the_bug_and_the_first_without(self):
        finding = self.find("lose-else")
        self.refuses("fewer than two pins", "bisect", finding["id"])
        self.build(name="v1.10", flags=["--release=1.10"])
        self.build("lose-else", name="v1.9", flags=["--release=1.9"])
        self.fuzzctl("pins", "add", "./v1.10", "./v1.9")
        self.assertIn("oldest", self.fuzzctl("bisect", finding["id"]).stdout)
        self.build(name="v0.5", flags=["--release=0.5"])
        self.fuzzctl("pins", "add", "./v0.5")
        (episode,) = self.json("bisect", finding["id"])["episodes"]
        self.assertEqual({key: pin["version"] for key, pin in episode.items()},
                         {"last_good": "planted 0.5", "first_bad": "planted 1.0",
                          "first_fixed": "planted 1.10"})


class TwoBuilds(Project):
    def test_drift_is_found_against_a_path_or_a_pin(self):
        self.build(name="old", flags=["--indent=4"])
        pin = self.json("pins", "add", "./old")["pins"][0]["pin"]
        self.sweep("--against", "./old", lane="corpus")
        (finding,) = self.findings()
        self.assertEqual(finding["oracle"], "drift")
        shown = self.json("repro", finding["id"], status=1)
        self.assertEqual([self.execute("sh", "-c", line).stdout for line in shown["commands"]],
                         [shown["output"], shown["reference_output"]])
        by_pin = self.sweep("--against", pin[:12], lane="corpus")
        self.assertEqual(by_pin["failing"], [finding["id"]])
        self.sweep(lane="corpus", status=0)

    def test_failures_of_the_reference_alone_are_counted_apart(self):
        self.write("src/a.c", SAMPLE)
        self.build("reject-arrow", name="old")
        self.assertGreater(self.sweep("--against", "./old", status=0)["reference_failed"], 0)

    def test_a_build_is_not_compared_with_itself(self):
        self.build(name="copy")
        self.refuses("same build", "run", "--against", "./copy")

    def test_only_new_passes_a_build_that_fixes_a_bug(self):
        self.build("lose-dangling", name="old")
        self.assertEqual(self.sweep("--against", "./old", "--only-new", status=0)["failing"], [])

    def test_req_baseline_003_only_new_fails_only_on_what_the_reference_does_not_do(self):
        gate = ["--against", "./old", "--only-new"]
        self.build("lose-else", name="old", flags=["--release=0.9"])
        self.build("lose-else")
        old = self.sweep(*gate, status=0)["in_reference"]
        self.assertIn(self.findings("--oracle", "comment-lost")[0]["id"], old)
        self.build("lose-else", "repeat-return")
        run = self.sweep(*gate)
        self.assertIn(self.findings("--oracle", "comment-duplicated")[0]["id"], run["failing"])
        self.assertEqual(run["in_reference"], old)


if __name__ == "__main__":
    unittest.main()
