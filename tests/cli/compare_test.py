"""Another formatter as the reference."""

import unittest

from support import TARGET, Project

COMPARE = ["compare", "-j1", "--reference", "other"]


class Compare(Project):
    def setUp(self):
        super().setUp()
        self.configure(TARGET.replace("planted", "other"))
        self.build(name="other", flags=["--indent=4"])
        self.write("src/flat.c", "int a;\nint b;\n")

    def compare(self, *args, status):
        return self.json(*COMPARE, "--target", "planted", *args, status=status)

    def refused(self, cause, *args):
        self.refuses(cause, *COMPARE, "--target", "planted", *args)

    def ledger(self, *names):
        self.write("ledger.toml", "".join(
            f'[[difference]]\nfile = "{name}"\nreason = "narrower"\n' for name in names))
        return ["--ledger", "ledger.toml"]

    def test_the_similarity_index_has_a_floor(self):
        result = self.compare(status=1)
        self.assertEqual((result["same"], result["different"]), (1, 1))
        self.assertAlmostEqual(result["similarity"], 4 / 10)
        self.compare("--floor", "0.4", status=0)
        self.compare("--floor", "0.41", status=1)

    def test_a_snapshot_exists_while_its_file_differs(self):
        self.compare("--snapshots", "snaps", status=1)
        self.assertEqual([path.name for path in (self.dir / "snaps").iterdir()], ["a.c.snap.md"])
        for part in ("Input", "-    return n;", "+  return n;"):
            self.assertIn(part, self.read("snaps/a.c.snap.md"))
        self.build(name="other", flags=["--release=2.0"])
        self.compare("--snapshots", "snaps", status=0)
        self.assertEqual(list((self.dir / "snaps").iterdir()), [])

    def test_the_ledger_is_checked_in_both_directions(self):
        self.compare(*self.ledger("a.c"), status=0)
        self.assertEqual(self.compare(*self.ledger(), status=1)["unlisted"], ["a.c"])
        self.assertEqual(self.compare(*self.ledger("a.c", "flat.c"), status=1)["stale"], ["flat.c"])
        self.assertEqual(self.compare(*self.ledger("a.c", "old.c"), status=1)["unseen"], ["old.c"])
        self.compare(*self.ledger("a.c"), "src/flat.c", status=0)

    def test_a_ledger_entry_needs_a_reason(self):
        self.write("ledger.toml", '[[difference]]\nfile = "a.c"\n')
        self.refused(r"ledger\.toml:1.*reason", "--ledger", "ledger.toml")

    def test_a_translating_command_stands_between_the_two(self):
        double_indent = r"sed -E 's/^( +)/\1\1/'"
        self.assertEqual(self.compare("--translate", double_indent, status=0)["same"], 2)
        self.refused("translating command failed", "--translate", "false")

    def test_a_file_that_only_the_target_fails_on_differs(self):
        self.write("src/a.c", "union u { int a; };\n")
        self.build("crash-union")
        self.assertEqual(self.compare(status=1)["target_failed"], 1)

    def test_a_missing_or_broken_reference_is_loud(self):
        self.build("reject-all", name="other")
        self.refused("other")
        (self.dir / "other").unlink()
        self.refused("other: no such file")
        self.refuses("itself", "compare", "--target", "planted", "--reference", "planted")


if __name__ == "__main__":
    unittest.main()
