"""Parser fixtures in YAML."""

import json
import unittest

from conforming import (BABEL, Conforming, as_saved_on_windows, checks, failing, messages, python,
                        statuses)

# A line is a page, and a word is a node. `?` and `!` are diagnostics.
WORDS = """\
import json, os, sys
source = sys.stdin.buffer.read().decode()
def node(word):
    return {"type": "Word", "text": word, "size": len(word), "upper": word.isupper(), "note": None}
pages = [{"type": "Page", "children": [node(word) for word in line.split()]}
         for line in source.rstrip("\\n").split("\\n")]
kinds = {"?": {"code": "W001", "level": "warning"}, "!": {"code": "E002", "level": "error"}}
answer = {"ast": {"children": pages},
          "diagnostics": [dict(kinds[c], at=at) for at, c in enumerate(source) if c in kinds]}
FAULT
print(json.dumps(answer))
"""

FILE = "cases/one.yaml"
STREAMING = "streaming:\n  unit: unicode-scalar\n"


class Fixtures(Conforming):
    def setUp(self):
        super().setUp()
        self.parser()
        self.target()

    def parser(self, fault=""):
        self.script("parse", python(WORDS.replace("FAULT", fault)))

    def target(self, more="", command='["./parse"]'):
        self.write("fuzzd.toml", '[suite.main]\npaths = ["cases"]\n[target.mine]\n'
                   f'languages = ["javascript"]\nparser = true\ncommand = {command}\n{more}')

    def fixture(self, source, fields, name="one"):
        self.write(f"cases/{name}.yaml",
                   f"id: {name}\ninput: {json.dumps(source, ensure_ascii=False)}\n{fields}\n")

    def assert_verdicts(self, source, passing, wrong):
        """Runs a fixture of this input for each text of fields. None of them is malformed."""
        expected = {}
        for status, texts in (("pass", passing), ("fail", wrong)):
            for index, fields in enumerate(texts):
                self.fixture(source, fields, f"{status}-{index}")
                expected[f"{status}-{index}"] = status
        report = self.conform(status=1)
        self.assertEqual(statuses(report), expected, failing(report))
        for case in failing(report):
            self.assertNotIn("malformed", checks(case), case)


class Matching(Fixtures):
    def test_a_fixture_with_every_field_passes_on_a_bare_command(self):
        self.remove("fuzzd.toml")
        self.write(FILE, 'id: one\nsection: "4.2"\ndescription: Two words\ninput: |\n  Hi 🙂?\n'
                   "ast:\n  - type: Word\n    text: Hi\n  - { text: 🙂?, size: 2 }\n"
                   "diagnostics:\n  - { code: W001, level: warning }\n")
        case, = self.passes("--strict", "cases", "--", "./parse")["cases"]
        self.assertEqual((case["id"], case["form"], case["status"]), ("one", "parser", "pass"))
        self.assert_at(case, FILE)

    def test_the_tree_is_a_deep_subset_with_arrays_of_equal_length(self):
        self.assert_verdicts(
            "a b", ["ast: [{}, {}]", "ast: [{ text: a }, { type: Word, text: b }]"],
            ["ast: []", "ast: [{}]", "ast: [{}, {}, {}]", "ast: [{ text: b }, { text: a }]",
             "ast: [{ colour: red }, {}]", "ast: [{ colour: null }, {}]", "ast: [[], {}]"])

    def test_scalars_keep_their_type(self):
        self.assert_verdicts(
            "42", ['ast: [{ text: "42", size: 2, upper: false, note: null }]',
                   "ast: [{ text: '42', size: 2.0, note: ~ }]", "ast: [{ text: !!str 42 }]"],
            ["ast: [{ text: 42 }]", 'ast: [{ size: "2" }]', 'ast: [{ upper: "false" }]',
             "ast: [{ upper: 0 }]", "ast: [{ upper: null }]", 'ast: [{ note: "null" }]'])

    def test_plain_scalars_follow_yaml_1_2(self):
        self.assert_verdicts("no", ["ast: [{ text: no }]"], ["ast: [{ upper: no }]"])

    def test_only_cr_and_lf_break_lines_and_a_block_may_start_with_a_tab(self):
        self.parser('pages[0]["children"] = [source]')
        inputs = [('"a\x85b"', "a\x85b"), ("a\u2028 b\u2029c", "a\u2028 b\u2029c"),
                  ("|\n  a\x85b\u2028c", "a\x85b\u2028c\n"), ("|\n  \ta\n  b", "\ta\nb\n"),
                  ('"\\N\\0\\té"', "\x85\0\té"), (">-\n  a\n  b\n\n  c", "a b\nc"),
                  ("|+\n  a  \n", "a  \n\n"), ("|2\n    a\n  b", "  a\nb\n"), ("''", "")]
        for index, (written, meant) in enumerate(inputs):
            self.write(f"cases/n{index}.yaml",
                       f"id: n{index}\ninput: {written}\nast: [\n  {json.dumps(meant)}\n]\n")
        self.assertEqual(self.passes()["passed"], len(inputs))

    def test_infinity_is_a_number(self):
        self.parser('pages[0]["children"] = [".inf", "-Infinity", None]')
        self.assert_verdicts("a", ['ast: [".inf", -.inf, .NaN]'],
                             ["ast: [.inf, -.inf, ~]", 'ast: [".inf", .inf, ~]'])

    def test_ast_is_the_first_page_and_pages_is_all(self):
        self.assert_verdicts(
            "a\nb", ["ast: [{ text: a }]", "pages: [{ type: Page }, { children: [{ text: b }] }]"],
            ["ast: [{ text: b }]", "pages: [{}]", "pages: [{}, { children: [{ text: a }] }]"])

    def test_a_failure_says_where_the_trees_differ(self):
        self.fixture("a actual", "ast: [{}, { text: wanted }]")
        self.assertRegex(messages(self.failing_case()), r"1\W+text")
        text = self.fuzzctl("conform", status=1).stdout
        for part in ("one.yaml", "wanted", "actual"):
            self.assertIn(part, text)

    def test_diagnostics_match_in_any_order_with_none_extra(self):
        def fields(*items):
            return f"ast: [{{}}]\ndiagnostics: [{', '.join(items)}]"

        warning, error = "{ code: W001, level: warning }", "{ code: E002, level: error }"
        self.assert_verdicts(
            "??!", [fields(warning, warning, error), fields(error, warning, warning)],
            ["ast: [{}]", fields(), fields(warning, error), fields(warning, error, error),
             fields(warning, warning, error, error),
             fields(warning, warning, "{ code: E002, level: warning }"),
             fields(warning, warning, "{ code: E003, level: error }")])

    def test_the_output_may_leave_out_its_diagnostics(self):
        self.parser('del answer["diagnostics"]')
        self.assert_verdicts("?", ["ast: [{}]"],
                             ["ast: [{}]\ndiagnostics: [{ code: W001, level: warning }]"])

    def test_a_target_that_fails_or_prints_no_tree(self):
        self.fixture("", "ast: []")
        self.passes()
        self.parser("print(json.dumps(answer)); sys.exit(3)")
        self.fails("runs")
        for fault in ('print("Parsing...")', "answer = {}", "answer = [1]", 'answer["ast"] = 1'):
            with self.subTest(fault):
                self.parser(fault)
                self.failing_case()

    def test_pointers_describe_another_shape(self):
        self.parser('answer = {"doc": [{"body": page["children"]} for page in pages], '
                    '"log": {"all": [{"id": {"name": "W001"}, "severity": "warning"}]}}')
        self.fixture("a", "ast: [{ text: a }]\ndiagnostics: [{ code: W001, level: warning }]")
        self.failing_case()
        self.target('[target.mine.tree]\npages = "/doc"\nchildren = "/body"\n'
                    'diagnostics = "/log/all"\ncode = "/id/name"\nlevel = "/severity"\n')
        self.passes()


class Files(Fixtures):
    def test_two_fixtures_with_one_id_both_fail(self):
        self.fixture("a", "ast: [{}]")
        self.fixture("a", "ast: [{}]", "two")
        self.write("cases/again/one.yaml", self.read(FILE))
        for args in ((), ("--check",)):
            cases = failing(self.conform(*args, status=1))
            self.assertEqual([case["id"] for case in cases], ["one", "one"])

    def test_pages_wins_over_ast_with_a_warning(self):
        self.fixture("a", "ast: []\npages: [{}]")
        warning = self.warns("pages")
        self.assertEqual(warning["gate"], "fixtures")
        self.assert_at(warning, FILE)
        self.fixture("a", "ast: [{}]\npages: []")
        self.failing_case()

    def test_an_id_unlike_the_file_is_a_warning(self):
        self.write(FILE, "id: other\ninput: a\nast: [{}]\n")
        self.assert_at(self.warns("other"), FILE, "id:")

    def test_an_unknown_field_is_a_warning(self):
        self.fixture("a", "ast: [{}]\ndiagnostic: []")
        self.assert_at(self.warns("diagnostic"), FILE, "diagnostic:")

    def test_other_yaml_is_a_warning_and_no_case(self):
        self.fixture("a", "ast: [{}]")
        self.write("cases/workflow.yml", "name: CI\njobs: {}\n")
        self.assert_at(self.warns("field"), "cases/workflow.yml")
        self.assertEqual(statuses(self.passes()), {"one": "pass"})

    def test_files_as_people_save_them(self):
        self.parser('pages[0]["children"] = [source]')
        text = 'id: NAME\ninput: |\n  a\n  b\nast: ["a\\nb\\n"]\n'
        files = {"short.yml": text, "windows.yaml": as_saved_on_windows(text),
                 "marked.yaml": f"# A remark\n---  \n{text}...\n", "cut.yaml": text.rstrip()}
        for name, content in files.items():
            self.write(f"cases/{name}", content.replace("NAME", name.partition(".")[0]))
        self.assertEqual(self.passes("--strict")["passed"], len(files))

    def test_each_fault_is_placed_and_the_rest_still_run(self):
        self.fixture("a", "ast: [{}]", "good")
        for text, first, last in (
                ("input: a\nast: [{ text: a ]\n", "ast", None),
                ("input: a\nast:\n\t- {}\n", "\t", None),
                ("input: a\nast: [*nowhere]\n", "nowhere", None),
                ("input: a\nast: []\ninput: b\n", "input: b", None),
                ("input: [a]\nast: []\n", "input", None),
                ("ast: []\n", "id:", "ast"),
                ("input: a\nast: []\ndiagnostics: W001\n", "W001", None),
                ("input: a\nast: []\nstreaming:\n  unit: byte\n", "streaming", "byte")):
            with self.subTest(text):
                self.write(FILE, "id: one\n" + text)
                self.assert_malformed(FILE, first, last)
        self.write(FILE, b"id: one\ninput: caf\xe9\nast: [{}]\n")
        self.assert_malformed(FILE)

    def test_nesting_is_bounded(self):
        self.parser('pages[0]["children"] = json.loads(source)')
        shallow = "[" * 20 + "]" * 20
        self.fixture(shallow, f"ast: {shallow}", "shallow")
        for deep in ("[" * 100_000 + "]" * 100_000, "{a: " * 100_000, "\n" + "- " * 100_000 + "a"):
            with self.subTest(deep[:8]):
                self.fixture("[]", f"ast: {deep}")
                self.assert_malformed(FILE, "ast:", deep[-8:])

    def test_aliases_work_but_their_expansion_is_bounded(self):
        self.fixture("a a", "ast: [&word { text: a }, *word]", "modest")
        levels = [f"  - &n{n + 1} [{', '.join([f'*n{n}'] * 10)}]" for n in range(30)]
        self.fixture("a", "\n".join(["ast:", "  - &n0 [a]", *levels]))
        self.assert_malformed(FILE, "ast:", "&n30")
        self.fixture("a", "ast: &self [*self]")
        self.assert_malformed(FILE, "ast:")

    def test_aliases_cannot_nest_past_the_bound(self):
        self.fixture("a", "ast: [{}]", "good")
        levels = [f"  - &n{n + 1} [*n{n}]" for n in range(50_000)]
        self.fixture("a", "\n".join(["ast:", "  - &n0 [a]", *levels]))
        self.assert_malformed(FILE)


class Streaming(Fixtures):
    def test_every_prefix_of_whole_scalars_is_parsed_twice(self):
        log = self.dir / "log"
        self.parser(f'open({str(log)!r}, "a").write(json.dumps(source) + "\\n")')
        source = "é🙂e\u0301"
        self.fixture(source, "ast: [{}]\n" + STREAMING)
        self.passes()
        seen = [json.loads(line) for line in log.read_text().splitlines()]
        prefixes = [source[:length] for length in range(len(source) + 1)]
        # The other input is the sample that every target is tried on.
        self.assertEqual({text for text in seen if not text.startswith("a;")}, set(prefixes))
        self.assertGreaterEqual(min(map(seen.count, prefixes)), 2)

    def test_each_prefix_must_succeed_and_repeat(self):
        for fault in ('assert source != "a"', "assert source",
                      'if source == "a": answer["at"] = os.urandom(8).hex()'):
            with self.subTest(fault):
                self.parser(fault)
                self.assert_verdicts("ab", ["ast: [{}]"], ["ast: [{}]\n" + STREAMING])

    def test_checkpoints_hold_of_their_prefixes(self):
        def fields(checkpoint):
            return ("ast: [{}]\ndiagnostics: [{ code: W001, level: warning }]\n"
                    f"{STREAMING}  checkpoints: [{{ at: 0, ast: [] }}, {{ {checkpoint} }}]")

        self.assert_verdicts(
            "🙂?", [fields("at: 1, pages: [{ children: [{ text: 🙂 }] }]"),
                   fields("at: 2, ast: [{}], diagnostics: [{ code: W001, level: warning }]")],
            [fields("at: 1, ast: []"), fields("at: 1, pages: []"), fields("at: 2, ast: [{}]")])

    def test_a_checkpoint_past_the_end_fails(self):
        self.fixture("🙂", f"ast: [{{}}]\n{STREAMING}  checkpoints: [{{ at: 2, ast: [{{}}] }}]")
        self.failing_case()


class Babel(Fixtures):
    def setUp(self):
        super().setUp()
        self.write("parse.js", BABEL)
        self.target(command='["node", "parse.js"]')

    def test_a_real_parser_streams_characters_outside_the_bmp(self):
        self.fixture("𠮷='🙂'", """\
ast:
  - expression: { left: { name: 𠮷 }, right: { type: StringLiteral, value: 🙂 } }
streaming:
  unit: unicode-scalar
  checkpoints:
    - { at: 0, ast: [] }
    - { at: 1, ast: [{ expression: { type: Identifier, name: 𠮷, end: 2 } }] }
    - { at: 2, ast: [], diagnostics: [{ code: UnexpectedToken, level: fatal }] }
    - { at: 4, ast: [], diagnostics: [{ code: UnterminatedString, level: fatal }] }""")
        self.passes("--strict")

    def test_at_does_not_count_utf_16_units(self):
        self.fixture("𠮷a", f"ast: [{{}}]\n{STREAMING}"
                     "  checkpoints: [{ at: 2, ast: [{ expression: { name: 𠮷 } }] }]")
        self.assertIn("𠮷a", str(self.failing_case()["failures"]))

    def test_an_error_that_it_recovers_from_is_a_diagnostic(self):
        tree = "ast: [{ type: VariableDeclaration, kind: const }]\n"
        self.assert_verdicts(
            "const a;",
            [tree + "diagnostics: [{ code: DeclarationMissingInitializer, level: error }]"], [tree])


if __name__ == "__main__":
    unittest.main()
