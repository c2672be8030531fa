"""fuzzd loses nothing of the user's, and shows nothing to others."""

import sqlite3
import stat
import unittest

from serving import Served
from support import BIN, PATIENCE, SAMPLE


class StateFolder(Served):
    OWN = ("pins/mine/a.txt", "pins/objects/b.txt", "pins/hashes/c.txt", "corpora/mine/a.c")

    def test_a_folder_that_holds_other_things_is_refused(self):
        for name in self.OWN:
            self.write("only/" + name, "int a;\n")
        for folder in ".", "only":
            self.refuses("holds other things", "run", "--lane", "corpus", "--state", folder)
            self.assertIn("holds other things", self.once("--state", folder, status=2).stderr)
        self.assertEqual(sorted(path.name for path in (self.dir / "only").iterdir()),
                         ["corpora", "pins"])

    def test_a_state_among_a_users_files_deletes_only_its_own(self):
        self.write("fuzzd.toml", "keep_pins = 1\n" + self.read("fuzzd.toml"))
        self.sweep(status=0)
        for name in self.OWN:
            self.write(".fuzzd/" + name, "int a;\n")
        self.release("2")
        self.once()
        self.assertEqual([name for name in self.OWN if not (self.dir / ".fuzzd" / name).exists()],
                         [])
        self.assertEqual(len(list((self.dir / ".fuzzd/pins").glob("?" * 64))), 1)

    def test_others_cannot_read_the_state_or_its_backup(self):
        for _ in "new", "made by an earlier release":
            self.sweep(status=0)
            self.assertEqual((self.dir / ".fuzzd").stat().st_mode & stat.S_IRWXO, 0)
            (self.dir / ".fuzzd").chmod(0o755)
        self.fuzzctl("backup", "copy")
        self.assertEqual((self.dir / "copy").stat().st_mode & stat.S_IRWXO, 0)


class Environment(Served):
    def setUp(self):
        super().setUp()
        self.env.update(MY_KEY="my-secret", MY_STYLE="my-style")
        self.script("planted", "#!/bin/sh\ntext=$(cat)\ncase $text in *pick*)\n"
                               '  echo "panicked at $FUZZD_TOKEN $MY_KEY $MY_STYLE" >&2; exit 101\n'
                               f"esac\nprintf '%s\\n' \"$text\" | {BIN}/planted\n")
        self.write("src/b.c", "int b;\n")
        self.configure('driver = "process"')

    def stored(self):
        self.sweep(lane="corpus")
        self.fuzzctl("baseline", "update")
        return self.read("fuzzd.baseline") + "".join(
            sqlite3.connect(self.dir / ".fuzzd/fuzzd.sqlite").iterdump())

    def test_a_target_sees_no_secret(self):
        self.assertNotRegex(self.stored(), "my-secret|my-style|the-token")

    def test_a_key_passes_more_but_never_the_token(self):
        self.configure('driver = "process"\npass_env = ["MY_S*", "FUZZD_*"]')
        text = self.stored()
        self.assertIn("my-style", text)
        self.assertNotRegex(text, "my-secret|the-token")

    def test_another_value_is_swept_again(self):
        args = "--pass-env", "MY_STYLE"
        self.sweep(*args, lane="corpus")
        self.assertEqual(self.sweep(*args, lane="corpus")["probes"], 0)
        self.env["MY_STYLE"] = "another"
        self.assertGreater(self.sweep(*args, lane="corpus")["probes"], 0)


class Baselines(Served):
    def listed(self):
        return [entry["id"] for entry in self.json("baseline")["entries"]]

    def test_a_flag_lasts_for_one_command(self):
        self.build(name="other")
        for command in [], ["--language", "c", "src", "--", "./planted"]:
            with self.subTest(command):
                self.forget_state()
                if command:
                    (self.dir / "fuzzd.toml").unlink()
                    (self.dir / "fuzzd.baseline").unlink()
                finding = self.find("lose-else", *command)
                self.fuzzctl("baseline", "update")
                self.fuzzctl("recheck", "--exe", "./other", status=1)  # The entry is stale there.
                self.fuzzctl("baseline", "update")
                self.assertEqual(self.listed(), [finding["id"]])
                self.fuzzctl("repro", finding["id"], status=1)

    def test_the_config_is_the_truth(self):
        finding = self.find("lose-else")
        self.build(name="other")
        self.configure('exe = "./other"')
        self.fuzzctl("repro", finding["id"])

    def test_parallel_additions_are_all_kept(self):
        self.write("src/a.c", SAMPLE)
        self.build("lose-else", "repeat-return", "grow-case", "drop-not", "reject-arrow")
        self.sweep()
        ids = sorted(one["id"] for one in self.findings())
        for _ in range(5):
            (self.dir / "fuzzd.baseline").unlink(missing_ok=True)
            adders = [self.start("fuzzctl", "baseline", "add", one) for one in ids]
            self.assertEqual({adder.wait(PATIENCE) for adder in adders}, {0})
            self.assertEqual(self.listed(), ids)

    def test_comments_stay_where_they_are(self):
        first, second = sorted(one["id"] for one in self.find_two())
        self.fuzzctl("baseline", "update", "--reason", "see #1")
        head, one, other = self.read("fuzzd.baseline").split("[[finding]]\n")
        one = one.replace("\nid =", "  # Asked upstream.\n# The id.\nid =")
        text = (f"{head}# Ours too.\n\n# Of the first.\n[[finding]]  # Old.\n{one}"
                f"# A section.\n\n# Of the second.\n[[finding]]\n{other}\n# The end.\n")
        for saved in text, "\ufeff" + text.replace("\n", "\r\n"):
            self.write("fuzzd.baseline", saved)
            self.fuzzctl("baseline", "update")
            self.assertEqual(self.read("fuzzd.baseline"), text)
        self.fuzzctl("baseline", "remove", second)
        self.assertEqual(self.listed(), [first])
        self.assertTrue(self.read("fuzzd.baseline").endswith("\n# A section.\n\n# The end.\n"))
        self.assertNotIn("Of the second", self.read("fuzzd.baseline"))

    def test_an_update_swaps_a_dead_reproduction_for_one_that_fails(self):
        finding = self.find("lose-else")
        self.fuzzctl("baseline", "update")
        # The next build has the bug only beside `stop`, which the shrunk input lacks.
        self.script("planted", "#!/bin/sh\ntext=$(cat)\n"
                               "case $text in *stop*) bug=--bug=lose-else ;; esac\n"
                               f"printf '%s\\n' \"$text\" | {BIN}/planted $bug\n")
        self.write("fuzzd.toml", '[target.planted]\nlanguages = ["c"]\ncorpus = ["src"]\n'
                                 'command = ["./planted"]\n')
        self.fuzzctl("baseline", "update")
        self.forget_state()
        self.assertEqual(self.sweep(lane="corpus", status=0)["known"], [finding["id"]])


if __name__ == "__main__":
    unittest.main()
