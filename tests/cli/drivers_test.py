"""Packing and the three drivers agree, and a target's failure costs no other result."""

import unittest

from support import SAMPLE, Project, ids, oracles

DRIVERS = ("process", "batch", "worker")


class Drivers(Project):
    def results(self, *args):
        self.forget_state()
        run = self.sweep("--half", "written", *args)
        return run["probes"], self.labels(), ids(self.findings())

    def test_req_sweep_003_packed_finds_what_exact_finds(self):
        self.write("src/a.c", SAMPLE)
        self.build("lose-else", "repeat-return", "grow-case", "drop-not", "reject-arrow")
        exact = self.results("--exact")
        self.assertGreaterEqual(len(exact[2]), 5)
        self.assertEqual(self.results(), exact)

    def test_req_sweep_003_the_drivers_agree_on_a_target_that_crashes_and_rejects(self):
        self.write("src/a.c", "int f() {\n  return a[0]->b;\n}\n")
        self.build("crash-subscript", "reject-arrow", "repeat-return")
        expected = self.results("--driver", "process")
        self.assertEqual(oracles(self.findings()), ["comment-duplicated", "crash", "rejects-valid"])
        for driver in DRIVERS[1:]:
            with self.subTest(driver):
                self.assertEqual(self.results("--driver", driver), expected)

    def verdicts(self, *args):
        """Checks files of which only the middle one has a comment after `goto`."""
        for name in ("a", "e"):
            self.write(f"src/{name}.c", f"int {name}() {{ return /* twice */ 1; }}\n")
        for name in ("b", "d"):
            self.write(f"src/{name}.c", f"int   {name};\n")
        self.write("src/c.c", "int c() { goto /* on */ out; }\n")
        files = self.json("check", "-j1", "src", *args, status=1)["files"]
        repeated = ["comment-duplicated"]
        self.assertEqual([oracles(file["violations"][:1]) for file in files[:2] + files[3:]],
                         [repeated, [], [], repeated])
        return files[2]["violations"]

    def test_req_sweep_004_a_hang_loses_no_other_result(self):
        self.build("hang-goto", "repeat-return")
        for driver in DRIVERS:
            with self.subTest(driver):
                violations = self.verdicts("--driver", driver, "--timeout", "0.2s")
                self.assertEqual(oracles(violations), ["hang"])
                self.assertEqual(self.processes(), [])

    def test_req_sweep_004_the_memory_limit_ends_a_hog(self):
        self.configure("memory_mb = 64")
        self.build("hog-goto", "repeat-return")
        for driver in DRIVERS:
            with self.subTest(driver):
                self.assertIn("memory", self.verdicts("--driver", driver)[0]["summary"])

    def test_req_sweep_004_the_output_limit_ends_a_flood(self):
        self.build("flood-goto", "repeat-return")
        for driver in DRIVERS:
            with self.subTest(driver):
                self.assertIn("output", self.verdicts("--driver", driver)[0]["summary"])

    def test_req_cli_004_a_command_needs_no_config(self):
        (self.dir / "fuzzd.toml").unlink()
        self.write("src/a.c", "int f() { return 1; }\n")
        self.sweep("--language", "c", "src", "--", "planted", "--bug=repeat-return")
        (finding,) = self.findings()
        self.assertEqual((finding["target"], finding["oracle"]), ("planted", "comment-duplicated"))
        self.fuzzctl("repro", finding["id"], status=1)


if __name__ == "__main__":
    unittest.main()
