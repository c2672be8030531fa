"""What cannot run exits with 2, says why, and loses nothing."""

import contextlib
import sqlite3
import unittest

from support import TARGET, Project


class Errors(Project):
    def setUp(self):
        super().setUp()
        self.known = self.find("lose-else")

    def assert_nothing_lost(self):
        self.configure()
        self.build("lose-else")
        self.assertEqual(self.findings(), [self.known])
        self.assertEqual(self.sweep()["probes"], 0)

    def test_req_cli_003_bad_configs(self):
        for text, cause in [
            ("[target.planted\n", r"fuzzd\.toml:1"),
            ("= 1\n", r"fuzzd\.toml:1"),
            ("keep_pin = 2\n", r"fuzzd\.toml:1.*keep_pin"),
            ('keep_pins = "two"\n', r"fuzzd\.toml:1.*keep_pins"),
            ('half = "left"\n', r"fuzzd\.toml:1.*half"),
            ("[lane.gap]\nweight = 1\n", r"fuzzd\.toml:1.*no lane 'gap'"),
            (TARGET + "timout = 3\n", r"fuzzd\.toml:11.*timout"),
            (TARGET + 'timeout = "soon"\n', r"fuzzd\.toml:11.*soon"),
            (TARGET + 'crash_pattern = "("\n', r"fuzzd\.toml:11.*crash_pattern"),
            (TARGET.replace('["c"]', '["cobol"]'), r"fuzzd\.toml:2.*cobol"),
            (TARGET.replace('["./planted"]', '"./planted -q"'), r"fuzzd\.toml:4.*command"),
            ('[target.mine]\npreset = "pretier"\n', r"fuzzd\.toml:2.*prettier"),
            ('[[tag]]\nname = "x"\noracle = "slow"\n', r"fuzzd\.toml:3.*slow"),
        ]:
            with self.subTest(text):
                self.write("fuzzd.toml", text)
                self.refuses(cause, "run")
        self.assert_nothing_lost()

    def test_req_cli_001_bad_command_lines(self):
        for args, cause in [
            ([], "subcommand"),
            (["sweep"], "sweep"),
            (["run", "--fast"], "--fast"),
            (["run", "--lane", "gap"], "no lane 'gap'"),
            (["run", "--for", "soon"], "soon"),
            (["run", "--for", "0.001s", "--exact"], "longer --for"),
            (["run", "-j", "0"], "--jobs"),
            (["run", "--only-new"], "--against"),
            (["run", "--against", "nothing"], "no pin 'nothing'"),
            (["run", "--driver", "fast"], "driver"),
            (["run", "--target", "pretier"], "no target 'pretier'"),
            (["run", "--config", "other.toml"], r"other\.toml"),
            (["run", "--baseline", "other"], "no baseline other"),
            (["run", "--pin-file", "nothing"], "nothing"),
            (["run", "--state", "fuzzd.toml"], r"fuzzd\.toml"),
            (["run", "nowhere"], "nowhere"),
            (["run", "--", "cat"], "--language"),
            (["run", "--language", "cobol", "--", "cat"], "cobol"),
            (["findings", "--oracle", "slow"], "no oracle 'slow'"),
            (["findings", "--target", "plantd"], "plantd.*planted"),
            (["status", "--target", "plantd"], "plantd.*planted"),
            (["findings", "0123456789"], "no finding"),
            (["repro", "a.c"], "neither"),
            (["repro", "b.c[block]@3"], "unknown label"),
            (["repro", "a.c[blob]@3"], "blob"),
            (["repro", "a.c[block]@1"], r"\b1\b"),
            (["repro", "a.c[block]@99999999999999999999"], "99999"),
            (["repro", self.known["id"], "--pin", "ffff"], "no pin 'ffff'"),
        ]:
            with self.subTest(args):
                self.refuses(cause, *args)
        self.assert_nothing_lost()

    def test_req_cli_002_a_formatter_that_is_missing(self):
        self.refuses("cannot find no-such-formatter", "run", "--exe", "no-such-formatter")
        self.refuses("not executable", "run", "--exe", "src/a.c")
        (self.dir / "planted").unlink()
        self.refuses("planted: no such file", "run")
        self.assert_nothing_lost()

    def test_req_cli_002_a_formatter_that_formats_nothing(self):
        self.refuses("unknown flag --wide", "run", "--arg=--wide")
        for bug, cause in [("reject-all", "licence has expired"), ("print-nothing", "nothing")]:
            with self.subTest(bug):
                self.build(bug)
                self.refuses(cause, "run")
                self.refuses(cause, "check", "src")
        self.assert_nothing_lost()

    def test_req_cli_002_a_corpus_with_nothing_to_probe(self):
        (self.dir / "empty").mkdir()
        self.refuses("no source file", "run", "empty")
        self.write("broken/a.c", "int f( { ] ;\n")
        self.refuses("do not parse", "run", "broken")
        self.assert_nothing_lost()

    def test_req_state_002_a_damaged_database(self):
        database = self.dir / ".fuzzd/fuzzd.sqlite"
        whole = database.read_bytes()
        for damaged in (b"not a database\n" * 100, whole[:len(whole) // 3]):
            database.write_bytes(damaged)
            for command in ("run", "findings", "status"):
                self.refuses(r"fuzzd\.sqlite.*left as it is", command)
            self.assertEqual(database.read_bytes(), damaged)
        database.write_bytes(whole)
        self.assert_nothing_lost()

    def test_req_state_002_a_database_of_a_newer_release(self):
        with contextlib.closing(sqlite3.connect(self.dir / ".fuzzd/fuzzd.sqlite")) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            database.execute("PRAGMA user_version = 999")
            for command in ("run", "findings", "status"):
                self.refuses("newer fuzzd", command)
            database.execute(f"PRAGMA user_version = {version}")
        self.assert_nothing_lost()


if __name__ == "__main__":
    unittest.main()
