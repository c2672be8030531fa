"""No case is passed over in silence, or passes without its checks."""

import unittest

from conforming import DIRTY, FORMATTED, OTHER, Conforming, example, fence, group, problems


class Walking(Conforming):
    def git(self, *args):
        done = self.execute("git", *args)
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_a_tracked_case_runs_although_a_rule_ignores_it(self):
        self.git("init", "-q")
        self.write(".gitignore", "build/\n")
        self.pair()
        self.pair("build/wrong", formatted=OTHER)
        self.assertEqual(self.passes()["passed"], 1)
        self.git("add", "--force", "cases/build")
        self.assertEqual(self.fails("bytes")["id"], "build/wrong")

    def test_results_are_read_from_an_ignored_folder(self):
        self.git("init", "-q")
        self.write(".gitignore", "*.xml\n")
        self.suite('tests = ["results"]')
        self.pair()
        self.write("results/a.xml", '<testsuite><testcase name="req_cli_001_a">'
                                    "<failure/></testcase></testsuite>")
        self.assertEqual(self.conform(status=1)["failed"], 1)

    def test_backups_are_no_cases(self):
        self.pair()
        for ending in "~", ".orig", ".bak":
            self.write(f"cases/one.formatted.c{ending}", OTHER)
        self.assertEqual(self.passes()["passed"], 1)

    def test_other_yaml_of_any_shape_is_a_warning(self):
        self.pair()
        for text in "- name: a\n- name: b\n", "kind: a\n---\nkind: b\n":
            self.write("cases/deploy.yaml", text)
            self.warns("no field of a fixture")

    def test_a_directive_that_is_nearly_right_is_malformed(self):
        self.pair()
        for directive in ("<!-- fmt: id=P1 -->", "Text <!-- fmt id=P1 -->", "Text <!-- fmt -->",
                          "<!--- fmt --->", "<!-- fmt: -->"):
            with self.subTest(directive):
                self.page(example().replace("<!-- fmt -->", directive))
                self.assert_malformed("cases/page.md", directive)
        self.page("<!-- fmt: off -->\n\nWrite `<!-- fmt id=P1 -->` there.\n")
        self.passes()

    def test_a_published_folder_must_exist(self):
        self.pair()
        self.suite('published = ["cases/gone"]')
        self.refuses("cases/gone", "conform")


class Parts(Conforming):
    def test_a_path_that_holds_a_suite_runs_it_with_its_settings(self):
        self.pair()
        self.pair(folder="other")
        self.suite('invariants = ["never"]\n' + self.tool("never", "exit 1"))
        report = self.conform(".", status=1)
        self.assertCountEqual([case["status"] for case in report["cases"]], ["fail", "pass"])

    def test_gates_of_a_whole_suite_are_refused_on_a_part(self):
        self.pair("part/one")
        self.pair("two")
        for flags in ["--record"], ["--since", "HEAD"]:
            self.refuses("whole suite", "conform", "cases/part", *flags)
            self.refuses("whole suite|excludes", "conform", "--filter", "one", *flags)

    def test_a_part_and_a_listing_need_no_results_of_tests(self):
        self.suite('tests = ["results"]')
        self.pair("part/one")
        self.refuses("run the tests first", "conform")
        self.passes("cases/part")
        self.fuzzctl("conform", "--identical")


class Languages(Conforming):
    def test_input_that_the_grammar_cannot_read_is_a_warning_and_strictly_not_blessed(self):
        self.script("eats", "#!/bin/sh\nexec sed 's/ b / /'\n")
        self.remove("fuzzd.toml")
        command = "cases", "--", "./eats"
        self.pair("one", "a ) b ( @ ;\n", "a ) ( @ ;\n", "js")
        self.warns("meaning", *command)
        self.pair("one", "a ) b ( @ ;\n", "old\n", "js")
        self.conform("--bless", "--strict", *command, status=1)
        self.assertEqual(self.read("cases/one.formatted.js"), "old\n")

    def test_the_file_has_the_extension_of_the_case(self):
        self.remove("fuzzd.toml")
        self.script("names", '#!/bin/sh\necho "/* ${1##*.} */"\n')
        for extension in "c", "h":
            self.pair(extension, f"/* {extension} */ \n", f"/* {extension} */\n", extension)
        self.assertEqual(self.passes("cases", "--", "./names", "{file}")["passed"], 2)

    def test_a_bundled_language_that_is_not_the_targets_fails(self):
        for language in "go", "golang":
            self.page(group("", fence("Before", DIRTY, language=language),
                            fence("After", FORMATTED, language=language)))
            self.fails("language")


class Values(Conforming):
    def test_the_default_of_an_option_needs_no_argument(self):
        self.page(example("imports=kept"))
        self.fails("malformed")
        self.write("fuzzd.toml",
                   self.read("fuzzd.toml").replace("{ cases", '{ default = "kept", cases'))
        self.passes()

    def test_a_known_fault_does_not_excuse_a_value_that_the_target_rejects(self):
        self.suite('expected_failures = "known.txt"')
        self.write("known.txt", "P1\n")
        self.page(example("id=P1 expect=fail indent=4"))
        self.passes()
        self.script("picky", '#!/bin/sh\n[ "$1" != --indent=wide ] || exit 2\nexec ./planted "$@"\n'
                    .replace("./planted", str(self.dir / "planted")))
        self.page(example("id=P1 expect=fail indent=wide"))
        self.fails("runs", "--exe", "./picky")

    def test_requirements_that_no_file_lists_are_a_warning(self):
        self.page(example("req=REQ-CLI-001"))
        self.warns("no file")

    def test_a_golden_may_not_be_its_own_input(self):
        self.pair()
        self.data_case('[golden]\noutput = "own.c"', "own")
        self.assert_malformed("cases/own.case.toml", args=["--bless"])
        self.assertEqual(self.read("cases/own.c"), DIRTY)
        self.assertEqual(problems(self.conform(status=1)), [])


if __name__ == "__main__":
    unittest.main()
