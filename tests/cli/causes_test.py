"""Bugs of real formatters that have a general cause make one family, in any code."""

import unittest

from support import Project

GO = "package a\n"


class Causes(Project):
    def setUp(self):
        super().setUp()
        (self.dir / "fuzzd.toml").unlink()

    def shrunk(self, key, target, name, *texts):
        found = set()
        for text in texts:
            self.write(name, text)
            found.add(self.json("shrink", "--target", target, name)[key])
        return found

    def signatures(self, *args):
        return self.shrunk("signature", *args)

    def assert_one(self, family, *args):
        self.assertEqual(self.shrunk("family", *args), {family})

    def test_lines_that_are_joined(self):
        self.assert_one(
            "non-idempotent: the first pass joins lines of code, and the second lays that code "
            "out anew", "gofmt", "a.go",
            GO + "func a(){return(\na),a(\na)}", GO + "func a(){return a[\na],a{\na}}")

    def test_a_parenthesis_that_is_dropped(self):
        self.assert_one("non-idempotent: the first pass drops the parenthesis after a comment",
                        "prettier", "a.js", "a+(a/*c*/)", "a=>(a/*c*/)")

    def test_a_comment_that_is_pulled_up_and_hops(self):
        self.assert_one(
            "non-idempotent: the first pass pulls a comment up to the code before it, and then "
            "a comment moves", "prettier", "a.ts",
            "enum a{a\n/*c*/\n=a}", 'import a\n//c\nfrom""')

    def test_a_line_comment_that_is_overtaken(self):
        self.assert_one("comment-reordered: a line comment is held back to the end of the line",
                        "prettier", "a.ts", "class a//c\n//d\n<a>{}", "a(...(a//c\n)/*d*/)")

    def test_comments_within_a_line_are_told_by_their_place(self):
        self.assertEqual(len(self.signatures("prettier", "a.ts", "(function/*c*/(/*d*/){})",
                                             "type a=new/*c*/(/*d*/)=>a")), 2)

    def test_comments_that_are_aligned_with_each_other(self):
        self.assert_one("non-idempotent: the indentation changes among several comments",
                        "clang-format", "a.c", "a[//c\n//d\na];", "sizeof//c\n//d\na;")

    def test_a_comment_of_several_lines(self):
        self.assert_one("non-idempotent: the first pass re-indents a comment of several lines",
                        "clang-format", "a.c", "a*=/*c\n*/a+a;", "for(/*c\n*/a=a;;);")

    def test_code_without_comments_is_told_by_the_statement_that_changes(self):
        self.assert_one(
            "non-idempotent: nothing becomes a line break between code and code in "
            "function_declaration", "gofmt", "a.go",
            GO + "func a(struct{a;a}){}", GO + "func a(interface{a;a}){}")

    def test_whitespace_that_is_rejected_beside_one_token(self):
        self.assert_one("rejects-valid: whitespace after @", "uncrustify", "A.java",
                        "@ a class a{}", "class a{@\na a(){}}", "class a implements @ a a{}")
        self.assert_one("rejects-valid: whitespace before :", "uncrustify", "a.cpp",
                        "void f(){a\n:;}", "void f(){switch(a){default\n:;}}")

    def test_a_rejection_of_how_the_input_starts(self):
        self.assertEqual(len(self.signatures("uncrustify", "a.d", "@(a)a a;", "@(a){}")), 1)

    def test_a_complaint_that_is_always_the_same_tells_nothing_of_the_place(self):
        self.script("picky", "#!/bin/sh\nexec awk '/^[(]/ { exit 1 } { print }'\n")
        self.write("a.py", "(a)\n")
        shrunk = self.json("shrink", "--language", "python", "a.py", "--", "./picky")
        self.assertRegex(shrunk["signature"], r"\| \( (_ )?\)")

    def test_a_comment_that_changes_sides_with_a_comma(self):
        self.assert_one("non-idempotent: a comment moves forward past a comma", "gofmt", "a.go",
                        GO + "var a=a(func(){{}}/*c*/,a)", GO + "var a=a{func(){{}}/*c*/,a}")

    def test_a_comma_that_is_dropped(self):
        self.assert_one("output-unparsable: the first pass drops the comma before a comment",
                        "gofmt", "a.go", GO + "var a=a(a,\n/*c*/)", GO + "var a=a{a,\n/*c*/}")

    def test_a_module_in_another_file(self):
        self.assertEqual(len(self.signatures("rustfmt", "a.rs", "pub /* c */ mod first;\n",
                                             "pub /* c */ mod second;\n")), 1)

    def test_spacing_that_grows(self):
        self.script("drifts", "#!/bin/sh\nexec sed 's|[*]/ |& |'\n")
        self.write("a.c", "int a = /* c */ 1;\n")
        shrunk = self.json("shrink", "--language", "c", "a.c", "--", "./drifts")
        self.assertEqual(shrunk["family"], "non-idempotent: the spacing changes between a "
                                           "comment and code with every pass")

    def test_names_that_the_docs_mention(self):
        module = "module M exposing({0}{{-c-}})\n{{-| Long and\nidle text.\n\n@docs {0}\n-}}\n"
        texts = module.format("first"), module.format("second")
        self.assertEqual(len(self.signatures("elm-format", "A.elm", *texts)), 1)
        self.assertNotIn("idle", self.json("shrink", "--target", "elm-format", "A.elm")["minimal"])

    def test_a_reproduction_in_elm_is_a_whole_module(self):
        self.write("A.elm", "module A exposing (size)\nsize : Dict Int {-\nc-} Int\nsize = []\n")
        shrunk = self.json("shrink", "--target", "elm-format", "A.elm")
        self.assertRegex(shrunk["minimal"], r"\Aa:[^=]*-}[^=]*\na=a\Z")

    def test_an_ending_that_hides_the_bug_is_left_out(self):
        self.write("A.elm", "a : A\n")
        self.script("drifts", "#!/bin/sh\ncat >input\ncat input\ngrep -q = input || echo\n")
        shrunk = self.json("shrink", "--language", "elm", "A.elm", "--", "./drifts")
        self.assertNotIn("=", shrunk["minimal"])

    def test_a_blank_that_is_rejected_is_one_finding_whether_or_not_it_breaks_the_line(self):
        self.assertEqual(len(self.signatures("uncrustify", "A.java", "@ a class a{}",
                                             "class a{@\na a(){}}")), 1)


if __name__ == "__main__":
    unittest.main()
