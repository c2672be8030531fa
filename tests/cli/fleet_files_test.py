"""Workers get all that they need from the coordinator, or are refused."""

import re
import shutil
import unittest

from fleeting import BUGS, SMITH, Fleet, lanes
from support import BIN, ROOT, SAMPLE

MIB = 1 << 20


class NoSharedFiles(Fleet):
    def same_as_alone(self, *args, hidden=()):
        self.broker.start()
        self.worker(within=self.hiding(self.dir, *hidden))
        expected = self.alone(*args)
        result = self.share(*args, status=1 if expected["findings"] else 0)
        self.assertEqual([one["probes"] for one in result["workers"]], [result["probes"]])
        self.assert_ledger(expected)

    def test_a_config_file_a_profile_and_a_generator_of_the_users_own(self):
        self.build()
        self.write("style.cfg", "--bug=lose-else\n--bug=crash-union\n")
        self.script("smith", '#!/bin/sh\ncat "$1"; echo "a$2 { int b; };"\n')
        self.write("keyword.txt", "union\n")
        self.configure('args = ["--flags", "style.cfg"]\n'
                       + SMITH.replace('"{seed}"', '"keyword.txt", "{seed}"'))
        self.same_as_alone(*lanes("gaps", "smith", "random", "matrix"), "--count", "8",
                           "--seed", "1")
        self.assertLessEqual({"a.c", "smith.c"}, {label.split("~")[0] for label in self.labels()})

    def test_a_grammar_and_a_parser_of_the_users_own(self):
        grammars = BIN.parent / "share/fuzzd/grammars"
        for path in grammars.glob("c.*"):
            shutil.copy(path, self.dir / "lang" / f"grammar{path.suffix}")
        self.write("lang/profile.toml", 'grammar = "grammar.so"\n' + self.read("lang/profile.toml"))
        self.build(name="parser", flags=["--parse"])
        self.configure('validate = { command = ["./parser"] }')
        self.same_as_alone("--lane", "gaps")
        self.assertEqual({finding["validated"] for finding in self.findings()}, {True})

    def real(self, preset, name, source, **options):
        (self.dir / "fuzzd.toml").unlink()
        self.write(name, source)
        self.same_as_alone("--target", preset, "--lane", "gaps", "--half", "written", name,
                           **options)

    def test_prettier(self):
        self.real("prettier", "a.js", "function a(){}\n", hidden=[ROOT / "node_modules/prettier"])

    def test_clang_format(self):
        self.real("clang-format", "a.c", "int a;\n")

    def test_gofmt(self):
        self.real("gofmt", "a.go", "package a\n\nvar a = 1\n")


class Transfers(Fleet):
    def test_a_damaged_file_in_the_cache_is_fetched_again(self):
        self.broker.start()
        expected = self.alone("--lane", "gaps")
        state = self.folder("state")
        for _ in range(2):
            self.forget_state()
            worker = self.worker(state=state)
            self.share("--lane", "gaps")
            self.assert_ledger(expected)
            self.assertEqual(worker.stop(), 0)
            cached = [path for path in (state / "worker").rglob("*") if path.is_file()]
            builds = [path for path in cached if b"lose-else" in path.read_bytes()]
            self.assertTrue(builds)
            # Each keeps its size, and would still run or parse.
            for path in cached:
                content, mode = path.read_bytes(), path.stat().st_mode
                path.chmod(0o600)
                path.write_bytes(content.replace(b"--bug=lose-else", b"#-bug=lose-else")
                                 .replace(b"return n;", b"       n;"))
                path.chmod(mode)

    def test_a_pin_that_is_larger_than_the_default_limit(self):
        self.broker.start()
        self.worker()
        self.write("planted", (BIN / "planted").read_bytes() + bytes(range(256)) * (MIB // 128))
        sweep = "--lane", "gaps", "--arg=--bug=lose-else"
        self.share(*sweep)
        self.assert_ledger(self.alone(*sweep))
        self.assertTrue([path for path in self.dir.parent.glob("worker-1/state/worker/**/*")
                         if path.stat().st_size > 2 * MIB])

    def test_a_broker_with_a_tiny_limit(self):
        self.broker.configure("max_payload: 4096")
        self.broker.start()
        self.worker()
        self.grow_corpus(2)
        self.write("src/long.c", f'char *text = "{"0123456789" * 2000}";\n{SAMPLE}')
        # The result of such a program holds all its text.
        self.script("smith", '#!/bin/sh\necho "char *a$1 = \\"$(seq -s, 3000)\\"; union u;"\n')
        self.build(*BUGS, "crash-union")
        self.configure(SMITH)
        sweep = [*lanes("gaps", "smith"), "--count", "2", "--seed", "1", "--half", "written"]
        self.share(*sweep)
        self.assert_ledger(self.alone(*sweep))
        label = next(label for label in self.labels() if label.startswith("smith"))
        self.assertIn(",".join(map(str, range(1, 3001))), self.input_of(label))


class Refusals(Fleet):
    def setUp(self):
        super().setUp()
        self.broker.start()

    def assert_refused(self, worker, reason):
        """Another worker then does all of the sweep."""
        run = self.coordinator("--lane", "gaps")
        self.assertRegex(self.wait_for(worker, "refused", run, worker)["reason"], reason)
        self.wait_for_log(run, f"{worker.name}.*{reason}")
        self.wait_for_log(worker, reason)
        self.assertRegex(self.fuzzctl("status").stdout, reason)
        self.worker()
        self.result(run)
        entry = self.workers()[worker.name]
        self.assertEqual((entry["state"], entry["probes"]), ("refused", 0))
        self.assert_ledger(self.alone("--lane", "gaps"))
        self.assertTrue(worker.is_up())

    def other_build(self):
        """The path of a fuzzctl of the same version, as if it were built from other sources."""
        prefix = self.folder("prefix")
        (prefix / "share").symlink_to(BIN.parent / "share")
        digest = re.search(rb"\w{16}", (BIN.parent / "generated/source_digest.inc").read_bytes())[0]
        program = (BIN / "fuzzctl").read_bytes().replace(digest, b"0" * 16)
        self.script(str(prefix / "bin/fuzzctl"), program)
        return prefix / "bin/fuzzctl"

    def test_req_fleet_002_another_build(self):
        self.assert_refused(self.worker(program=self.other_build()), "build 0{16}")

    def test_req_fleet_002_another_interpreter(self):
        self.script("other", (BIN / "planted").read_bytes() + b"\0")
        within = self.mounting((self.dir / "other", BIN / "planted"))
        self.assert_refused(self.worker(within=within), re.escape(str(BIN / "planted")))

    def moody_build(self):
        self.script("planted", '#!/bin/sh\nexec planted --bug=lose-else $MOOD "$@"\n')

    def test_req_fleet_002_a_target_that_behaves_differently_there(self):
        self.moody_build()
        self.assert_refused(self.worker(MOOD="--bug=reject-all"), "the licence has expired")

    def test_a_parser_that_works_on_only_one_machine(self):
        self.script("parser", '#!/bin/sh\nexec planted --parse $MOOD\n')
        self.configure('validate = { command = ["./parser"] }')
        self.assert_refused(self.worker(MOOD="--no-such-flag"), "validate command")

    def test_a_worker_on_which_tasks_fail(self):
        self.script("smith", '#!/bin/sh\n[ -z "$BROKEN" ] || { echo "no forge" >&2; exit 1; }\n'
                             'echo "int f$1() { return !a; }"\n')
        self.configure(SMITH)
        sweep = "--lane", "smith", "--count", "200", "--seed", "1"
        worker = self.worker(BROKEN="yes")
        run = self.coordinator(*sweep)
        self.assertIn("no forge", self.wait_for(worker, "refused", run)["reason"])
        self.worker()
        self.result(run)
        self.assert_ledger(self.alone(*sweep))

    def test_req_fleet_002_a_run_that_no_worker_serves_does_not_pass(self):
        run = self.coordinator("--lane", "gaps", "--for", "1s")
        self.result(run, status=2)
        self.assertRegex(run.log().splitlines()[-1], "(?i)no worker")

        self.moody_build()
        worker = self.worker(MOOD="--bug=reject-all")
        budget = 1
        # On a busy machine, a short run can end before the worker has answered.
        while self.workers().get(worker.name, {}).get("state") != "refused" and budget < 60:
            budget *= 2
            run = self.coordinator("--lane", "gaps", "--for", f"{budget}s")
            self.result(run, status=2)
        self.assertIn("refused", run.log().splitlines()[-1])
        self.assertFalse(self.status()["complete"])

        self.build()
        self.assertTrue(self.share("--lane", "gaps", status=0)["complete"])


if __name__ == "__main__":
    unittest.main()
