"""In style sheets and Markdown, neither illegal input nor intended behaviour is a finding."""

import unittest

from support import Project


class Markup(Project):
    def setUp(self):
        super().setUp()
        (self.dir / "fuzzd.toml").unlink()

    def test_whitespace_that_is_read_after_one_token_is_still_probed_after_others(self):
        self.write("a.md", "<a>\n\nb\n")
        self.write("fuzzd.toml", '[target.cat]\nlanguages = ["markdown"]\ncommand = ["./trim"]\n'
                   'reads = ["blank", "join", "trailing after html_block"]\n')
        contexts = set()
        self.script("trim", "#!/bin/sh\nexec cat\n")
        self.sweep("a.md", lane="whitespace")
        for label in self.labels():
            if "ws:trailing" in label:
                contexts.add(self.fuzzctl("repro", label, "--input").stdout.split("\n")[0])
        self.assertEqual(contexts, {"<a>"})

    def test_only_what_is_no_style_sheet_may_be_rejected(self):
        self.script("picky", "#!/bin/sh\nexec awk '/unwanted/ { exit 1 } { print }'\n")
        for language, illegal, legal in [
                ("css", "@media", "@media{}"),
                ("css", "@media 0{}", "@media not a and (a),(a) or (a){}"),
                ("css", "@supports a{}", "@supports not a(a){}"),
                ("css", "@import 'a'{}", "@import 'a';"),
                ("css", "@namespace a ();", "@namespace a url(a);"),
                ("css", "@swash{a:1}", "@font-feature-values a{@swash{a:1}}"),
                ("css", "a{--:a}", "a{--a:(;)}"),
                ("css", "a{--a:if(a)}", "a{a:if(media(a):a;else:a)}"),
                ("css", "a{a:a(#a)}", "a{a:element(#a)}"),
                ("css", "a{a:a(a>a)}", "a{a:attr(a type(<a>))}"),
                ("css", "a{composes:a 0}", "a{composes:a from 'a'}"),
                ("less", "a{--:a}", "a{--a:a}"),
                ("scss", "@namespace a ();", "@namespace a #{$a};"),
                ("scss", "@include a(a.$a:a);", "@include a($a:a.$a);")]:
            for text, status in (illegal, 2), (legal, 1):
                with self.subTest(text):
                    self.write(f"a.{language}", f"/* unwanted */{text}\n")
                    self.fuzzctl("check", "--language", language, f"a.{language}",
                                 "--", "./picky", status=status)

    def test_biome_reads_front_matter_only_if_its_config_says_so(self):
        self.write("a.md", "---\na: b\n---\n")
        self.write("own/biome.json", '{"markdown": {"parser": {"frontmatter": true}}}')
        self.fuzzctl("check", "--target", "biome", "a.md")
        for name in "biome", "other":
            self.script(name, "#!/bin/sh\ncat >/dev/null\nprintf '%s\\n' --- '' '## a: b'\n")
        for command in ["./other"], ["./biome", f"--config-path={self.dir}/own"]:
            self.assertIn("meaning-changed", self.fuzzctl("check", "--language", "markdown", "a.md",
                                                          "--", *command, status=1).stdout)

    def test_text_that_a_formatter_copies_may_keep_its_blanks(self):
        for target, name, copied, formatted in [
                ("prettier", "a.scss", "@warn a + b;\n", "$a: a + b;\n"),
                ("biome", "a.md", "```js\nconst class A {}\n```\n", "# a\n\nb\n")]:
            with self.subTest(target):
                self.forget_state()
                self.write(name, copied)
                self.sweep("--target", target, name, lane="whitespace", status=0)
                self.write(name, formatted)
                self.sweep("--target", target, name, "--", "cat", lane="whitespace", status=1)


if __name__ == "__main__":
    unittest.main()
