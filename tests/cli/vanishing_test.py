"""Every file of a corpus or a suite is used once, or else named."""

import hashlib
import io
import os
import tarfile
import unittest
import zipfile

from conforming import DIRTY, FORMATTED, OTHER, Conforming, example, statuses
from support import ROOT, SMALL, Project


class Files(Project):
    def git(self, *args, folder="."):
        done = self.execute("git", "-C", folder, "-c", "user.name=Test",
                            "-c", "user.email=test@example.invalid", *args)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout.strip()

    def commit(self, folder="."):
        self.git("init", "-q", folder=folder)
        self.git("add", "--force", ".", folder=folder)
        self.git("commit", "-m", "All", folder=folder)
        return self.git("rev-parse", "HEAD", folder=folder)

    def link(self, name, to):
        (self.dir / name).symlink_to(to)

    def give_away(self):
        if os.geteuid():
            self.skipTest("it needs root")
        self.assertEqual(self.execute("chown", "-R", "12345", ".").returncode, 0)

    def checked(self, *paths):
        return [file["path"] for file in self.json("check", *paths)["files"]]


class Local(Files):
    def test_an_extension_in_capitals(self):
        self.write("src/MAIN.C", "int m;\n")
        self.assertEqual(self.checked("src"), ["src/MAIN.C", "src/a.c"])
        self.assertEqual(self.sweep(lane="corpus", status=0)["files"]["formatted"], 2)

    def test_linked_folders_are_followed_without_cycles_or_doubles(self):
        self.write("elsewhere/b.c", "int b;\n")
        self.write("src/z/c.c", "int c;\n")
        for name, to in [("src/one", "../elsewhere"), ("src/two", "../elsewhere"), ("src/y", "z"),
                         ("elsewhere/back", "../src"), ("src/z/self", "."), ("src/0.c", "a.c")]:
            self.link(name, to)
        self.assertEqual(self.checked("src"), ["src/a.c", "src/one/b.c", "src/z/c.c"])
        self.assertEqual(len(self.checked("src", "elsewhere")), 3)

    def test_a_link_that_leads_nowhere_is_named(self):
        self.link("src/vendor", "../gone")
        self.assertIn("src/vendor", self.fuzzctl("check", "src").stderr)

    def test_tracked_files_count_within_an_ignored_folder(self):
        self.write(".gitignore", "src/\n")
        self.write("src/.gitignore", "*.c\n")
        self.commit()
        self.write("src/untracked.c", "int u;\n")
        self.assertEqual(self.checked("src"), ["src/a.c"])

    def test_tracked_files_count_in_an_inner_repository(self):
        self.write("src/lib/.gitignore", "*.c\n")
        self.write("src/lib/b.c", "int b;\n")
        self.commit("src/lib")
        self.write("src/lib/untracked.c", "int u;\n")
        self.assertEqual(self.checked("src"), ["src/a.c", "src/lib/b.c"])

    def test_tracked_files_count_in_a_checkout_of_another_user(self):
        self.write("src/.gitignore", "*.c\n")
        self.commit()
        self.give_away()
        self.write("src/untracked.c", "int u;\n")
        self.assertEqual(self.checked("src"), ["src/a.c"])

    def test_tracked_files_count_with_a_split_index(self):
        self.write("src/.gitignore", "*.c\n")
        self.commit()
        self.git("update-index", "--split-index")
        self.assertEqual(self.checked("src"), ["src/a.c"])


class Profiles(Files):
    def test_a_renamed_copy_of_a_profile_keeps_its_grammar(self):
        profile = (ROOT / "corpus/json/profile.toml").read_text()
        self.write("mine/profile.toml", profile.replace('name = "json"', 'name = "mine"'))
        self.write("a.json", "[1]\n")
        (self.dir / "fuzzd.toml").unlink()
        self.fuzzctl("check", "--language", "mine/profile.toml", "a.json", "--", "sed", "s/  */ /g")


class Remote(Files):
    def run_on(self, keys):
        self.write("fuzzd.toml", self.read("fuzzd.toml").replace('["src"]', f"[{{ {keys} }}]"))
        files = self.sweep(lane="corpus", status=0)["files"]
        return files, self.fuzzctl("run", "--lane", "corpus").stderr

    def run_on_archive(self):
        digest = hashlib.sha256((self.dir / "release").read_bytes()).hexdigest()
        return self.run_on(f'archive = "{self.dir}/release", sha256 = "{digest}"')

    def test_a_zip_with_accents_ignore_rules_and_a_name_that_is_not_text(self):
        with zipfile.ZipFile(self.dir / "release", "w") as archive:
            archive.writestr(".gitignore", "*.tab.c\n")
            for index, name in enumerate(["a.c", "größe/café.c", "y.tab.c", "ÿÿ.c", "dos@@.c"]):
                archive.writestr(name, f"int n{index};\n")
        data = (self.dir / "release").read_bytes()
        self.write("release", data.replace("ÿÿ".encode(), b"\xff" * 4).replace(b"s@@", b"s\x82e"))
        files, log = self.run_on_archive()
        self.assertEqual(files["formatted"], 4)
        self.assertIn("entry 5", log)

    def test_a_tar_with_links_and_an_oversized_file(self):
        with tarfile.open(self.dir / "release", "w") as archive:
            for name, text in ("a.c", SMALL), ("huge.c", "int a;\n" * 200_000):
                entry = tarfile.TarInfo(name)
                entry.size = len(text)
                archive.addfile(entry, io.BytesIO(text.encode()))
            for name, kind, to in [("same.c", tarfile.LNKTYPE, "a.c"),
                                   ("link.c", tarfile.SYMTYPE, self.dir / "src/a.c"),
                                   ("vendor", tarfile.SYMTYPE, self.dir / "src")]:
                entry = tarfile.TarInfo(name)
                entry.type, entry.linkname = kind, str(to)
                archive.addfile(entry)
        files, log = self.run_on_archive()
        self.assertEqual((files["total"], files["formatted"], files["unusable"]), (4, 2, 2))
        for cause in "huge.c is too large", "link.c is a link", "vendor":
            self.assertIn(cause, log)

    def test_a_commit_with_links_and_ignore_rules(self):
        self.write("upstream/.gitignore", "*.c\n")
        self.write("upstream/b.c", SMALL)
        self.link("upstream/link.c", self.dir / "src/a.c")
        self.link("upstream/vendor", self.dir / "src")
        commit = self.commit("upstream")
        files, log = self.run_on(f'git = "{self.dir}/upstream", commit = "{commit}"')
        self.assertEqual((files["total"], files["formatted"], files["unusable"]), (2, 1, 1))
        for cause in "link.c is a link", "vendor":
            self.assertIn(cause, log)


class Cases(Files, Conforming):
    def test_names_and_directives_in_capitals(self):
        for name, dirty, formatted in [("x", "Dirty.c", "formatted.c"),
                                       ("y", "DIRTY.C", "FORMATTED.C"),
                                       ("z", "Dirty.c", "Formatted.c")]:
            self.write(f"cases/{name}.{dirty}", DIRTY)
            self.write(f"cases/{name}.{formatted}", FORMATTED)
        self.golden(name="data")
        (self.dir / "cases/data.case.toml").rename(self.dir / "cases/data.Case.TOML")
        self.page(example().replace("fmt", "FMT"))
        self.assertEqual(self.passes()["passed"], 5)

    def test_two_spellings_of_an_expectation_are_malformed(self):
        self.pair()
        self.write("cases/one.Formatted.c", OTHER)
        self.fails("malformed")

    def test_linked_folders_are_followed_once(self):
        self.pair()
        self.pair(folder="elsewhere", formatted=OTHER)
        self.link("cases/linked", "../elsewhere")
        self.link("cases/twice", "../elsewhere")
        self.link("elsewhere/back", "../cases")
        self.assertEqual(statuses(self.conform(status=1)), {"one": "pass", "linked/one": "fail"})

    def test_results_in_a_linked_folder_are_read(self):
        self.suite('tests = ["results"]')
        self.pair()
        self.write("results/notes.txt", "")
        self.write("elsewhere/a.xml", '<testsuite><testcase name="req_cli_001_a">'
                                      "<failure/></testcase></testsuite>")
        self.link("results/linked", "../elsewhere")
        self.link("elsewhere/back", "../results")
        self.assertEqual(self.conform(status=1)["failed"], 1)

    def test_a_checkout_of_another_user_has_its_history(self):
        self.pair(formatted=OTHER)
        self.commit()
        self.pair()
        self.give_away()
        self.gate_fails("reasons", "has changed since", "--since", "HEAD")


if __name__ == "__main__":
    unittest.main()
