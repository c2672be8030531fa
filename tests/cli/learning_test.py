"""A command with paths and no language. gofmt stands in for the formatter of an unknown one."""

import shutil
import tomllib
import unittest

from support import ROOT, Project, oracles

GRAMMAR = ROOT / "node_modules" / "tree-sitter-go"

FILE = '''\
package p

import (
\t"fmt"
\t"os"
\t"sort"
)

// It's the {n}th of its kind, and has an open ( in it.
func pick{n}(a int, b []string) (int, error) {{
\t/* So has this one ( */
\tif a <= {n} && len(b) != 0 {{
\t\tfmt.Println("not // a comment )", ')', `raw \\`)
\t}}
\tsort.Strings(b);
\treturn a, os.Remove(b[{n}]);
}}

var table{n} = map[string]int{{"a": 1, "b": {n}}}
'''
RARE = "\nfunc last(c chan int) {\n\tdefer close(c)\n}\n"


class Learning(Project):
    def setUp(self):
        super().setUp()
        (self.dir / "fuzzd.toml").unlink()
        shutil.rmtree(self.dir / "src")
        for n in range(5):
            self.write(f"src/f{n}.toy", FILE.format(n=n) + (RARE if n == 0 else ""))
        self.write("src/README.txt", "Much prose, which is larger than the code.\n" * 200)

    def toml(self, name):
        return tomllib.loads(self.read(name))

    def drops_defer(self):
        self.script("faulty", "#!/bin/bash\nset -o pipefail\ngofmt | sed 's/defer //'\n")
        return "./faulty"


class WithoutGrammar(Learning):
    def test_init_learns_comments_strings_tokens_and_breaks(self):
        said = self.fuzzctl("init", "src", "--", "gofmt").stderr
        profile = self.toml("fuzzd-toy/profile.toml")
        self.assertEqual(profile["comments"], {"line": "//", "block": ["/*", "*/"]})
        forms = {form["open"]: form for form in profile["lexer"]["strings"]}
        self.assertEqual(set(forms), {'"', "`", "'"})
        self.assertEqual((forms['"']["escape"], forms["`"]["escape"]), ("\\", ""))
        self.assertTrue(forms["`"]["multiline"] and forms["'"]["single"])
        self.assertLessEqual({"<=", "&&", "!="}, set(profile["lexer"]["operators"]))
        self.assertLessEqual({"func", "if", "return"}, set(profile["lexer"]["keywords"]))
        self.assertNotIn("len", profile["lexer"]["keywords"])
        self.assertIn("{", profile["lines"]["never_before"])
        self.assertIn("drops `;` in `{}`", profile["rewrites"]["learned"]["allow"])
        self.assertRegex(said, r"intended: drops `;` in `\{\}` \(\d+ places\)\n.*;.*=>")
        self.assertEqual(self.sweep(lane="corpus", status=0)["findings"], 0)

    def test_run_learns_once_and_finds_a_rare_loss(self):
        argv = ["run", "--lane", "corpus", "src", "--", self.drops_defer()]
        self.assertIn("learned toy from 5 files", self.fuzzctl(*argv, status=1).stderr)
        [finding] = self.findings()
        self.assertEqual(finding["oracle"], "meaning-changed")
        self.assertIn("`defer`", finding["title"])
        self.assertIn("defer", self.fuzzctl("repro", finding["id"], status=1).stdout)
        again = self.fuzzctl(*argv, status=1).stderr
        self.assertIn("remove its folder to learn again", again)
        self.assertNotIn("learned toy", again)

    def test_an_edited_profile_outlives_runs_on_other_files(self):
        self.fuzzctl("check", "src", "--", "gofmt")
        [profile] = self.dir.glob(".fuzzd/learned/*/profile.toml")
        profile.write_text(profile.read_text() + "# Mine.\n")
        self.write("other/a.yot", "package p\n\nfunc f() {}\n")
        self.write("other/b.go", FILE.format(n=1))
        self.write("src/new.txt2", "More prose.\n" * 999)
        for path in ("other/a.yot", "other/b.go", "src"):
            self.fuzzctl("check", path, "--", "gofmt")
        self.assertIn("# Mine.", profile.read_text())
        self.assertIn("func", self.fuzzctl("tree", "other/a.yot").stdout)

    def test_a_comment_that_switches_it_off_is_learned_and_no_other(self):
        self.script("obeys", "#!/bin/bash\ntext=$(cat)\nformatted=$(gofmt <<<\"$text\") || exit\n"
                             "[[ $text == *'toy: off'* ]] && formatted=$text\n"
                             'echo "$formatted"\n')
        self.write("src/off.toy", "package p\n\n// toy: off\n// Turn the light off\nvar a   = 1\n")
        self.fuzzctl("init", "src", "--", "./obeys")
        self.assertEqual(self.toml("fuzzd.toml")["target"]["obeys"]["verbatim_marks"], ["toy: off"])

    def test_a_formatter_that_takes_anything_leaves_the_comments_to_the_files(self):
        self.fuzzctl("init", "src/f1.toy", "src/f2.toy", "src/f3.toy", "--", "cat")
        self.assertEqual(self.toml("fuzzd-toy/profile.toml")["comments"],
                         {"line": "//", "block": ["/*", "*/"]})

    def test_comments_move_with_sorted_items_and_nowhere_else(self):
        for n in range(5):
            self.write(f"src/f{n}.toy", FILE.format(n=n).replace('"fmt"', '"time"'))
        self.fuzzctl("init", "src", "--", "gofmt")
        self.write("a.toy", 'package p\n\nimport (\n\t"os" // one\n\t"fmt" // two\n)\n\n'
                            "var a = 1 // three\nvar b = 2 // four\n")
        self.fuzzctl("check", "a.toy")
        self.script("swaps", "#!/bin/sh\ngofmt | sed 's/three/5/; s/four/three/; s/5/four/'\n")
        [file] = self.json("check", "--target", "gofmt", "a.toy", "--", "./swaps",
                           status=1)["files"]
        self.assertIn("comment-reordered", oracles(file["violations"]))

    def test_a_rejection_needs_a_twin_that_differs_only_in_comments(self):
        self.fuzzctl("init", "src", "--", "gofmt")
        self.write("bad/a.toy", "package p\n\nfunc func() {}\n")
        self.assertEqual(self.json("check", "bad", "src/f1.toy")["skipped"], 1)
        self.script("picky",
                    "#!/bin/bash\ntext=$(cat)\n"
                    "[[ $text != *'return /*'* ]] && gofmt <<<\"$text\"\n")
        self.json("run", "--target", "gofmt", "--lane", "gaps", "src/f1.toy", "--", "./picky",
                  status=1)
        rejections = [one["minimal"] for one in self.findings() if one["oracle"] == "rejects-valid"]
        self.assertTrue(rejections)
        for minimal in rejections:
            self.assertIn("return /*", minimal)


class WithGrammar(Learning):
    def test_init_works_out_the_nodes_and_still_finds_a_rare_loss(self):
        said = self.fuzzctl("init", "--grammar", GRAMMAR, "src", "--", self.drops_defer()).stderr
        profile = self.toml("fuzzd-go/profile.toml")
        self.assertEqual(profile["extensions"], [".toy"])
        self.assertEqual(profile["comments"]["kinds"], ["comment"])
        self.assertIn("interpreted_string_literal", profile["nodes"]["atomic"])
        self.assertLessEqual({"function_declaration", "return_statement"},
                             set(profile["nodes"]["statements"]))
        self.assertIn("@illegal", self.read("fuzzd-go/illegal.scm"))
        self.assertRegex(said, r"it takes \d+ of 24 random modules")
        self.sweep(lane="corpus")
        [finding] = self.findings()
        self.assertIn("defer_statement", finding["title"])

    def test_a_folder_without_a_parser_is_refused(self):
        self.refuses("has no src/parser.c", "init", "--grammar", "src", "src", "--", "gofmt")
        self.refuses("needs the formatter's command", "init", "--grammar", GRAMMAR, "src")


class Calling(Project):
    def setUp(self):
        super().setUp()
        (self.dir / "fuzzd.toml").unlink()

    def test_a_bundled_language_is_taken_by_the_extension(self):
        self.build("lose-else")
        self.json("run", "--lane", "gaps", "src", "--", "./planted", status=1)
        self.assertEqual({(one["language"], one["oracle"]) for one in self.findings()},
                         {("c", "comment-lost")})
        self.assertFalse((self.dir / ".fuzzd" / "learned").exists())

    def test_a_formatter_that_only_rewrites_files(self):
        self.build("lose-else")
        self.script("rewrite", f'#!/bin/sh\n[ $# -gt 0 ] && {self.dir}/planted "$@" && echo done\n')
        before = self.read("src/a.c")
        self.fuzzctl("init", "src", "--", "./rewrite")
        [target] = tomllib.loads(self.read("fuzzd.toml"))["target"].values()
        self.assertEqual((target["command"], target["in_place"], target["batch"]),
                         (["./rewrite", "{path}"], True, ["{exe}"]))
        self.sweep()
        self.assertEqual(oracles(self.findings()), ["comment-lost"])
        self.assertEqual(self.read("src/a.c"), before)

    def test_a_named_target_is_called_in_the_same_way_again(self):
        self.script("rewrite", f'#!/bin/sh\n[ $# -gt 0 ] && {self.dir}/planted "$@"\n')
        for lane in ("corpus", "gaps"):
            run = self.json("run", "--target", "mine", "--lane", lane, "src", "--", "./rewrite")
            self.assertGreater(run["probes"], 0)

    def test_init_writes_nothing_that_cannot_run(self):
        self.script("fails", "#!/bin/sh\necho 'unknown flag' >&2\nexit 3\n")
        self.refuses(r"(?s)formats none of the files.*\.c: exit status 3: unknown flag", "init",
                     "src", "--", "./fails")
        self.refuses("unknown flag", "init", "--language", "c", "--", "./fails")
        self.refuses("neither prints", "init", "src", "--", "true")
        self.refuses("no-such-formatter", "init", "src", "--", "no-such-formatter")
        self.refuses("no such file", "init", "nowhere", "--", "./planted")
        self.refuses("missing", "init", "--target", "ruff", "--exe", "./missing")
        self.assertEqual([*self.dir.glob("fuzzd*")], [])


class HelpForAuthors(Project):
    def test_tree_prints_the_kinds(self):
        self.assertRegex(self.fuzzctl("tree", "src/a.c").stdout,
                         r"3 +return_statement  \[statement\]\n +3 +return\n +3 +identifier  n\n")
        self.write("b.c", "int f( {")
        self.assertGreater(self.json("tree", "b.c")["errors"], 0)
        self.refuses("give --language", "tree", "planted")

    def test_an_unknown_selector_suggests_the_nearest(self):
        self.write("own.toml", 'name = "own"\nextends = "c"\n[nodes]\n'
                               'statements = ["if_statement retrun_statement"]\n')
        self.refuses("own.toml:4: .*'retrun_statement'; the nearest is 'return_statement'",
                     "tree", "--language", "own.toml", "src/a.c")

    def test_a_profile_extends_through_several(self):
        self.write("own.toml", 'name = "own"\nextends = "typescript"\n')
        self.write("a.ts", "let a: A = 'b'; // c\n")
        nodes = self.json("tree", "--language", "own.toml", "a.ts")["nodes"]
        kinds = [node["kind"] for node in nodes]
        self.assertEqual(kinds[-2:], ["string", ";"])

    def test_a_lane_passes_over_the_files_of_a_language_that_it_does_not_suit(self):
        self.write("mixed/a.css", "a { b: c }\n")
        self.write("mixed/a.less", "@a: b;\n")
        run = self.json("run", "--lane", "names", "mixed", "--", "sh", "-c", "cat", "{file}")
        self.assertTrue(run["complete"])
        [target] = [one for one in self.json("status")["targets"] if one["lanes"]]
        self.assertEqual({lane["language"] for lane in target["lanes"]}, {"css"})

    def test_an_idle_lane_says_why(self):
        self.write("fuzzd.toml", self.read("fuzzd.toml").replace("lane.range.weight = 0\n", ""))
        self.assertIn("No probes from range: it declares no `range`", self.fuzzctl("run").stdout)
        self.assertEqual(self.json("run")["idle_lanes"]["gaps"], "earlier runs have made them all")

    def test_doc_comments_keep_their_order_only_among_themselves(self):
        self.script("swaps", "#!/bin/sh\nsed '1{h;d};2G'\n")
        self.write("fuzzd.toml", '[target.t]\nlanguages = ["c"]\ncommand = ["./swaps"]\n'
                                 'doc_comments = "^///"\noff = { non-idempotent = "it swaps" }\n')
        for first, second, status in (("///", "//", 0), ("///", "///", 1), ("//", "//", 1)):
            self.write("b.c", f"{first} one\n{second} two\nint a;\n")
            self.fuzzctl("check", "b.c", status=status)

    def test_an_oracle_is_switched_off_with_a_reason(self):
        self.build("lose-else", "drop-not")
        self.write("src/a.c", "int f(int n) { if (!n) { g(); } else { h(); } }\n")
        self.configure('off = { comment-lost = "comments are not kept yet" }')
        self.assertIn("The oracle comment-lost is off: comments are not kept yet",
                      self.fuzzctl("run", "--lane", "gaps", status=1).stdout)
        self.assertEqual(oracles(self.findings()), ["meaning-changed"])
        self.configure('off = { comment-lost = "" }')
        self.refuses("say why", "run")
        self.configure('off = { coment-lost = "x" }')
        self.refuses("comment-lost", "run")


if __name__ == "__main__":
    unittest.main()
