"""With no reference, only an accepted finding's pattern excuses a hit."""

import contextlib
import re
import sqlite3
import tomllib
import unittest

from support import ROOT, SYNTAX_LANES, Project, ids, without

LOSES_AFTER_ELSE = r"s|else */\*[^*]*\*/|else|g"
LOSES_AFTER_RETURN = r"s|return */\*[^*]*\*/|return|g"
SWAPS_MODULO = "s|%|/|g"
SWAPS_XOR = r"s/\^/|/g"


class Editing(Project):
    """The formatter is a list of sed commands."""

    def setUp(self):
        super().setUp()
        self.write("fuzzd.toml", without(*SYNTAX_LANES) + '[target.editor]\nlanguages = ["c"]\n'
                   'corpus = ["src"]\ncommand = ["./editor", "{args}"]\n')

    def edits(self, *commands):
        # It has to change something, or it would be taken for one that only echoes.
        script = "; ".join(["s/  */ /g", *commands])
        self.script("editor", f"#!/bin/sh\nexec sed '{script}'\n")

    def accept(self, *commands, lane="gaps"):
        self.edits(*commands)
        self.sweep(lane=lane)
        return self.json("baseline", "update", "--reason", "old")["added"]


class Gate(Editing):
    def test_an_entry_excuses_its_pattern_in_other_code_from_an_empty_state(self):
        accepted = self.accept(LOSES_AFTER_ELSE)
        self.forget_state()
        self.write("src/a.c", "void f(int x) {\n  if (x > 1) g(x); else while (x) x--;\n}\n")
        run = self.sweep(status=0)
        self.assertGreater(run["hits"], 0)
        self.assertEqual((run["known"], run["unshrunk"]), (accepted, 0))

    def test_an_entry_does_not_excuse_its_oracle_in_another_place(self):
        accepted = self.accept(LOSES_AFTER_ELSE)
        self.edits(LOSES_AFTER_ELSE, LOSES_AFTER_RETURN)
        run = self.sweep()
        self.assertEqual(run["known"], accepted)
        self.assertTrue(all("return" in self.finding(one)["minimal"] for one in run["failing"]))

    def test_an_entry_does_not_excuse_a_second_bug_in_the_same_file(self):
        self.write("src/a.c", "int x = 7 % 2;\n")
        accepted = self.accept(SWAPS_MODULO, lane="corpus")
        self.write("src/a.c", "int x = 7 % 2;\nint y = x % (x ^ 1);\n")
        self.assertEqual(self.sweep(lane="corpus", status=0)["known"], accepted)
        self.edits(SWAPS_MODULO, SWAPS_XOR)
        (failing,) = self.sweep(lane="corpus")["failing"]
        self.assertEqual(self.finding(failing)["pattern"], "<any> ^ <any> as binary_expression")

    def test_an_entry_whose_input_was_edited_is_signed_again(self):
        self.write("src/a.c", "int x = 7 % 2;\n")
        (accepted,) = self.accept(SWAPS_MODULO, lane="corpus")
        old = tomllib.loads(self.read("fuzzd.baseline"))["finding"][0]["input"]
        self.write("fuzzd.baseline", self.read("fuzzd.baseline").replace(
            f'input = "{old}"', 'input = "int longer = 1 % 2;"'))
        self.forget_state()
        self.assertEqual(self.sweep(lane="corpus", status=0)["known"], [accepted])

    def test_signing_again_does_not_accept_a_worse_bug_in_the_same_input(self):
        self.accept(LOSES_AFTER_ELSE)
        self.write("fuzzd.baseline", re.sub(r"(?m)^signing = .*", "", self.read("fuzzd.baseline")))
        self.forget_state()
        self.edits(r"s|else */\*[^*]*\*/|else return|g")
        failing = [self.finding(one) for one in self.sweep()["failing"]]
        self.assertTrue(any(one["oracle"] != "comment-lost" for one in failing))

    def test_a_pattern_that_was_mangled_is_refused_with_its_line(self):
        self.accept(LOSES_AFTER_ELSE)
        self.write("fuzzd.baseline", self.read("fuzzd.baseline").replace("symptom", "sym"))
        self.refuses(r"fuzzd.baseline:\d+: pattern: this is not a pattern", "run")


class Identity(Editing):
    def test_two_bugs_in_one_file_are_two_findings_and_are_fixed_one_by_one(self):
        self.write("src/a.c", "int x = 7 % 2;\nint y = x ^ 1;\n")
        for kept, sign in (SWAPS_MODULO, "%"), (SWAPS_XOR, "^"):
            self.forget_state()
            self.edits(SWAPS_MODULO, SWAPS_XOR)
            self.assertEqual(self.sweep(lane="corpus")["findings"], 2)
            for build in [kept], [kept, "s/never/ever/"]:
                self.edits(*build)
                self.json("recheck", status=1)
            self.assertEqual({(sign in one["minimal"], one["state"], one["fixed_in_part"])
                              for one in self.findings()},
                             {(True, "open", False), (False, "fixed", False)})

    def test_a_bug_that_shrinking_makes_does_not_take_the_place_of_the_hits_own(self):
        self.write("src/a.c", "int y = 7 ^ 1;\n")
        self.edits(SWAPS_XOR, "s/+/-/g")
        self.sweep(lane="corpus")
        self.assertEqual([one["pattern"] for one in self.findings()],
                         ["<any> ^ <any> as binary_expression"])

    def test_a_comment_that_is_lost_along_with_its_code_is_no_second_finding(self):
        self.write("src/a.c", "int f(int x) {\n  return sizeof(x);\n}\n")
        self.edits(r"s/\bsizeof *([^)]*)/0/")
        self.sweep("--lane", "corpus")
        self.assertEqual([one["oracle"] for one in self.findings()], ["meaning-changed"])

    def test_a_bug_is_one_finding_whether_or_not_its_output_parses(self):
        self.write("fuzzd.toml", self.read("fuzzd.toml").replace('"c"', '"javascript"'))
        self.write("src/a.js", "function* first() {}\n")
        self.write("src/b.js", "function* second(x) {\n  yield x;\n}\n")
        self.edits(r"s/function *\*/function /")
        run = self.sweep(lane="corpus")
        self.assertEqual((run["hits"], run["findings"]), (2, 1))

    def test_a_bug_is_one_finding_at_several_widths_and_fails_a_run_at_either(self):
        self.write("src/a.c", "int x = 7 % 2;\n")
        self.script("editor", "#!/bin/sh\n[ $# = 0 ] && exec sed 's/  */ /g'\nexec sed 's|%|/|'\n")
        runs = [self.sweep(f"--arg=--width={width}", lane="corpus") for width in (20, 40)]
        self.assertEqual([run["failing"] for run in runs], 2 * [ids(self.findings())])
        self.assertEqual(len(self.findings()), 1)
        self.sweep(lane="corpus", status=0)

    def test_a_tab_and_several_spaces_in_one_place_are_one_finding(self):
        self.write("fuzzd.toml", self.read("fuzzd.toml") + "reads = []\n")
        self.write("src/a.c", "int f(int x) {\n  return x;\n}\n")
        self.script("editor", "#!/bin/sh\ntr -d '\\r' | sed -E 's/^\\xef\\xbb\\xbf//; "
                              "s/return(\\t|  +)/return@/; s/[ \\t]+/ /g; s/@/  /'\n")
        self.sweep(lane="whitespace")
        self.assertEqual(sum("tab for space" in one["pattern"] and "spaces for" in one["pattern"]
                             for one in self.findings() if "return" in one["pattern"]), 1)

    def test_a_message_with_no_stack_does_not_make_two_crashes_one(self):
        self.write("src/a.c", "int x = 7 % 2;\n")
        self.write("src/b.c", "int y = 7 ^ 2;\n")
        self.script("editor", '#!/bin/sh\ntext=$(cat)\ncase $text in *[%^]*)\n'
                              'echo "internal error: cannot go on" >&2; exit 70 ;; esac\n'
                              'printf "%s\\n" "$text"\n')
        self.assertEqual(self.sweep(lane="corpus")["findings"], 2)
        self.assertEqual(len({one["family"] for one in self.findings()}), 1)


class Listing(Editing):
    def test_what_a_file_shows_comes_first_and_a_comment_in_an_odd_place_last(self):
        self.write("src/a.c", "void f(int x) {\n  g(x, 1);\n  x = s.t;\n  goto /* old */ end;\n}\n")
        self.edits(*(rf"s|{token} */\*[^*]*\*/|{token.strip('[]')} |g"
                     for token in ("goto", ",", "[.]")))
        self.sweep("--lane", "corpus")
        patterns = [one["pattern"] for one in self.findings("--oracle", "comment-lost")]
        self.assertEqual([next(token for token in ("goto", ",", ".") if token in pattern)
                          for pattern in patterns], ["goto", ",", "."])

    def test_a_family_is_folded_in_the_table_and_whole_in_json(self):
        names = "alloc", "close", "flush", "print", "write"
        for name in names:
            self.write(f"src/{name}.c", f"int {name};\n")
        self.script("editor", '#!/bin/sh\ntext=$(cat)\ncase $text in ' +
                    "|".join(f"*{name}*" for name in names) + ') kill -SEGV $$ ;; esac\n'
                    'printf "%s\\n" "$text"\n')
        self.sweep(lane="corpus")
        found = ids(self.findings())
        self.assertEqual(len(found), 5)
        table = self.fuzzctl("findings").stdout
        self.assertEqual(sum(one in table for one in found), 3)
        self.assertRegex(table, r"\n2 +editor +crash: ")
        whole = self.fuzzctl("findings", "--all").stdout
        self.assertTrue(all(one in whole for one in found))


class Upgrade(Project):
    def setUp(self):
        super().setUp()
        released = ROOT / "tests/released"
        for name in "fuzzd.toml", "fuzzd.baseline", "src/a.c":
            self.write(name, (released / name).read_bytes())
        (self.dir / ".fuzzd").mkdir()
        with contextlib.closing(sqlite3.connect(self.dir / ".fuzzd/fuzzd.sqlite")) as state:
            state.executescript((released / "state.sql").read_text())
            self.stored = {row[0]: row[1:] for row in state.execute(
                "SELECT id, note, ignored_because, merged_into FROM findings")}
            self.aliases = [row[0] for row in state.execute("SELECT id FROM aliases")]
            self.lanes = [word for row in state.execute("SELECT DISTINCT name FROM lanes")
                          for word in ("--lane", row[0])]

    def test_every_old_id_resolves_with_its_triage_and_no_hit_that_it_held_fails(self):
        # The release did not see this bug, which puts a blank into the header's name.
        (failing,) = self.sweep(*self.lanes, lane=None)["failing"]
        self.assertIn("#include /*c*/ < ", self.json("repro", failing, status=1)["output"])
        for old, (note, ignored, parent) in self.stored.items():
            finding = self.finding(old)
            self.assertNotEqual(finding["id"], old)
            self.assertIsNotNone(finding["pattern"])
            self.assertIn(note, finding["note"])
            if parent:
                self.assertEqual(finding["merged_into"], self.finding(parent)["id"])
            if ignored:
                self.assertEqual((finding["state"], finding["reason"]), ("ignored", ignored))
        for alias in self.aliases:
            self.assertTrue(self.finding(alias)["shrunk"])
        with contextlib.closing(sqlite3.connect(self.dir / ".fuzzd/fuzzd.sqlite")) as state:
            builds = state.execute("SELECT DISTINCT checked_build FROM findings").fetchall()
            self.assertEqual(builds, state.execute("SELECT max(id) FROM builds").fetchall())

    def test_an_updated_baseline_keeps_old_ids_reasons_and_comments_for_an_empty_state(self):
        self.write("fuzzd.baseline", self.read("fuzzd.baseline").replace(
            'id = "9c47d8cdb65a"', 'id = "9c47d8cdb65a"  # Seen twice.'))
        listed = [entry["id"] for entry in tomllib.loads(self.read("fuzzd.baseline"))["finding"]]
        self.sweep(*self.lanes, lane=None)
        self.fuzzctl("baseline", "update", "--reason", "New.")
        text = self.read("fuzzd.baseline")
        self.assertIn(f'id = "{self.finding("9c47d8cdb65a")["id"]}"  # Seen twice.', text)
        reasons = [entry["reason"] for entry in tomllib.loads(text)["finding"]]
        self.assertEqual([one for one in reasons if one != "Found before the gate."], ["New."])
        self.fuzzctl("baseline", "update")
        self.assertEqual(self.read("fuzzd.baseline"), text)
        self.forget_state()
        self.sweep(lane="corpus", status=0)
        for old in listed:
            self.assertEqual(self.finding(old)["reason"], "Found before the gate.")

    def test_an_old_baseline_alone_is_signed_again(self):
        self.forget_state()
        run = self.sweep(lane="corpus", status=0)
        self.assertTrue(all(self.finding(one)["pattern"] for one in run["known"]))
        self.assertIn(self.finding("28ad0a68e35f")["id"], run["known"])


if __name__ == "__main__":
    unittest.main()
