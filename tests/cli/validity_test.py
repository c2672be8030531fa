"""A reproduction is a valid program, and a harmless rewrite is no finding."""

import random
import re
import shutil
import unittest
from pathlib import Path

from support import ROOT, Project


class Validity(Project):
    def setUp(self):
        super().setUp()
        (self.dir / "fuzzd.toml").unlink()

    def rejecting(self, pattern):
        self.script("picky", f"#!/bin/sh\nexec awk '/{pattern}/ {{ exit 1 }} {{ print }}'\n")
        return "--", "./picky"

    def test_a_rejection_is_not_shrunk_to_what_only_a_lazy_parser_accepts(self):
        # `bash -n` lets a bare `let` pass.
        self.write("a.sh", "echo one\nlet count\n")
        shrunk = self.json("shrink", "--language", "bash", "a.sh", *self.rejecting("^let"))
        self.assertEqual((shrunk["oracle"], shrunk["minimal"]), ("rejects-valid", "let a"))

    def test_a_rejection_without_a_parser_stays_within_the_rules(self):
        self.write("a.c", "void f(int n) { switch (n) { case 1: break; } }\n")
        shrunk = self.json("shrink", "--language", "c", "a.c", *self.rejecting("case"))
        self.assertRegex(shrunk["minimal"], r"switch.*case")

    def test_a_rule_that_real_code_breaks_pays_for_no_other(self):
        self.write("a.c", "#if A\n#error a\n#elif B\n#error b\n#endif\n")
        shrunk = self.json("shrink", "--language", "c", "a.c", *self.rejecting("#elif"))
        self.assertRegex(shrunk["minimal"], r"(?s)^#if.*#elif.*#endif")

    def test_what_pythons_compiler_rejects_anywhere_is_not_valid(self):
        for text in ["def f(b):\n  yield *b\n", "match b:\n  case f'':\n    c\n"]:
            self.write("a.py", text)
            refusal = self.fuzzctl("check", "--language", "python", "a.py", *self.rejecting("b"),
                                   status=2)
            self.assertIn("does not parse", refusal.stdout)

    def test_one_byte_of_d_is_valid(self):
        self.write("a.d", " ;")
        self.fuzzctl("check", "--target", "uncrustify", "a.d")

    def test_a_fragment_without_a_parser_stays_within_the_rules(self):
        self.write("a.c", "int f(int n) { while (n) { g(n); continue; } }\n")
        self.script("drifts", "#!/bin/sh\nexec sed 's|\\<continue\\>|& |'\n")
        shrunk = self.json("shrink", "--language", "c", "a.c", "--", "./drifts")
        self.assertEqual(shrunk["minimal"], "while(a)continue;")

    def test_an_error_elsewhere_in_a_file_does_not_move_to_the_probe(self):
        # The grammar cannot read the macros.
        self.write("a.cpp", "namespace n {\nBEGIN_NAMESPACE\nnamespace m {\nclass T {\n public:\n"
                            "  using pointer = const T*;\n  T f();\n};\n}\nEND_NAMESPACE\n}\n")
        # Each pass adds a space to a comment between a name and a star.
        self.script("drifts", "#!/bin/sh\nexec sed -E 's|([aT] */\\*[^*]*\\*/ *)\\*|\\1 *|'\n")
        self.sweep("--language", "cpp", "--half", "written", "a.cpp", "--", "./drifts")
        self.assertEqual([one["minimal"] for one in self.findings()], ["a a(a/*c*/*);"])

    def test_what_shfmt_tidies_in_a_script_is_the_same_program(self):
        for number, text in enumerate(["a|a|a;>a", "<<<$((\n  first +\n  second\n))a", "a`  `$",
                                       '&>"$(( (a + b) * ((c)) ))"', "! ((a=a))", ">$((1+2))`a;`",
                                       "\nif(a&)\nthen a;fi", ">((a);)< <($(( a + b )))",
                                       "(a`a \na`)", "(a`((a))`)", "a`(a)`$",
                                       ">a${b/#x}", "a&a>(a=;)", "${b//x}<<<$($((\n  c +\n  d\n)))",
                                       "if [[ <((a)&a&) ]];then a\nfi", "(a`((a));a`)",
                                       "`a``(a;a)`", "$$` \n`a"]):
            self.write(f"scripts/{number}.sh", text + "\n")
        self.fuzzctl("check", "--target", "shfmt", "scripts")

    def test_blanks_in_the_subscripts_of_indexed_arrays_do_not_count(self):
        for number, text in enumerate(["${a[i-1]}", "a ${#a[b[i+1]]}", "a[i+1]+=a", "a=([i+1]=a)",
                                       "a $[i+1]"]):
            self.write(f"scripts/{number}.sh", f"`a= `a\n{text}\n")
        self.fuzzctl("check", "--target", "shfmt", "scripts")

    def test_a_script_that_shfmt_does_change_is_found(self):
        self.write("a.sh", 'echo "$`a`"\n')
        self.assertIn("meaning-changed",
                      self.fuzzctl("check", "--target", "shfmt", "a.sh", status=1).stdout)

    def test_a_last_comma_that_changes_the_grammars_tree_is_no_other_program(self):
        self.write("a.go", "package a\n\nfunc a(b (int)) { a[b,]() }\n")
        self.fuzzctl("check", "--target", "gofmt", "a.go")

    def test_what_typescripts_own_parser_rejects_is_not_valid(self):
        self.write("a.ts", "a.\na as a\n")
        self.assertIn("does not parse", self.fuzzctl("check", "--target", "prettier", "a.ts",
                                                     status=2).stdout)

    def test_syntax_errors_that_typescripts_checker_finds_may_be_rejected(self):
        for text in ["class a{constructor():a}", "class a{get a()}", "for([]in a);",
                     "interface a{get a():a is a}", "class bigint{}"]:
            self.write("a.ts", text)
            self.assertIn("does not parse", self.fuzzctl("check", "--target", "biome", "a.ts",
                                                         status=2).stdout)

    def test_import_assertions_may_be_rejected_only_by_a_target_that_takes_none(self):
        for language, name in ("javascript", "a.js"), ("typescript", "a.ts"), ("tsx", "a.tsx"):
            for word, refused, status in (("assert", "assert", 2), ("assert", "css", 1),
                                          ("with", "assert|with", 1)):
                with self.subTest(language=language, word=word, refused=refused):
                    self.write(name, f'import b from "b" {word} {{ type: "css" }};\n')
                    done = self.fuzzctl("check", "--language", language, name,
                                        *self.rejecting(refused), status=status)
                    self.assertIn("rejects-valid" if status == 1 else "does not parse", done.stdout)

    def test_probes_in_a_declaration_file_are_put_to_the_parser(self):
        # A line break within this type ends it.
        self.write("a.d.ts", "export const a: b<c[]>;\nexport { d };\n")
        self.sweep("--target", "prettier", "--half", "written", "a.d.ts")
        self.assertEqual([one["minimal"] for one in self.findings()
                          if not one["validated"] or one["oracle"] == "rejects-valid"], [])

    def test_what_is_not_bash_within_backticks_may_be_rejected(self):
        for text, status in ("`esac`", 2), ('"$`fi`"', 2), ("`case a in a)esac` '`' # `", 1):
            self.write("a.sh", text + "\n")
            self.fuzzctl("check", "--language", "bash", "a.sh", *self.rejecting("`"), status=status)

    def test_what_bash_refuses_only_when_it_runs_may_be_rejected(self):
        for text, status in [("z ${a b}", 2), ("z ${$\n{}", 2), ("function '' { z; }", 2),
                             ("a$b() { z; }", 2), ("z ${a~~} ${#$} ${a\\\nb}", 1),
                             ("z <<'E'\n${a b}\nE", 1), ("a::b-c.d() { z; }", 1)]:
            self.write("a.sh", text + "\n")
            self.fuzzctl("check", "--language", "bash", "a.sh", *self.rejecting("z"), status=status)

    def test_a_bad_substitution_may_be_rejected_and_its_nearest_good_one_may_not(self):
        for bad, good in [("${[#}", "${##}"), ("${`a`}", "${a:-`a`}"), ("${~}", "${-}"),
                          ("${}", "${!}"), ("${#a:-b}", "${#:-b}"), ('"${a[}"', '"${a[0]}"'),
                          ("${a[]}", "${a[@]}"), ("${1[0]}", "${_1[0]}"), ("${ a}", "${ a;}"),
                          ("${a[ @]}", "${a[ ]}"),
                          ("${\\\\}", "${\\\na}")]:
            for text, status in (bad, 2), (good, 1):
                self.write("a.sh", f"z {text}\n")
                self.fuzzctl("check", "--language", "bash", "a.sh", *self.rejecting("z"),
                             status=status)

    def test_arithmetic_is_valid_exactly_if_bash_can_run_it(self):
        rng, texts = random.Random(1), {}
        words = "a a b 1 1 ( ) + - ! ++ = += * < && ? : ,".split()
        while len(texts) < 400:
            text = " ".join(rng.choices(words, k=rng.randint(1, 5)))
            if text.count("(") == text.count(")") and not re.match(r"[^(]*\)", text):
                texts[self.write(f"src/{len(texts)}.sh", f"z $(( {text} ))\n").name] = text
        files = self.json("check", "--language", "bash", "src", *self.rejecting("z"),
                          status=1)["files"]
        self.assertEqual(len(files), len(texts))
        for file in files:
            text = texts[Path(file["path"]).name]
            runs = self.execute("bash", "-c", f": $(( {text} ))").returncode == 0
            self.assertEqual(not file["skipped"], runs, text)

    def test_bash_that_works_only_by_luck_may_be_rejected_but_not_changed(self):
        for lucky, plain in [("(z)\\", "z a\\"), ("z $(($a $b))", "z $(($a + $b$c))"),
                             ("z $(($a +))", "z $((16#$a + ${b}#1))"),
                             ('z $((""--))', 'z $(("$a"--))'), ("z $(($!--))", "z $(($b = $!))"),
                             ("z ${a[b c]}", "declare -A a; z ${a[b c]} ${d['e f']} ${d[$g]}"),
                             ("z $((a[1 2]))", "z $((a[b[1], 2]++))"),
                             ("z; export a+1=", "z; export a+=1"),
                             ("z; declare 1=a", "z; declare -i a{1,2}=1 $b=2 c[d+1]=3")]:
            for text, status in (lucky, 2), (plain, 1):
                self.write("a.sh", text)
                self.fuzzctl("check", "--language", "bash", "a.sh", *self.rejecting("z"),
                             status=status)
            self.write("a.sh", lucky)
            self.assertIn("meaning-changed", self.fuzzctl(
                "check", "--language", "bash", "a.sh", "--", "sed", "s/z/y/", status=1).stdout)

    def test_shfmt_may_refuse_what_it_takes_for_a_keyword_and_no_other_command(self):
        for text, status in ("export() { a; }", 2), ("! !", 2), ("export >a b", 1):
            self.write("a.sh", text + "\n")
            done = self.fuzzctl("check", "--target", "shfmt", "a.sh", status=status)
            self.assertIn("rejects-valid" if status == 1 else "on purpose", done.stdout)

    def test_a_target_that_reads_crlf_as_lf_may_change_nothing_else(self):
        crlf, lf = "cat <<E\na\r\nb\nE\n", "cat <<E\na\nb\nE\n"
        self.write("a.sh", crlf)
        self.fuzzctl("check", "--target", "shfmt", "a.sh")
        for text, edit, reads, status in [
                (crlf, r"s/\r//", "true", 0), (crlf, r"s/\r//", "false", 1),
                (crlf, r"s/\r//;s/^b/c/", "true", 1), (lf, r"s/^b$/b\r/", "true", 1)]:
            self.write("a.sh", text)
            self.write("fuzzd.toml", f"[target.sed]\nlanguages = ['bash']\n"
                                     f"command = ['sed', '{edit}']\nreads_crlf_as_lf = {reads}\n")
            self.fuzzctl("check", "a.sh", status=status)

    def test_a_directive_holds_only_for_the_yaml_document_that_it_belongs_to(self):
        preset = (ROOT / "presets/prettier.toml").read_text()
        self.write("fuzzd.toml", "[target.sed]\nlanguages = ['yaml']\n"
                                 "command = ['sed', 's/:   /: /']\n"
                   + re.findall(r"(?ms)^directives.*?}]$", preset)[0])
        for above, below, status in [("x: 1\n", "---\n", 0), ("", "%YAML 1.2\n---\n", 0),
                                     ("", "---\n", 1), ("x: 1\n...\n", "---\n", 1),
                                     ("x: 1\n", "", 1)]:
            self.write("a.yaml", f"{above}# prettier-ignore\n{below}a:   b\n")
            self.fuzzctl("check", "a.yaml", status=status)

    def test_rustfmt_may_drop_an_import_of_nothing(self):
        self.write("a.rs", "use a::{{{}}};\n")
        self.fuzzctl("check", "--target", "rustfmt", "a.rs")

    def test_errors_of_types_excuse_no_rejection(self):
        self.write("a.ts", 'import b from "b";\nconst c: number = "c";\nawait b(c, d as 0);\n')
        refusal = self.fuzzctl("check", "--language", "typescript", "a.ts",
                               *self.rejecting("await"), status=1)
        self.assertIn("rejects-valid", refusal.stdout)

    def test_parentheses_that_only_the_parser_notices_may_go(self):
        for number, text in enumerate(["export@(a.a)class a{}", "(a<a>)()", "new(a<a>)()"]):
            self.write(f"src/{number}.ts", text)
        self.fuzzctl("check", "--target", "biome", "src")

    def test_a_refusal_on_purpose_is_skipped_and_hides_no_other_rejection_in_its_pack(self):
        self.script("picky", "#!/bin/sh\nexec awk '"
                             '/else *\\/[*]/ { print "by design" > "/dev/stderr"; bad = 1 } '
                             '/return *\\/[*]/ { bad = 1 } { print } END { exit bad }' "'\n")
        config = '[target.picky]\nlanguages = ["c"]\ncommand = ["./picky"]\nreads = ["any"]\n'
        for more, words in ("", ["else", "return"]), ("refuses = 'by design'", ["return"]):
            self.forget_state()
            self.write("fuzzd.toml", config + more)
            self.sweep("src")
            found = " ".join(one["minimal"] for one in self.findings("--oracle", "rejects-valid"))
            self.assertEqual([word for word in ("else", "return") if word in found], words)

    def test_a_long_unstable_input_is_not_shrunk_to_an_illegal_one(self):
        filler = "".join(f"  int b{number} = {number};\n" for number in range(40))
        self.write("a.cpp", f"namespace a {{\nvoid f() {{\n{filler}}}\n}}\n")
        self.script("grows", "#!/bin/sh\nexec sed -z '/namespace.*{.*{/s/}/ }/'\n")
        shrunk = self.json("shrink", "--language", "cpp", "a.cpp", "--", "./grows")
        self.write("shrunk.cpp", shrunk["minimal"])
        done = self.execute("g++", "-fsyntax-only", "shrunk.cpp")
        self.assertNotIn("expected", done.stderr, shrunk["minimal"])

    def test_a_directive_is_not_shrunk_into_the_middle_of_a_line(self):
        self.write("a.c", "#ifdef A\nint b;  // note\n#endif\n")
        self.script("picky", "#!/bin/sh\nexec sed -z '/#ifdef.*int.*#endif/s/int/long/'\n")
        shrunk = self.json("shrink", "--language", "c", "a.c", "--", "./picky")
        self.assertRegex(shrunk["minimal"], r"\n#endif")

    def test_biome_may_keep_the_line_break_in_an_export_list(self):
        self.write("a.js", 'export {\n  a, b } from "a";\n')
        self.assertGreater(
            self.sweep("--target", "biome", "a.js", lane="whitespace", status=0)["probes"], 0)

    def test_biome_may_refuse_code_past_its_depth_and_no_other(self):
        deep = self.execute("fuzzctl", "repro", "size.js[size:commented-operands]@3100",
                            "--target", "biome")
        self.assertIn("refuses such code on purpose", deep.stdout)
        self.write("a.js", "({get\na(){}})\n")
        shallow = self.fuzzctl("check", "--target", "biome", "a.js", status=1)
        self.assertIn("rejects-valid", shallow.stdout)

    def test_clang_format_may_leave_code_that_is_switched_off(self):
        self.write("a.c", "#if 0\nint a;\n#endif\n")
        self.sweep("--target", "clang-format", "a.c", lane="whitespace", status=0)

    def test_a_here_document_keeps_its_end(self):
        self.write("a.sh", "cat <<end\ntext\nend ")
        self.fuzzctl("check", "--target", "shfmt", "a.sh", status=2)

    def test_let_is_given_only_arithmetic(self):
        self.write("a.sh", "let b=1 > c[2]\n")
        shrunk = self.json("shrink", "--language", "bash", "a.sh", *self.rejecting("^let.*]"))
        self.assertRegex(shrunk["minimal"], r"^let a ?>")

    def test_extended_patterns_are_valid_bash(self):
        self.write("a.sh", "case a in -!(-*)) b ;; esac\n")
        shrunk = self.json("shrink", "--language", "bash", "a.sh", *self.rejecting("![(]"))
        self.assertTrue(shrunk["validated"])

    def test_elm_format_may_mend_a_list_of_names_in_the_docs(self):
        for number, names in enumerate(["@docs a\n@docs", "@docsa"]):
            self.write(f"src/A{number}.elm",
                       f"module A exposing (a)\n\n{{-| Text.\n\n{names}\n\n-}}\n\n\na =\n    0\n")
        self.fuzzctl("check", "--target", "elm-format", "src")

    def test_what_elms_compiler_refuses_may_be_rejected(self):
        manager = "effect module A where {{ command = B, {} = C }} exposing (a)\na = 0\n".format
        for illegal, legal in [("import A", "import A\n"), ("-- a\n", "-- a\na = 0"),
                               ("module A exposing (a) -- b", "module A exposing (a) -- b\n"),
                               (manager("command"), manager("subscription")),
                               (manager("b"), manager("subscription")),
                               ("type A = A\ntype alias A = B", "type A = A\ntype alias C = B")]:
            for text, status in (illegal, 2), (legal, 1):
                self.write("A.elm", text)
                self.script("picky", "#!/bin/sh\ncat >input\n"
                                     f"! cmp -s input {self.dir}/A.elm && cat input\n")
                self.fuzzctl("check", "--language", "elm", "A.elm", "--", "./picky", status=status)

    def test_a_reproduction_in_go_keeps_its_import_path_and_its_first_value(self):
        for text, kept in [('import /* c */ "fmt"', r'"\w+"'), ("const (b /* c */ = 1; d)", "=")]:
            self.write("a.go", f"package a\n{text}\n")
            self.script("drifts", f"#!/bin/sh\nexec sed '/{text.split()[0]}/s|[*]/|& |'\n")
            shrunk = self.json("shrink", "--language", "go", "a.go", "--", "./drifts")
            self.assertRegex(shrunk["minimal"], kept)

    def test_a_later_constant_in_go_needs_no_value(self):
        self.write("a.go", 'package a\nimport "b.c/d-e_f~1"\nconst (g = iota; h)\nvar i int\n')
        self.fuzzctl("check", "--language", "go", "a.go", *self.rejecting("iota"), status=1)

    def test_lua_is_read_in_the_dialects_that_the_target_knows(self):
        self.write("a.lua", "local a <close> = b\n")
        later = "goto|::|[&~<]|LL|1i|: |= if"
        for refused, args, status in (later, [], 2), ("close", [], 1), ("close", ["Lua53"], 2):
            self.fuzzctl("check", "--language", "lua", "a.lua", *self.rejecting(refused),
                         *(f"--syntax={name}" for name in args), status=status)

    def test_elm_is_validated_without_elm_format_on_the_path(self):
        exe = shutil.which("elm-format", path=self.env["PATH"])
        self.env["PATH"] = self.env["PATH"].replace(str(Path(ROOT, "node_modules/.bin")), "/none")
        self.write("A.elm", "module A exposing (a)\n\n\na =\n    [ a, a ]\n")
        self.sweep("--target", "elm-format", "--exe", exe, "A.elm")
        self.assertEqual({finding["validated"] for finding in self.findings()}, {True})


if __name__ == "__main__":
    unittest.main()
