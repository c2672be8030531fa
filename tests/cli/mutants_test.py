"""The lanes that change one thing in a statement, each with a bug that only such a change shows."""

import json
import re
import unittest

from support import ROOT, Project

# It changes only what its rules say, and so keeps every other promise.
FORMATTER = """\
#!/usr/bin/python3
import re, sys
sys.dont_write_bytecode = True
sys.path.insert(0, {workers!r})
from protocol import serve

def run(text, args):
    given = dict(arg.split("=") for arg in args if "=" in arg)
    start, end = int(given.get("--from", 0)), int(given.get("--to", len(text)))
    for flag, old, new in {rules!r}:
        if flag == "everywhere" and "--from" in given:
            text = re.sub(old, new, text)
        elif all(word in args for word in flag.split()):
            text = text[:start] + re.sub(old, new, text[start:end]) + text[end:]
    return text

args = sys.argv[1:]
if "--worker" in args:
    serve(lambda source: ("ok", run(source.decode(), args).encode()), args)
else:
    sys.stdout.buffer.write(run(sys.stdin.buffer.read().decode(), args).encode())
"""

CONFIG = """\
[target.rules]
languages = ["javascript"]
corpus = ["js"]
command = ["./rules"]
worker = ["{exe}", "--worker", "{request}", "{args}"]
directives = [
  { name = "skip", text = "keep-next", keeps = "next" },
  { name = "off", text = "keep-off", switches_off = true, on = "keep-on" },
]
range = ["--from={start}", "--to={end}"]
fixtures = { input = '(?s)^(.*\\n)// output\\r?\\n', options = '^// flags:(.*)' }

[target.rules.options]
width = { default = 50, values = [30], args = ["--width={value}"] }
one = { cases = { on = ["--one"] } }
two = { cases = { on = ["--two"] } }
three = { cases = { on = ["--three"] } }
four = { cases = { on = ["--four"] } }
"""

SEED = "const total = price * count;\nshow([first, 'label', 7]);\n"


class Rules(Project):
    def setUp(self):
        super().setUp()
        self.write("fuzzd.toml", CONFIG)
        self.write("js/a.js", SEED)
        self.rules(name="correct")
        self.rules()

    def rules(self, *rules, name="rules"):
        self.script(name, FORMATTER.format(workers=str(ROOT / "presets/workers"), rules=rules))

    def assert_finds(self, lane, rule, oracle, *args):
        """The seed's own lanes do not see it. Returns the shrunk inputs."""
        self.rules(rule)
        self.sweep(lane="corpus", status=0)
        self.sweep(*args, lane=lane)
        findings = self.findings("--oracle", oracle)
        self.assertTrue(findings, self.findings())
        for key in ("id", "label"):
            self.assertEqual(self.json("repro", findings[0][key], status=1)["oracle"], oracle)
        self.fuzzctl("repro", findings[0]["id"], "--exe", "./correct")
        return findings


class Lanes(Rules):
    def test_a_correct_formatter_passes_every_lane(self):
        for lane in "parens", "literals", "names", "optional", "width", "directives", "range":
            with self.subTest(lane):
                self.assertGreater(self.sweep(lane=lane, status=0)["probes"], 10)

    def test_parens_finds_needed_parentheses_that_are_dropped(self):
        self.assert_finds("parens", ("", r"\((\w+ \*\* \w+|\w+ in \w+)\) \*", r"\1 *"),
                          "meaning-changed")

    def test_literals_finds_a_number_that_is_spelled_wrongly(self):
        found = self.assert_finds("literals", ("", r"\b(\d)E\+(\d)\b", r"\1\2"), "meaning-changed")
        self.assertRegex(found[0]["minimal"], r"^\dE\+\d$")

    def test_names_finds_a_contextual_keyword_that_is_mangled(self):
        found = self.assert_finds("names", ("", r"\bof\b", "ofx"), "meaning-changed")
        self.assertEqual([one["minimal"] for one in found], ["of"])

    def test_optional_finds_a_hole_that_is_dropped(self):
        self.assert_finds("optional", ("", ",,", ","), "meaning-changed")

    def test_optional_finds_blank_lines_at_the_start_that_go_one_by_one(self):
        self.assert_finds("optional", ("", r"\A\n(?=\n)", ""), "non-idempotent")

    def test_width_finds_a_bug_of_lines_that_end_exactly_at_the_margin(self):
        self.assert_finds("width", ("", r"(?m)^(?=.{50}$)const", "let"), "meaning-changed")

    def test_width_takes_the_margin_from_the_arguments(self):
        self.assert_finds("width", ("", r"(?m)^(?=.{71}$)const", "let"), "meaning-changed",
                          "--arg=--width=71")

    def test_directives_finds_code_that_is_formatted_all_the_same(self):
        found = self.assert_finds("directives", ("", r"  \*", " *"), "verbatim-changed")
        self.assertRegex(found[0]["minimal"], "keep-(next|off)")

    def test_a_directive_does_not_hold_before_the_kinds_that_it_leaves_out(self):
        self.rules(("", r"  \*", " *"))
        self.write("fuzzd.toml", self.read("fuzzd.toml").replace(
            'keeps = "next"', 'keeps = "next", not_before = ["lexical_declaration"]'))
        for statement, status in ("let a = b  * c;", 0), ("a = b  * c;", 1):
            self.write("one.js", f"// keep-next\n{statement}\n")
            self.fuzzctl("check", "one.js", status=status)

    def test_a_range_within_a_sorted_list_may_change_that_list_and_nothing_else(self):
        self.write("one.js", 'import a from  "a";\nimport b from  "b";\nimport c from  "c";\n')
        self.write("fuzzd.toml", self.read("fuzzd.toml").replace(
            "range =", 'sorts = ["import_statement", "export_statement"]\nrange ='))
        self.rules(("everywhere", "from  ", "from "))
        self.sweep("one.js", lane="range", status=0)
        imports = self.read("one.js")
        for other in "\nf();\n", 'export * from "d";\n':
            self.forget_state()
            self.write("one.js", imports + other)
            self.sweep("one.js", lane="range")

    def test_range_finds_a_change_outside_the_range(self):
        found = self.assert_finds("range", ("everywhere", r"  \*", " *"), "verbatim-changed")
        commands = self.json("repro", found[0]["id"], status=1)["commands"]
        self.assertRegex(commands[0], r"--from=\d+ --to=\d+$")

    def test_range_lets_a_change_within_the_range_pass(self):
        self.rules(("", r"  \*", " *"))
        self.sweep(lane="range", status=0)

    def test_under_a_range_of_the_users_a_second_pass_may_differ_but_not_the_meaning(self):
        self.rules(("", r"\Aconst", " const"), ("", r"\A ", "  "))
        self.sweep("--arg=--from=0", lane="corpus", status=0)
        self.sweep(lane="corpus")
        self.forget_state()
        self.rules(("", r"\Aconst", "let"))
        self.sweep("--arg=--from=0", lane="corpus")

    def test_a_label_that_is_no_hit_is_rebuilt(self):
        self.assert_finds("literals", ("", r"\b(\d)E\+(\d)\b", r"\1\2"), "meaning-changed")
        label = self.labels()[0]
        text = self.fuzzctl("repro", label, "--input").stdout
        self.forget_state()
        self.rules()
        self.sweep(lane="corpus", status=0)
        self.assertEqual(self.fuzzctl("repro", label, "--input").stdout, text)
        self.refuses("unknown label", "repro", re.sub(r"~\w+", "~00000000", label), "--input")

    def test_packs_have_the_hits_of_an_exact_sweep(self):
        self.rules(("", r"\b(\d)E\+(\d)\b", r"\1\2"), ("", "'é'", "'e'"))
        self.sweep(lane="literals")
        packed = self.labels()
        self.forget_state()
        self.sweep("--exact", lane="literals")
        self.assertEqual(packed, self.labels())

    def test_programs_that_fail_only_together_are_a_finding(self):
        found = self.assert_finds("literals", ("", r"(?s)(show.*)show", r"\1shown"),
                                  "meaning-changed")
        self.assertIn("[literals:pack]", found[0]["label"])


class Options(Rules):
    def test_a_bug_that_needs_two_options_is_found_and_keeps_just_those(self):
        found = self.assert_finds("options", ("--one --four", "const", "let"), "meaning-changed",
                                  "--count", "12")
        self.assertEqual(sorted(found[0]["args"]), ["--four", "--one"])

    def test_such_a_finding_fails_no_run_that_varies_nothing(self):
        self.assert_finds("options", ("--two", "const", "let"), "meaning-changed", "--count", "3")
        self.sweep(lane="corpus", status=0)


class Fixtures(Rules):
    FIXTURE = "// flags: --two --width 44 --config=/etc/x\nlet  a = b;\n// output\nlet a = b;\n"

    def test_only_the_input_is_swept_and_under_its_options(self):
        for text in self.FIXTURE, self.FIXTURE.replace("\n", "\r\n"):
            with self.subTest(text):
                self.forget_state()
                self.write("js/a.js", text)
                self.rules(("--two --width=44", "= b", "= c"))
                done = self.fuzzctl("run", "--lane=corpus", "--half=written", status=1)
                self.assertIn("fixtures ask for --config, which is left out", done.stderr)
                [finding] = self.findings()
                self.assertEqual(sorted(finding["args"]), ["--two", "--width=44"])
                probe = self.fuzzctl("repro", finding["label"], "--input").stdout
                self.assertNotIn("output", probe)
                self.fuzzctl("check", "js/a.js", status=1)

    def test_ordinary_code_with_such_a_line_is_swept_whole(self):
        self.write("js/a.js", "read(first, second);\n// output\nwrite(result);\n")
        self.rules(("", "write", "erase"))
        self.sweep(lane="corpus")

    def test_excluded_files_are_left_out(self):
        self.rules(("", "broken", "mended"))
        for name in "js/errors/b.js", "js/deep/c.skip.js", "js/deep/er/d.js":
            self.write(name, "broken();\n")
        excluded = ["errors/", "*.skip.js", "js/**/d.js"]
        keys = f"exclude = {json.dumps(excluded)}\ncorpus ="
        self.write("fuzzd.toml", CONFIG.replace("corpus =", keys))
        self.assertEqual(self.sweep(lane="corpus", status=0)["files"]["total"], 1)
        self.write("fuzzd.toml", CONFIG)
        self.sweep("--exclude", "errors", "--exclude", "*.skip.js", lane="corpus")

    def test_promote_writes_through_a_template(self):
        self.write("js/a.js", "// flags: --width=44\nf('{output}');\n")
        self.rules(("--width=44", "output", "x"))
        self.sweep(lane="corpus")
        [finding] = self.findings()
        self.write("case.toml", """"in/{name}{extension}" = "// {key}: {value}\\n{input}\\n"
            "out/{name}{extension}" = "// flags: {args}\\n{output}"\n""")
        self.fuzzctl("promote", finding["id"], "--exe", "./correct", "--template", "case.toml",
                     "--name", "case", "-o", "tests")
        self.assertEqual(self.read("tests/in/case.js"), f"// width: 44\n{finding['minimal']}\n")
        self.assertEqual(self.read("tests/out/case.js"),
                         f"// flags: --width=44\n{finding['minimal']}")
        self.write("case.toml", '"../{name}" = "{input}"\n')
        self.refuses(r"case\.toml:1.*within the folder", "promote", finding["id"], "--exe",
                     "./correct", "--template", "case.toml")


class LargeFiles(Rules):
    def test_every_declaration_is_probed_in_a_small_input(self):
        self.write("js/a.js", "".join(f"f{n}(a);\n" for n in range(600)) + "last(a);\n")
        self.rules(("", r"(?<=last\() */\*.*?\*/", ""))
        self.sweep("--half", "written")
        inputs = [self.fuzzctl("repro", label, "--input").stdout for label in self.labels()]
        self.assertTrue(inputs)
        self.assertLess(max(map(len, inputs)), 2000)

    def test_the_corpus_lane_takes_the_file_whole(self):
        self.write("js/a.js", "first(a);\n" + "f(a);\n" * 900 + "last(a);\n")
        self.rules(("", r"(?s)(first.*)last", r"\1lost"))
        self.sweep("--shrink-percent", "0", lane="corpus")


if __name__ == "__main__":
    unittest.main()
