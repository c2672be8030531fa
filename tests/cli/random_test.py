"""Random modules: writing them out, sweeping them, and a user's own generator."""

import shutil
import statistics
import unittest

from config_test import GRAMMAR_PROFILE, LEXER_PROFILE
from support import BIN, PATIENCE, ROOT, ids, oracles, wait_until
from writing import ILLEGAL, LANGUAGE, PARSER, SEEDS, Writing, kinds, probe

STATEMENTS = """\
[matrix.statement]
atom = "f();"
constructs = { break = "break;", goto = "goto done;", return = "return 7;" }
contexts = { body = "int g() {\\n  @@\\n}\\n" }
"""


def numbers(label):
    return [int(number) for number in label.rsplit("@", 1)[1].split(",")]


class Generate(Writing):
    def test_a_seed_gives_the_same_bytes_and_another_seed_gives_others(self):
        first = self.generate("--seed", "1", "--count", "6")
        self.assertEqual(sorted(first), [f"random-1-{index}.c" for index in range(6)])
        self.assertEqual(len(set(first.values())), 6)
        self.assertLess(self.generate("--seed", "1", "--count", "3").items(), first.items())
        other = self.generate("--seed", "2", "--count", "6")
        self.assertTrue(set(other.values()).isdisjoint(first.values()))
        self.assertFalse((self.dir / ".fuzzd").exists())

    def test_size(self):
        for size in (40, 400):
            told = self.json("generate", "--language", LANGUAGE, "--count", "7", "--out", "out",
                             "--size", str(size))
            self.assertEqual(told["files"], 7)
            self.assertTrue(size / 2 < told["median_tokens"] < size * 2, told["median_tokens"])

    def test_depth(self):
        def brackets(depth):
            """The median of the modules' deepest nesting of brackets."""
            deepest = []
            for text in self.generate("--count", "9", "--depth", depth).values():
                levels = [0]
                for letter in text:
                    levels.append(levels[-1] + (letter in "([{") - (letter in ")]}"))
                deepest.append(max(levels))
            return statistics.median(deepest)

        self.assertLess(brackets("4"), brackets("30"))

    def test_comments_come_at_their_rate_and_flags_win_over_the_config(self):
        def comments(*flags):
            return "".join(self.generate("--count", "4", *flags).values()).count("fz0")

        usual = comments()
        self.assertGreater(usual, 0)
        self.configure("[lane.random]\ncomment_rate = 0.5")
        self.assertGreater(comments(), 5 * usual)
        self.assertEqual(comments("--comment-rate", "0.02"), usual)
        self.assertEqual(comments("--no-comments"), 0)

    def test_named_files_lend_their_subtrees(self):
        self.write("more.c", "int borrowed(int lent) { return lent * borrowed(lent); }\n")
        self.assertIn("borrowed", "".join(self.generate("--count", "10", "more.c").values()))

    def test_the_vocabulary_gives_a_prelude_and_bans_constructs(self):
        self.assertIn("union", "".join(self.generate("--count", "10").values()))
        self.write("lang/illegal.scm", ILLEGAL + "(union_specifier) @illegal\n")
        self.write("lang/generators.toml", '[random]\nprelude = "int first;\\n"\n')
        for text in self.generate("--count", "10", "--no-comments").values():
            self.assertTrue(text.startswith("int first;\n"), text)
            self.assertNotRegex(text, r"\bunion\b")

    def test_bad_command_lines(self):
        self.write("young.toml", LEXER_PROFILE)
        usual = ["--language", LANGUAGE, "--out", "out"]
        for args, cause in [
            (["--out", "out"], "--language"),
            (["--language", LANGUAGE], "--out"),
            (["--language", "cobol", "--out", "out"], "cobol"),
            (["--language", "young.toml", "--out", "out"], "grammar"),
            (["--language", LANGUAGE, "--out", "fuzzd.toml"], r"fuzzd\.toml"),
            ([*usual, "--language", "go"], "one language"),
            ([*usual, "--lane", "gaps"], "random and matrix"),
            ([*usual, "--count", "0"], "--count"),
            ([*usual, "--size", "20001"], "--size"),
            ([*usual, "--depth", "0"], "--depth"),
            ([*usual, "--seed", "one"], "--seed"),
            ([*usual, "--comment-rate", "2"], "--comment-rate"),
            ([*usual, "--comment-rate", "0.1", "--no-comments"], "excludes"),
            ([*usual, "nowhere.c"], r"nowhere\.c"),
        ]:
            with self.subTest(args):
                self.refuses(cause, "generate", *args)

    def test_a_bad_vocabulary_is_refused_with_its_file_and_line(self):
        for name, text, cause in [
            ("generators.toml", "[random]\nprelud = ''\n", ":2.*prelud"),
            ("generators.toml", "[nesting]\na = { in = '@@', wrap = 'f()' }\n", ":2.*hole"),
            ("generators.toml", "[once]\n'A b' = ''\n", ":2.*small letters"),
            ("generators.toml", "[matrix.a]\natom = 'a'\nbroken = { b = '' }\n", ":3.*construct"),
            ("illegal.scm", ILLEGAL + "(no_such_kind) @illegal\n", ":2"),
            ("illegal.scm", ILLEGAL + '((identifier) @illegal (#odd? @illegal))\n', ":2.*odd"),
            ("generators.toml", "\nextends = 'cobol'\n", ":2: extends.*cobol"),
            ("generators.toml", "extends = 'go/common'\n", ":1: extends.*javascript"),
            ("generators.toml", "extends = 'c'\n[size]\nwide-list.in = ''\n", ":3.*hole"),
            ("illegal.scm", ILLEGAL + "; extends: cobol\n", ":2: extends.*cobol"),
            ("illegal.scm", "; extends: ../corpus/c\n", ":1: extends"),
            ("illegal.scm", "(no_such_kind) @illegal\n; extends: c\n", ":1: no such node"),
            ("illegal.scm", "; extends: c\n\n(no_such_kind) @illegal\n", ":3: no such node"),
            ("illegal.scm", '; extends: c\n((identifier) @a (#odd? @a "b"))\n', ":2: .*odd"),
            ("illegal.scm", "\ufeff; extends: c\r\n\r\n(no_such_kind) @a\r\n", ":3: no such node"),
            ("grammar.json", "{\n", ""),
        ]:
            with self.subTest(text):
                path = self.write(f"lang/{name}", text)
                done = self.execute("fuzzctl", "generate", "--language", LANGUAGE, "--out", "out")
                path.unlink()
                self.assertEqual(done.returncode, 2)
                self.assertRegex(done.stderr, name + cause)

    def test_a_grammar_from_outside_writes_new_syntax_only_with_its_rules(self):
        grammars = next(BIN.parent.glob("share/**/grammars/c.so")).parent
        self.write("mine/profile.toml", GRAMMAR_PROFILE)
        self.write("mine/seeds/a.mine", "".join(SEEDS.values()))
        shutil.copy(grammars / "c.so", self.dir / "mine/mine.so")

        def text():
            modules = self.generate("--count", "15", "--no-comments", language="mine/profile.toml")
            self.assertEqual(len(set(modules.values())), 15)
            return "".join(modules.values())

        unseen = r"\b(while|for|switch|typedef|enum|sizeof)\b"
        self.assertNotRegex(text(), unseen)
        for name in ("grammar.json", "mine.json"):
            rules = self.write(f"mine/{name}", (grammars / "c.json").read_bytes())
            self.assertRegex(text(), unseen)
            rules.unlink()

        self.build("crash-union")
        self.sweep("--language", "mine/profile.toml", "--count", "10", "--size", "30", "mine/seeds",
                   lane="random")
        self.assertEqual(oracles(self.findings()), ["crash"])


class Extending(Writing):
    def modules(self):
        return self.generate("--count", "10", "--no-comments")

    def cells(self):
        return "".join(self.generate("--lane", "matrix").values())

    def test_a_file_that_only_extends_is_like_none(self):
        for name in ("illegal.scm", "generators.toml"):
            (self.dir / "lang" / name).unlink()
        bundled = self.modules()
        for start, end in [("", ""), ("", "\n"), ("\ufeff", "\r\n")]:
            with self.subTest(start=start, end=end):
                self.write("lang/illegal.scm", f"{start}; extends: c{end}")
                self.write("lang/generators.toml", f'{start}extends = "c"{end}')
                self.assertEqual(self.modules(), bundled)

    def test_rules_replace_the_bundled_ones_unless_they_extend_them(self):
        # C has `break` only in a loop or a switch.
        self.write("lang/generators.toml", STATEMENTS)
        own = "(goto_statement) @illegal\n"
        for rules, allowed in [(own, ["break", "return"]), ("; extends: c\n" + own, ["return"])]:
            with self.subTest(rules):
                self.write("lang/illegal.scm", rules)
                cells = self.cells()
                self.assertEqual([word for word in ("break", "goto", "return") if word in cells],
                                 allowed)

    def test_a_rule_reads_the_marks_of_those_that_it_extends(self):
        self.write("lang/generators.toml", STATEMENTS)
        rule = '(return_statement (_) @illegal (#marked? @illegal "scalar"))\n'
        self.write("lang/illegal.scm", "; extends: c\n" + rule)
        self.assertNotIn("return", self.cells())
        self.write("lang/illegal.scm", rule + "; extends: c\n")
        self.assertIn("return", self.cells())

    def test_tables_replace_the_bundled_ones_unless_they_extend_them(self):
        self.assertNotIn("while", self.cells())
        self.write("lang/generators.toml", 'extends = "c/common"\n' + STATEMENTS)
        cells = self.cells()
        for text in ("while", "goto", "return 7"):
            self.assertIn(text, cells)
        self.assertNotIn("return a", cells)

    def test_an_inherited_rule_that_the_grammar_cannot_take_names_its_own_file(self):
        self.write("lang/illegal.scm", "; extends: javascript\n")
        lines = (ROOT / "corpus/javascript/illegal.scm").read_text().splitlines()
        first = next(number for number, line in enumerate(lines, 1) if line[:1] not in ("", ";"))
        self.refuses(rf"javascript/illegal\.scm:{first}: no such node kind",
                     "generate", "--language", LANGUAGE, "--out", "out")


class Random(Writing):
    lane = "random"

    def configure(self, more=""):
        super().configure(more + "\n[lane.random]\nsize = 40")

    def test_req_oracle_001_the_correct_formatter_passes(self):
        run = self.sweep("--count", "100", "--size", "150", status=0)
        self.assertGreater(run["probes"], 100)
        self.assertEqual((run["hits"], run["complete"]), (0, True))

    def test_a_bug_that_needs_no_comment_is_not_blamed_on_one(self):
        finding = self.find("crash-union", "--count", "8", "--comment-rate", "0.3")
        self.assert_replays(finding, "crash")
        self.assertEqual(kinds(self.labels()), ["random:bare"])
        self.assertRegex(finding["minimal"], r"^\s*union[^/]{0,12}$")

    def test_the_one_comment_that_fails_is_in_the_label(self):
        finding = self.find("lose-else", "--count", "20", "--comment-rate", "0.3")
        self.assert_replays(finding, "comment-lost")
        for label in self.labels():
            self.assertRegex(label, r"^random\.c~[0-9a-f]{8}\[random\]@0,\d+,\d+$")
            self.assertRegex(self.input_of(label)[numbers(label)[2]:], r"(?s)^\s*/[/*].*else")

    def test_a_label_is_rebuilt_whether_or_not_it_was_a_hit(self):
        self.sweep("--count", "3", "--seed", "5", status=0)
        modules = self.generate("--seed", "5", "--count", "6", "src/a.c")
        for index in (1, 5):
            self.assertEqual(self.input_of(f"random.c[random]@5,{index}"),
                             modules[f"random-5-{index}.c"])
        self.assertIn("every oracle passes", self.fuzzctl("repro", "random.c[random]@5,1").stdout)
        self.refuses("label", "repro", "random.c[random]@5")

    def test_a_label_is_rebuilt_under_the_settings_of_its_run(self):
        flags = "--count", "3", "--size", "90"
        self.sweep(*flags, status=0)
        self.assertEqual(self.input_of("random.c[random]@0,1"),
                         self.generate(*flags, "src/a.c")["random-0-1.c"])

    def test_req_label_001_a_hit_replays_after_the_seeds_have_changed(self):
        self.find("crash-union", "--count", "8")
        label = self.labels()[0]
        text = self.input_of(label)
        (self.dir / "lang/seeds/types.c").unlink()
        self.assertEqual(self.input_of(label), text)
        self.fuzzctl("repro", label, status=1)

    def test_out_holds_the_input_of_each_hit(self):
        self.find("crash-union", "--count", "8", "--out", "failing")
        self.assertCountEqual(self.files("failing").values(), map(self.input_of, self.labels()))

    def assert_quarantined(self, run):
        self.assertGreater(run["quarantined"], 20)
        self.assertGreaterEqual(run["skipped"], run["quarantined"])
        self.assertGreater(run["probes"], 0)
        self.assertEqual(self.findings(), [])
        kept = self.files(".fuzzd/quarantine/mini/random")
        self.assertEqual(len(kept), 2 * 20)
        for name, text in kept.items():
            self.assertIn("there are no unions" if name.endswith(".reason") else "union", text)

    def test_req_oracle_003_what_the_parser_rejects_is_quarantined_even_if_the_target_crashes(self):
        self.configure(PARSER)
        self.build("reject-union", name="parser")
        self.build("crash-union")
        self.assert_quarantined(self.sweep("--count", "80", status=0))

    def test_without_a_parser_what_the_target_rejects_is_quarantined(self):
        self.build("reject-union")
        self.assert_quarantined(self.sweep("--count", "80", status=0))

    def test_a_rejection_of_what_the_parser_accepts_is_a_finding(self):
        self.configure(PARSER)
        self.build(name="parser")
        finding = self.find("reject-union", "--count", "8")
        self.assertIn("there are no unions", finding["summary"])
        self.assertTrue(finding["validated"])
        self.assertFalse((self.dir / ".fuzzd/quarantine").exists())

    def indices_of_an_endless_run(self, release, *args):
        """Stops it once it has stored a hit, and returns the indices of the hits that are new."""
        before = set(self.labels())
        # Every module is a hit, and one that came again would be a new one.
        self.write("lang/generators.toml", f'[random]\nprelude = "union u{release};\\n"\n')
        self.build("crash-union", flags=[f"--release={release}"])
        sweep = self.start("fuzzctl", "run", "-j1", "--lane", "random", "--for", "1h", *args)
        wait_until(lambda: set(self.labels()) - before or sweep.poll() is not None, "it has a hit")
        sweep.terminate()
        sweep.communicate(timeout=PATIENCE)
        return sorted(numbers(label)[1] for label in set(self.labels()) - before)

    def test_a_new_pin_goes_on_where_the_last_one_stopped(self):
        first = self.indices_of_an_endless_run(1)
        self.assertEqual(first[0], 0)
        self.assertEqual(self.indices_of_an_endless_run(2)[0], first[-1] + 1)

    def test_a_seed_fixes_the_start(self):
        for release in (1, 2):
            self.assertEqual(self.indices_of_an_endless_run(release, "--seed", "3")[0], 0)
        self.assertEqual({numbers(label)[0] for label in self.labels()}, {3})

    def test_a_killed_sweep_ends_with_the_same_hits(self):
        self.build("lose-else")
        flags = "--count", "200", "--comment-rate", "0.1"
        tally = self.write("tally", "")
        self.env["LC_PLANTED_TALLY"] = str(tally)
        probes = self.sweep(*flags)["probes"]
        formats, labels, findings = tally.stat().st_size, self.labels(), ids(self.findings())
        self.assertGreater(len(labels), 3)

        self.forget_state()
        sweep = self.start("fuzzctl", "run", "-j1", "--lane", "random", *flags)
        wait_until(lambda: tally.stat().st_size > formats * 1.5 or sweep.poll() is not None,
                   "the moment to kill")
        sweep.kill()
        wait_until(lambda: not self.processes(), "no child is left")
        self.assertLess(self.sweep(*flags, jobs=2)["probes"], probes)
        self.assertEqual((self.labels(), ids(self.findings())), (labels, findings))

    def test_a_sorted_list_must_not_depend_on_its_order(self):
        self.configure('sorts = ["declaration"]')
        shutil.rmtree(self.dir / "lang/seeds")
        self.write("lang/seeds/a.c", "using aa;\nusing ab;\nusing ba;\nusing bb;\n")
        self.write("lang/illegal.scm", r'((translation_unit) @illegal (#not-match?'
                                       r' @illegal "^(\\s*using\\s+\\w+\\s*;)*\\s*$"))')
        flags = "--count", "10", "--no-comments"
        for name in ("planted", "correct"):
            self.build(name=name, flags=["--sort"])
        self.assertGreater(self.sweep(*flags, status=0)["probes"], 10)

        self.build("sort-by-initial", flags=["--sort"])
        self.sweep(*flags)
        self.assertEqual(kinds(self.labels()), ["random:shuffled"])
        for finding in self.findings():
            self.assert_replays(finding, "order-sensitive")
            self.assertEqual(finding["minimal"].count("using"), 2)
            self.assertNotEqual(finding["minimal"], finding["twin"])

    def test_it_needs_an_end_and_a_grammar(self):
        self.refuses("no end.*--for.*--count", "run", "--lane", "random")
        self.write("young.toml", LEXER_PROFILE)
        self.refuses("young has no grammar", "run", "--lane", "random", "--count", "1",
                     "--language", "young.toml")


class OwnGenerator(Writing):
    lane = "smith"

    def setUp(self):
        super().setUp()
        self.configure('[lane.smith]\ncommand = ["./smith", "{seed}"]')
        self.script("smith", '#!/bin/sh\ncase $1 in *8) t=union;; *) t=struct;; esac\n'
                             'echo "$t a$1 { int b; };"\n')

    def test_it_is_swept_like_the_random_lane(self):
        flags = "--count", "5", "--seed", "1"
        self.assertEqual(self.sweep(*flags, status=0)["probes"], 5)
        self.assert_replays(self.find("crash-union", *flags), "crash")
        [label] = self.labels()
        self.assertRegex(label, r"^smith\.c~")
        self.assertEqual(probe(label), "[smith]@1,2")
        self.assertEqual(self.input_of(label), f"union a{2 ** 32 + 2} {{ int b; }};\n")

    def test_a_label_that_was_no_hit_is_rebuilt(self):
        self.sweep("--count", "5", status=0)
        self.assertEqual(self.input_of("smith.c[smith]@0,3"), "struct a3 { int b; };\n")

    def test_an_edited_generator_starts_again(self):
        self.sweep("--count", "2", status=0)
        self.assertEqual(self.sweep("--count", "2", status=0)["probes"], 0)
        self.script("smith", '#!/bin/sh\necho "int a$1;"\n')
        self.assertEqual(self.sweep("--count", "2", status=0)["probes"], 2)

    def test_one_that_fails_ends_the_run_and_makes_no_finding(self):
        for body, cause in [("echo out of ideas >&2; exit 3", "smith.*seed 0.*3.*out of ideas"),
                            ("echo", "smith.*no UTF-8 text"),
                            (r"printf 'int \377;'", "smith.*no UTF-8 text"),
                            ("exec yes", "smith.*seed 0")]:
            with self.subTest(body):
                self.script("smith", f"#!/bin/sh\n{body}\n")
                self.refuses(cause, "run", "-j1", "--lane", "smith", "--count", "2")
        (self.dir / "smith").unlink()
        self.refuses("smith", "run", "-j1", "--lane", "smith", "--count", "2")
        self.assertEqual(self.findings(), [])

    def test_bad_configs(self):
        self.refuses_configs(
            ('[lane.smith]\ncommand = ["./smith"]', 2, r"\{seed\}"),
            ('[lane.gaps]\ncommand = ["./smith", "{seed}"]', 1, "name of its own"),
            ('[lane.Smith]\ncommand = ["./smith", "{seed}"]', 1, "small letters"),
            ('[lane.smith]\ncommand = ["./smith", "{seed}"]\nsize = 1', 3, "size"),
            ("[lane.random]\nsize = 20001", 2, "size"),
            ("[lane.random]\ncomment_rate = 1.5", 2, "comment_rate"),
            ("[lane.random]\ncount = 0", 2, "count"),
            ("[lane.random]\ntrials = 1", 2, "trials"))

    def test_one_for_another_language_does_not_suit(self):
        self.configure('[lane.smith]\ncommand = ["./smith", "{seed}"]\nlanguage = "go"')
        self.refuses("another language", "run", "-j1", "--lane", "smith", "--count", "2")


if __name__ == "__main__":
    unittest.main()
