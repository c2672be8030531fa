"""No run passes, and no finding is fixed, without a test that says so."""

import re
import signal
import unittest
import xml.etree.ElementTree as ElementTree

from support import BIN, PATIENCE, Project, oracles, wait_until

# It crashes on one in twenty of the inputs that hold `union`, counted in a file that it writes.
# A count past a million stands for a lucky stretch with no crash.
RARELY = """\
#!/bin/sh
text=$(cat)
case $text in *union*)
  printf . >>{tally}
  count=$(stat -c %s {tally})
  [ $((count % 20)) != {turn} ] || [ $count -gt 1000000 ] || kill -SEGV $$
esac
printf '%s\\n' "$text" | {planted}
"""


class Green(Project):
    def states(self, *args):
        return [one["state"] for one in self.findings(*args)]

    def plain(self):
        self.write("fuzzd.toml", '[target.planted]\nlanguages = ["c"]\ncorpus = ["src"]\n'
                                 'command = ["./planted"]\n')

    def test_a_file_that_failed_by_accident_is_swept_by_the_next_run(self):
        self.plain()
        stalled = self.write("stalled", "")
        self.write("src/b.c", "int b;\n")
        self.script("planted", f"#!/bin/sh\ntext=$(cat)\n"
                               f"case $text in *pick*) [ ! -e {stalled} ] || kill -9 $$ ;; esac\n"
                               f"printf '%s\\n' \"$text\" | {BIN}/planted --bug=lose-else\n")
        self.assertEqual(self.sweep(status=0)["files"]["failing"], 1)
        stalled.unlink()
        self.assertEqual(self.sweep()["files"]["failing"], 0)
        self.assertEqual(oracles(self.findings()), ["comment-lost"])

    def test_an_unshrunk_bug_comes_back_with_its_build(self):
        self.build("lose-else")
        # An endless lane uses up the budget, so nothing is shrunk.
        args = "run", "-j1", "--lane", "gaps", "--lane", "random", "--no-comments", "--for", "2s"
        wait_until(lambda: self.execute("fuzzctl", *args, "--shrink-percent", "0").returncode == 1,
                   "it has hits")
        self.assertEqual({one["shrunk"] for one in self.findings("--all")}, {False})
        self.build()
        self.sweep(status=0)
        self.build("lose-else")
        self.sweep()
        self.assertEqual(oracles(self.findings()), ["comment-lost"])

    def test_a_build_that_only_echoes_fixes_nothing(self):
        self.plain()
        self.find("lose-else")
        self.fuzzctl("baseline", "update")
        accepted = self.read("fuzzd.baseline")
        self.script("planted", "#!/bin/sh\nexec cat\n")
        for state in "the same", "a fresh":
            for command in ["run", "--lane", "gaps"], ["recheck"], ["baseline", "update"]:
                with self.subTest(state=state, command=command):
                    self.refuses("only echoes its c input", *command)
            self.assertEqual((self.states(), self.read("fuzzd.baseline")), (["open"], accepted))
            self.forget_state()

    def test_a_build_that_only_echoes_passes_no_run_after_one_that_formatted(self):
        self.plain()
        self.sweep(status=0)
        self.script("planted", "#!/bin/sh\nexec cat\n")
        self.refuses("only echoes", "run", "--lane", "gaps")

    def test_a_rare_crash_is_confirmed_and_fixed_only_by_a_build_without_it(self):
        self.plain()
        self.write("src/a.c", "union a;\n")

        def build(turn):
            self.script("planted", RARELY.format(tally=self.dir / "tally", turn=turn,
                                                 planted=BIN / "planted"))

        build(7)
        self.sweep()
        self.assertLess(self.findings()[0]["flaky_rate"], 0.2)
        self.write("tally", "." * 1_000_000)
        self.fuzzctl("recheck", status=1)
        self.assertEqual(set(self.states()), {"open"})
        self.write("tally", "")
        build(19)
        self.fuzzctl("recheck", status=1)
        build(20)
        self.fuzzctl("recheck")
        self.assertEqual(set(self.states()), {"fixed"})

    def test_a_formatter_that_rewrites_its_file_fails_doctor(self):
        self.write("toy.toml", 'name = "toy"\nextensions = [".c"]\n[lexer]\n')
        for language in "c", "toy.toml":
            for talk in "true", "echo", "echo '1 file formatted'":
                with self.subTest(language=language, talk=talk):
                    self.script("fmt", f'#!/bin/sh\nsed -i "s/ *$//" "$1"; {talk}\n')
                    done = self.fuzzctl("doctor", "--language", language, "--", "./fmt", "{path}",
                                        status=2)
                    self.assertIn("prints nothing", done.stdout)

    def errors_in_junit(self):
        return int(ElementTree.parse(self.dir / "out.xml").getroot().get("errors"))

    def test_a_run_that_a_signal_ends_is_not_green(self):
        for how in signal.SIGINT, signal.SIGTERM, signal.SIGKILL:
            with self.subTest(how):
                self.forget_state()
                self.sweep("--junit", "out.xml", lane="corpus", status=0)
                self.assertEqual(self.errors_in_junit(), 0)
                run = self.start("fuzzctl", "run", "--lane", "gaps", "--lane", "random", "--for",
                                 f"{PATIENCE}s", "-j1", "--junit", "out.xml")
                self.assertTrue(any(re.search(r"[1-9]\d* probes", line) for line in run.stderr))
                run.send_signal(how)
                self.assertEqual(run.wait(PATIENCE), -how if how == signal.SIGKILL else 2)
                self.assertEqual(self.errors_in_junit(), 1)

    def test_a_run_that_cannot_start_leaves_no_green_file(self):
        self.sweep("--junit", "out.xml", status=0)
        (self.dir / "planted").unlink()
        self.refuses("no such file", "run", "--junit", "out.xml")
        self.assertEqual(self.errors_in_junit(), 1)
        self.assertIn("no such file", self.read("out.xml"))

    def test_a_mistyped_command_line_leaves_no_green_file(self):
        for mistake in ["--lanes=gaps"], ["--only-new"], ["--shrink-percent", "200"]:
            with self.subTest(mistake):
                self.sweep("--junit", "out.xml", lane="corpus", status=0)
                self.fuzzctl("run", *mistake, "--junit", "out.xml", status=2)
                self.assertEqual(self.errors_in_junit(), 1)

    def test_a_mended_profile_or_parser_rechecks_the_findings(self):
        profile = 'extends = "c"\nname = "toy"\ngrammar_symbol = "tree_sitter_c"\n'
        self.script("parser", "#!/bin/sh\ntr -d ' \\n'\n")
        parser = '[validate]\ncommand = ["{here}/parser"]\nprints_tree = true\n'
        self.build("drop-not")
        self.write("src/a.c", "int a = !/* c */ b;\n")
        for before, mend in [
            (profile, lambda: self.write("toy.toml", profile + '[rewrites.not]\ndrop = ["!"]\n')),
            (profile + parser, lambda: self.script("parser", "#!/bin/sh\necho any\n")),
        ]:
            with self.subTest(before):
                self.forget_state()
                self.write("toy.toml", before)
                self.sweep("--language", "toy.toml", lane="corpus")
                mend()
                self.sweep("--language", "toy.toml", lane="corpus", status=0)


if __name__ == "__main__":
    unittest.main()
