"""Damaged files may be rejected, and must not make the target crash, hang or go on for ever."""

import subprocess
import unittest

from support import PATIENCE
from writing import Writing, kinds

SOURCE = 'int f(int a) { return g("b"); /* c */ }\n'


class Broken(Writing):
    lane = "broken"

    def setUp(self):
        super().setUp()
        self.write("src/a.c", SOURCE)

    def bytes_of(self, *argv):
        return subprocess.run(argv, cwd=self.dir, env=self.env, capture_output=True,
                              timeout=PATIENCE)

    def test_clean_rejections_pass(self):
        run = self.sweep(status=0)
        self.assertGreater(run["probes"], 50)
        self.assertEqual((run["hits"], run["complete"]), (0, True))
        label = f"a.c[broken:drop-bracket]@{SOURCE.index('(')}"
        shown = self.json("repro", label)
        self.assertEqual(shown["input"], SOURCE.replace("(", "", 1))
        self.assertIn("a bracket closes nothing", shown["stderr"])
        self.refuses("no such probe", "repro", "a.c[broken:drop-bracket]@1")

    def test_the_crash_pattern_is_not_used(self):
        self.configure('crash_pattern = "bracket"')
        self.sweep(status=0)

    def test_a_crash(self):
        finding = self.find("crash-unclosed")
        self.assert_replays(finding, "crash")
        self.assertEqual(kinds(self.labels()), ["broken:cut-inside", "broken:unterminated"])
        self.assertEqual(finding["minimal"].strip(), "/*")
        self.refuses("no program", "promote", finding["id"], "--out", "fixtures")

    def test_each_driver_finds_the_same_crashes(self):
        self.find("crash-unclosed")
        labels = self.labels()
        for driver in ("batch", "process"):
            self.forget_state()
            self.sweep("--driver", driver)
            self.assertEqual(self.labels(), labels, driver)

    def test_a_crash_in_the_second_pass(self):
        self.build("mangle-backslash")
        self.sweep(status=0)
        self.build("mangle-backslash", "crash-backtick")
        self.sweep()
        [finding] = self.findings()
        self.assert_replays(finding, "crash")
        self.assertIn("pass 2", finding["summary"])

    def test_a_hang(self):
        self.write("src/a.c", "int a;\n")
        self.configure('timeout = "200ms"')
        finding = self.find("hang-nul")
        self.assertEqual((finding["oracle"], kinds(self.labels())), ("hang", ["broken:byte-00"]))
        self.assertIn("\0", finding["minimal"])
        self.build()
        self.sweep(status=0)

    def test_an_output_that_never_settles(self):
        for bug, how in [("grow-backslash", "grows"), ("cycle-backslash", "cycles")]:
            with self.subTest(bug):
                self.forget_state()
                finding = self.find(bug)
                self.assert_replays(finding, "non-idempotent")
                self.assertIn(how, finding["summary"])
                self.assertEqual(finding["minimal"].strip(), "\\")

    def test_a_reproduction_that_is_not_utf8(self):
        finding = self.find("crash-ff", "--out", "failing")
        self.assertEqual(self.bytes_of("fuzzctl", "repro", finding["id"], "--minimal").stdout,
                         b"\xff")
        [command] = self.json("repro", finding["id"], status=1)["commands"]
        self.assertIn(b"is_utf8", self.bytes_of("sh", "-c", command).stderr)
        written = [path.read_bytes() for path in (self.dir / "failing").iterdir()]
        self.assertEqual([text.replace(b"\xff", b"", 1) for text in written if b"\xff" in text],
                         [SOURCE.encode()] * len(self.labels()))

        self.fuzzctl("baseline", "update")
        self.assertIn("relation", self.read("fuzzd.baseline"))  # Reading it proves it UTF-8.
        self.forget_state()
        self.assertEqual(self.sweep(lane="corpus", status=0)["known"], [finding["id"]])
        self.assertEqual(self.bytes_of("fuzzctl", "repro", finding["id"], "--minimal").stdout,
                         b"\xff")
        self.assertEqual(self.sweep(status=0)["known"], [finding["id"]])
        self.build()
        self.assertEqual(self.sweep(lane="corpus")["stale"], [finding["id"]])


if __name__ == "__main__":
    unittest.main()
