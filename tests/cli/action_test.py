"""The steps of action.yml, in a shallow clone of a repository that holds a small formatter."""

import functools
import hashlib
import http.server
import io
import itertools
import json
import os
import shlex
import shutil
import signal
import subprocess
import tarfile
import threading
import unittest
from pathlib import Path

from counting import COUNTED, LOSE_AFTER_ELSE, TIDY, install_tidy, line_of
from runner import Job
from support import BIN, Project, wait_until

FAULTY = TIDY.replace("// FAULT", LOSE_AFTER_ELSE)
HARMLESS = TIDY.replace('return "size"', 'return "measure"')
GAPS = "-j 1 --lane gaps"


class Action(Project):
    """The test's folder is the repository on the server, whose branch is main."""

    def setUp(self):
        super().setUp()
        self.env = {name: value for name, value in self.env.items()
                    if not name.startswith(("GITHUB_", "GIT_", "RUNNER_"))}
        self.env.update(GIT_CONFIG_GLOBAL=os.devnull, no_proxy="127.0.0.1")
        self.workspace = self.dir.parent / "work space"
        self.cache, self.run_ids = {}, itertools.count(1)
        self.archive = self.pack()
        self.write("fuzzd.toml", COUNTED)
        install_tidy(self, "// FAULT")
        self.git("init", "--initial-branch=main")
        self.commit()

    def pack(self):
        """The real archive takes a minute to make, so this one leads to the build."""
        script = f'#!/bin/sh\nexec {shlex.quote(str(BIN / "fuzzctl"))} "$@"\n'.encode()
        entry = tarfile.TarInfo("fuzzd/bin/fuzzctl")
        entry.size, entry.mode = len(script), 0o755
        path = self.dir.parent / "fuzzd.tar.gz"
        with tarfile.open(path, "w:gz") as archive:
            archive.addfile(entry, io.BytesIO(script))
        return path

    def git(self, *args):
        done = self.execute("git", "-c", "user.name=A", "-c", "user.email=a@example.org", *args)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout.strip()

    def commit(self, files=()):
        for name, text in dict(files).items():
            self.write(name, text)
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message=A change")
        return self.git("rev-parse", "HEAD")

    def job(self, event, inputs, github=(), **env):
        shutil.rmtree(self.workspace, ignore_errors=True)
        self.git("clone", "--depth=1", self.dir.as_uri(), self.workspace)
        env = dict(self.env, GITHUB_EVENT_NAME=event, GITHUB_SHA=self.git("rev-parse", "HEAD"),
                   GITHUB_RUN_ID=str(next(self.run_ids)), **env)
        inputs = {"archive": str(self.archive), "args": GAPS, **inputs}
        return Job(self.workspace, env, self.cache, inputs, dict(github))

    def pull_request(self, files, main_meanwhile=(), **inputs):
        base = self.git("rev-parse", "HEAD")
        self.git("switch", "--create", "topic")
        self.commit(files)
        self.git("switch", "main")
        self.commit(main_meanwhile)
        self.git("switch", "--create", "trial")
        self.git("merge", "--no-ff", "--message=Merge", "topic")
        return self.job("pull_request", inputs, {"event.pull_request.base.sha": base})

    def ends(self, job, status):
        job.run()
        self.assertEqual((job.passed, job.outputs["status"]), (status == "0", status), job.log)
        return job

    def is_refused(self, job, cause):
        self.ends(job, "")
        self.assertRegex(job.log, f"::error title=fuzzd::.*{cause}")
        self.assertRegex(job.summary, cause)

    def results(self, job):
        [(_, sarif)] = job.uploads
        self.assertEqual(sarif, Path(job.outputs["sarif"]).read_text())
        return json.loads(sarif)["runs"][0]["results"]

    def place(self, result):
        place = result["locations"][0]["physicalLocation"]
        return place["artifactLocation"]["uri"], place["region"]["startLine"]

    def ask(self, job, *args):
        return self.json(*args, "--state", job.outputs["state"])


class PullRequest(Action):
    def test_one_that_adds_a_bug_fails_and_points_at_the_line(self):
        job = self.ends(self.pull_request({"tidy.cjs": FAULTY}, exe="tidy.cjs"), "1")
        [finding] = self.ask(job, "findings")["findings"]
        self.assertIn(finding["id"], job.summary)
        [result] = self.results(job)
        self.assertEqual(self.place(result), ("tidy.cjs", line_of(FAULTY, LOSE_AFTER_ELSE)))
        self.assertIn("<failure", Path(job.outputs["junit"]).read_text())
        self.assertRegex(job.log, r"(?s)::stop-commands::(\S+)\n.*comment-lost.*\n::\1::\n")
        self.assertEqual(self.cache, {})

    def test_a_harmless_one_passes_though_main_has_gained_a_bug_since_it_was_opened(self):
        job = self.pull_request({"tidy.cjs": HARMLESS}, {"tidy.cjs": FAULTY}, exe="tidy.cjs")
        self.ends(job, "0")
        self.assertEqual(len(self.ask(job, "findings")["findings"]), 1)
        self.assertEqual(self.results(job), [])
        self.assertNotIn("unchanged", job.summary)

    def test_an_unchanged_build_passes_with_a_note(self):
        job = self.ends(self.pull_request({"README.md": "Tidy\n"}, exe="tidy.cjs"), "0")
        self.assertIn("unchanged", job.summary)
        self.assertEqual(self.results(job), [])

    def test_a_change_of_layout_fails_unless_drift_is_off(self):
        spaced = TIDY.replace('? " " : ""', '? "  " : ""')
        inputs = {"exe": "tidy.cjs", "args": "-j 1 --lane corpus"}
        job = self.ends(self.pull_request({"tidy.cjs": spaced}, **inputs), "1")
        self.assertIn("drift", job.summary)
        self.commit({"fuzzd.toml": COUNTED + 'off = { drift = "intended" }\n'})
        self.ends(self.job("push", {"base": "main", **inputs}), "0")

    def test_it_builds_both_commits_for_a_plain_command(self):
        (self.dir / "fuzzd.toml").unlink()
        self.commit({"bugs": ""})
        build = """mkdir out
            { echo '#!/usr/bin/env -S planted --flags'; cat bugs; } >'out/my fmt'
            chmod +x out/*"""
        job = self.pull_request({"bugs": "--bug=lose-else\n"}, build=build, paths="src",
                                command="'out/my fmt'")
        self.assertIn("comment-lost", self.ends(job, "1").summary)

    def test_a_finished_build_can_be_the_reference_and_an_upload_may_be_denied(self):
        self.commit({"old/tidy.cjs": FAULTY})
        job = self.pull_request({"tidy.cjs": FAULTY + "\n"}, against="old/tidy.cjs")
        job.may_upload = False
        self.ends(job, "0")

    def test_a_push_is_compared_with_what_was_there_before(self):
        before = self.git("rev-parse", "HEAD")
        self.commit({"tidy.cjs": FAULTY})
        self.commit()
        self.ends(self.job("push", {"exe": "tidy.cjs"}, {"event.before": before}), "1")
        self.ends(self.job("push", {"exe": "tidy.cjs"}, {"event.before": "0" * 40}), "0")
        self.ends(self.job("push", {"exe": "tidy.cjs", "base": before}), "1")

    def test_what_cannot_be_compared_does_not_pass(self):
        self.commit({"new.cjs": TIDY})
        link = f"ln -s {shlex.quote(str(self.dir / 'tidy.cjs'))} shared.cjs"
        for inputs, cause in (({}, "give the formatter's path as 'exe'"),
                              ({"exe": "new.cjs"}, "the base has no new.cjs"),
                              ({"command": "/bin/cat"}, "is no file of the checkout"),
                              ({"exe": "shared.cjs", "build": link}, "are one file"),
                              ({"exe": "a", "build": "false; true"}, "build of the base ended"),
                              ({"exe": "a", "base": "nowhere"}, "cannot fetch the base"),
                              ({"command": "'a"}, "a quote is not closed"),
                              ({"mode": "weekly"}, "must be pull-request or nightly")):
            with self.subTest(cause):
                self.is_refused(self.job("push", inputs), cause)
        self.is_refused(self.job("pull_request_target", {}), "use pull_request")

    def test_inputs_stay_text(self):
        odd = "a b \"c\" $(touch ran) `touch ran`; *"
        self.commit({f"{odd}/tidy.cjs": TIDY, f"{odd}/a.c": self.read("src/a.c"),
                     f"{odd}.toml": COUNTED})
        job = self.pull_request({f"{odd}/tidy.cjs": FAULTY}, exe=f"{odd}/tidy.cjs", name=odd,
                                config=f"{odd}.toml", paths=f"'{odd}/a.c'",
                                args=f"{GAPS} --exclude '{odd}/b.c'")
        self.assertIn("comment-lost", self.ends(job, "1").summary)
        self.assertEqual(list(self.dir.parent.rglob("ran")), [])


class Nightly(Action):
    def night(self, **inputs):
        return self.job("schedule", inputs)

    def probes(self, job):
        return int(job.log.split(" probes in ")[0].split()[-1].replace(",", ""))

    def test_a_night_goes_on_from_one_that_failed(self):
        self.commit({"tidy.cjs": FAULTY})
        first = self.ends(self.night(), "1")
        self.assertGreater(self.probes(first), 0)
        place = self.place(*self.results(first))

        second = self.ends(self.night(), "1")
        self.assertEqual(self.probes(second), 0)
        self.assertEqual(self.place(*self.results(second)), place)
        # The build is the same, and what is left to do is done.
        self.assertGreater(self.probes(self.ends(self.night(args="-j 1 --lane runs"), "1")), 0)
        self.assertEqual(self.probes(self.ends(self.night(name="other"), "1")), self.probes(first))

        self.commit({"tidy.cjs": TIDY})
        self.assertEqual(self.results(self.ends(self.night(), "0")), [])

    def test_a_preset_needs_no_config(self):
        (self.dir / "fuzzd.toml").unlink()
        self.commit({"src/a.c": "int a;\n"})
        job = self.night(target="clang-format", exe=shutil.which("clang-format"), paths="src",
                         args="-j 1 --lane corpus")
        self.assertIn("clang-format", self.ends(job, "0").summary)

    def test_a_run_that_breaks_closes_no_alerts(self):
        self.assertEqual(self.ends(self.night(target="nothing"), "2").uploads, [])

    def test_a_cancelled_night_ends_its_sweep_and_is_kept(self):
        gate = self.dir.parent / "gate"
        gate.mkdir()
        self.configure()
        self.commit()

        def cancel(step):
            wait_until(lambda: (gate / "reached").exists() or step.poll() is not None, "it probes")
            step.send_signal(signal.SIGINT)

        job = self.job("schedule", {"args": f"{GAPS} --timeout 5m"}, LC_PLANTED_GATE=str(gate))
        job.while_sweeping = cancel
        self.ends(job, "2")
        self.assertEqual(len(self.cache), 1)


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


class Download(Action):
    def setUp(self):
        super().setUp()
        site = self.dir.parent / "site"
        version = self.fuzzctl("--version").stdout.split()[1]
        self.asset = (site / f"some/fuzzd/releases/download/v{version}"
                      / f"fuzzd-linux-{os.uname().machine}.tar.gz")
        self.asset.parent.mkdir(parents=True)
        shutil.copy(self.archive, self.asset)
        subprocess.run(["sh", "-c", 'sha256sum "$0" >"$0.sha256"', self.asset], check=True)
        server = http.server.HTTPServer(("127.0.0.1", 0),
                                        functools.partial(QuietHandler, directory=site))
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.url = f"http://127.0.0.1:{server.server_port}"

    def released(self, repository="some/fuzzd", **inputs):
        return self.job("schedule", {"archive": "", "args": "-j 1 --lane corpus", **inputs},
                        {"action_repository": repository}, GITHUB_SERVER_URL=self.url)

    def test_it_takes_the_release_of_its_own_repository(self):
        job = self.ends(self.released(), "0")
        self.assertTrue(Path((job.files / "path").read_text().strip(), "fuzzctl").is_file())

        nested = self.released("outer/action")
        folder = self.dir.parent / "_actions/some/fuzzd/0123abc"
        folder.parent.mkdir(parents=True)
        folder.symlink_to(nested.env["GITHUB_ACTION_PATH"])
        nested.env["GITHUB_ACTION_PATH"] = str(folder)
        self.ends(nested, "0")

    def test_an_archive_with_another_checksum_or_none_is_refused(self):
        self.is_refused(self.released(sha256="0" * 64), "the checksum of")
        self.asset.write_bytes(self.asset.read_bytes() + b"\0")
        self.is_refused(self.released(), "the checksum of")
        self.is_refused(self.released(archive=str(self.asset)), "the checksum of")
        Path(f"{self.asset}.sha256").unlink()
        self.is_refused(self.released(), r"cannot download \S+sha256")
        self.ends(self.released(sha256=hashlib.sha256(self.asset.read_bytes()).hexdigest()), "0")


if __name__ == "__main__":
    unittest.main()
