"""With --server, fuzzctl does from elsewhere what it does beside the state."""

import shutil
import unittest

from serving import TOKEN, Served


class Remote(Served):
    def remote(self, *args, status=0, url=None):
        """Runs the command where there is neither a state nor a config."""
        done = self.execute("env", "-C", self.env["TMPDIR"], "fuzzctl", *args,
                            "--server", url or self.fuzzd.url)
        self.assertEqual(done.returncode, status, f"{args}\n{done.stdout}\n{done.stderr}")
        return done

    def test_reading_prints_the_same_and_exits_the_same(self):
        lost, repeated = (finding["id"] for finding in self.find_two())
        self.fuzzctl("baseline", "add", repeated, "--reason", "reported")
        label = self.labels()[0]
        self.fuzzd = self.serve("--no-sweep")
        commands = [(0, "status"), (0, "status", "--target", "planted"), (0, "findings"),
                    (0, "findings", lost), (0, "findings", "--limit", "1"),
                    (0, "findings", "--oracle", "comment-lost", "--target", "planted"),
                    (0, "pins"), (0, "pins", "list"), (0, "baseline"), (0, "baseline", "list"),
                    (0, "report", lost), (1, "repro", lost), (1, "repro", label),
                    (0, "repro", "a.c[block]@3")]
        commands += [(*command, "--json") for command in commands]
        commands += [(0, "repro", lost, flag) for flag in ("--input", "--minimal", "--twin")]
        commands += [(0, "findings", "--all")]
        for status, *args in commands:
            with self.subTest(args):
                self.assertEqual(self.remote(*args, status=status).stdout,
                                 self.fuzzctl(*args, status=status).stdout)

    def test_triage_has_the_same_effect(self):
        lost, repeated = (finding["id"] for finding in self.find_two())
        shutil.copytree(self.dir / ".fuzzd", self.dir / "served")
        self.fuzzd = self.serve("--no-sweep", "--state", "served")
        for args in (["ignore", lost, repeated, "--reason", "by design & so on"],
                     ["ignore", lost, "--undo"], ["note", lost, "one"],
                     ["note", lost, "two", "é"], ["note", lost, "three", "--clear"],
                     ["merge", lost, repeated], ["note", repeated, "goes to the root"],
                     ["split", lost], ["note", lost, "--clear"]):
            with self.subTest(args):
                self.assertEqual(self.remote(*args).stdout, self.fuzzctl(*args).stdout)
                self.assertEqual(self.fuzzd.findings(), self.findings())

    def test_a_hit_is_split_off_in_the_same_way(self):
        name = self.find("lose-else")["id"]
        label = self.labels()[0]
        shutil.copytree(self.dir / ".fuzzd", self.dir / "served")
        self.fuzzd = self.serve("--no-sweep", "--state", "served")
        table = self.remote("split", name, label).stdout
        self.assertEqual(table, self.fuzzctl("split", name, label).stdout)
        self.assertIn("unshrunk", table)

    def test_the_twin_of_a_shrunk_input_is_the_same(self):
        finding = self.find("keep-tab", lane="whitespace")
        self.fuzzd = self.serve("--no-sweep")
        self.assertEqual(self.remote("repro", finding["id"], "--minimal", "--twin").stdout,
                         finding["twin"])

    def test_a_finding_replays_after_a_run_in_another_language(self):
        self.write("src/b.cpp", "int f() { if (a) b(); else c(); }\n")
        name = self.find("lose-else", "--language", "cpp")["id"]
        self.sweep("--language", "c", lane="corpus", status=0)
        self.assertEqual(self.finding(name)["language"], "cpp")
        self.fuzzd = self.serve("--no-sweep")
        self.assertEqual(self.remote("repro", name, status=1).stdout,
                         self.fuzzctl("repro", name, status=1).stdout)
        self.fuzzctl("repro", name, "--pin", self.json("pins")["pins"][-1]["pin"], status=1)
        self.assertTrue(self.fuzzd.post(f"/findings/{name}/replay")["reproduces"])

    def test_run_and_stop_steer_the_daemon(self):
        self.configure('timeout = "1h"', windows=[])
        self.fuzzd = self.serve(LC_PLANTED_GATE=str(self.gate()))
        self.remote("run", "--target", "planted", "--for", "10m")
        self.fuzzd.wait_for("sweeping")
        self.remote("stop", "--target", "planted")
        self.fuzzd.wait_for("stopped", complete=False)
        self.assertIn("other", self.remote("run", "--target", "other", status=2).stderr)
        self.refuses("--server", "stop", "--target", "planted")

    def test_the_token_comes_from_the_variable_or_a_file(self):
        name = self.find("lose-else")["id"]
        self.fuzzd = self.serve("--no-sweep")
        del self.env["FUZZD_TOKEN"]
        self.remote("findings")
        self.assertIn("token", self.remote("note", name, "refused", status=2).stderr)
        self.remote("note", name, "allowed", "--token-file", self.write("token", TOKEN + "\n"))
        self.assertEqual(self.finding(name)["note"], "allowed")

    def test_what_cannot_be_done_from_elsewhere_is_refused(self):
        name = self.find("lose-else")["id"]
        self.fuzzd = self.serve("--no-sweep")
        for cause, *args in [("no finding", "findings", "0123456789"),
                             ("--labels", "findings", "--labels"),
                             ("limit", "findings", "--limit", "1001"),
                             ("--exe", "repro", name, "--exe", "planted"),
                             ("--lane", "run", "--target", "planted", "--lane", "gaps"),
                             ("--server", "pins", "prune"), ("--server", "baseline", "update")]:
            with self.subTest(args):
                self.assertIn(cause, self.remote(*args, status=2).stderr)

    def test_a_server_that_is_not_fuzzd_is_an_error(self):
        url = self.mock(lambda *_: (502, b"<h1>\x1b[2JBad gateway</h1>"))
        done = self.remote("findings", status=2, url=url)
        self.assertIn("502", done.stderr)
        self.assertNotIn("\x1b", done.stdout + done.stderr)


if __name__ == "__main__":
    unittest.main()
