"""Which files a sweep reads, and what it does with those that it cannot use."""

import unittest

from support import SAMPLE, SMALL, Project, oracles


class Corpus(Project):
    def test_gitignore_is_honoured(self):
        self.write("src/.gitignore", "generated/\n*.tab.c\n!kept.tab.c\n")
        for index, name in enumerate(["generated/b.c", "c.tab.c", "kept.tab.c", "notes.txt"]):
            self.write(f"src/{name}", f"int n{index};\n")
        paths = [file["path"] for file in self.json("check", "src")["files"]]
        self.assertEqual(paths, ["src/a.c", "src/kept.tab.c"])
        self.assertEqual(self.sweep(lane="corpus", status=0)["files"]["total"], 2)

    def test_files_that_do_not_parse_are_counted_apart(self):
        self.write("src/broken.c", "int f( { ] ;\n")
        files = self.sweep(status=0)["files"]
        self.assertEqual((files["formatted"], files["unparsable"], files["failing"]), (1, 1, 0))

    def test_a_failing_seed_is_one_finding_and_hides_no_other(self):
        self.write("src/a.c", "union u { int a; };\n" + SMALL)
        self.build("crash-union", "lose-else")
        self.assertEqual(self.sweep(lane=None)["files"]["failing"], 1)
        crash, lost = self.findings()
        self.assertEqual((crash["oracle"], crash["hits"]), ("crash", 1))
        self.assertEqual(lost["oracle"], "comment-lost")

    def test_a_seed_that_loses_its_own_comment_hides_no_other_bug(self):
        self.write("src/a.c", SMALL.replace("else", "/* otherwise */ else"))
        self.build("lose-else", "lose-dangling")
        self.sweep(lane=None)
        self.assertEqual({"else" in finding["minimal"] for finding in self.findings()},
                         {False, True})

    def test_unusable_files_are_named_and_left_out(self):
        self.write("src/binary.c", b"int\0a;")
        self.write("src/latin.c", b"int caf\xe9;")
        self.write("src/huge.c", "int a;\n" * 3_000_000)
        (self.dir / "src/dangling.c").symlink_to("nowhere")
        causes = {"binary.c": "binary", "latin.c": "UTF-8", "huge.c": "too large",
                  "dangling.c": "(?i:no such file)"}
        run = self.fuzzctl("run", "--lane", "corpus")
        self.assertIn("4 unreadable", run.stdout)
        for name, cause in causes.items():
            with self.subTest(name):
                self.assertRegex(run.stderr, f"{name}.*{cause}")
                self.refuses(f"{name}.*{cause}", "check", f"src/{name}")
                self.refuses(f"{name}.*{cause}", "run", f"src/{name}")

    def test_paths_with_spaces_and_other_alphabets(self):
        self.write("my código/größe [1].c", SAMPLE.replace("box", "größe"))
        self.build("lose-else", name="new build/plantéd")
        state = ["--state", "état 1"]
        self.sweep(*state, "--exe", "new build/plantéd", "my código")
        self.assertEqual(oracles(self.findings(*state)), ["comment-lost"])
        label = self.labels(*state)[0]
        self.assertTrue(label.startswith("größe [1].c~"), label)
        shown = self.json("repro", label, *state, "--exe", "new build/plantéd", status=1)
        self.assertEqual(self.execute("sh", "-c", shown["commands"][0]).stdout, shown["output"])


if __name__ == "__main__":
    unittest.main()
