"""Folders that are read-only, full or oddly named, and configs as editors save them."""

import os
import shutil
import unittest
from pathlib import Path

from support import Project


class Disks(Project):
    def setUp(self):
        super().setUp()
        self.needs_namespaces("--mount", "true")
        holder = self.start("unshare", "--mount", "sh", "-c", "echo made; exec sleep 3600")
        holder.stdout.readline()
        self.pid = holder.pid
        (self.dir / "disk").mkdir()
        self.within("mount", "-t", "tmpfs", "-o", "size=16m", "disk", "disk")
        self.build("lose-else")
        self.sweep_on_disk = "fuzzctl", "run", "--lane", "gaps", "--state", "disk/state"

    def within(self, *argv, status=0):
        done = self.execute("nsenter", "--mount", "--root", "--target", str(self.pid),
                            "env", "-C", self.dir, *argv)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def listing(self):
        return self.within("fuzzctl", "findings", "--json", "--state", "disk/state").stdout

    def fill(self, leaving=0):
        self.within("dd", "if=/dev/zero", "of=disk/filler", "bs=4k", status=1)
        filler = Path(f"/proc/{self.pid}/root{self.dir}/disk/filler")
        os.truncate(filler, filler.stat().st_size - leaving)
        return filler

    def assert_each_command_names(self, cause):
        for command in "run", "findings", "status":
            done = self.within("fuzzctl", command, "--state", "disk/state", status=2)
            self.assertIn(cause, done.stderr.lower())

    def test_req_state_002_a_read_only_state(self):
        self.within(*self.sweep_on_disk, status=1)
        before = self.listing()
        self.within("mount", "-o", "remount,ro", "disk")
        self.assert_each_command_names("read-only")
        self.within("mount", "-o", "remount,rw", "disk")
        self.assertEqual(self.listing(), before)

    def test_req_state_002_a_full_state(self):
        self.within(*self.sweep_on_disk, status=1)
        before = self.listing()
        filler = self.fill()
        self.assert_each_command_names("disk is full")
        filler.unlink()
        self.assertEqual(self.listing(), before)

    def test_a_state_that_fills_up_in_a_run_ends_with_the_same_hits(self):
        self.within("fuzzctl", "run", "--lane", "corpus", "--state", "disk/state")
        filler = self.fill(leaving=120 << 10)
        self.assertIn("disk is full", self.within(*self.sweep_on_disk, status=2).stderr)
        filler.unlink()
        self.within(*self.sweep_on_disk, status=1)
        self.sweep()
        labels = self.within("fuzzctl", "findings", "--labels", "--state", "disk/state").stdout
        self.assertEqual(labels.splitlines(), self.labels())

    def test_a_full_scratch_folder_ends_the_run_and_costs_no_driver(self):
        self.fill()
        self.write("fuzzd.toml", self.read("fuzzd.toml").replace("worker =", "# worker ="))
        done = self.within(f"TMPDIR={self.dir}/disk", "fuzzctl", "run", status=2)
        self.assertIn("No space left on device", done.stderr)
        self.assertEqual(self.findings("--all"), [])


class Spellings(Project):
    def setUp(self):
        super().setUp()
        self.known = self.find("lose-else")["id"]
        self.forget_state()

    def assert_finds_the_same(self, *args):
        self.sweep(*args)
        self.assertEqual([finding["id"] for finding in self.findings(*args)], [self.known])

    def test_a_project_a_state_and_a_scratch_folder_with_spaces_and_other_alphabets(self):
        self.dir = Path(shutil.move(self.dir, self.dir.with_name("mön projet 世界's")))
        (self.dir / "t ü").mkdir()
        self.env["TMPDIR"] = str(self.dir / "t ü")
        state = "--state", "é 100% ?#"
        self.assert_finds_the_same(*state)
        self.fuzzctl("repro", self.known, *state, status=1)
        self.fuzzctl("backup", "ein sicheres Ö.sqlite", *state)

    def test_a_config_with_a_byte_order_mark_and_crlf(self):
        self.write("fuzzd.toml", "\ufeff" + self.read("fuzzd.toml").replace("\n", " \r\n").rstrip())
        self.assert_finds_the_same()

    def test_a_config_in_another_encoding_is_refused_by_name(self):
        text = "# é\n" + self.read("fuzzd.toml")
        for encoding in "utf-16", "cp1252":
            self.write("fuzzd.toml", text.encode(encoding))
            self.refuses(r"fuzzd\.toml.*UTF-8", "run")


if __name__ == "__main__":
    unittest.main()
