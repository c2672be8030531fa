"""Seeds that are very deep or very large."""

import resource
import unittest

from support import BIN, SMALL, Project


class Bounds(Project):
    def test_a_seed_that_is_nested_too_deeply_is_named_and_left_out(self):
        self.write("src/braces.c", "void f() " + "{" * 20_000 + "}" * 20_000 + "\n")
        self.write("src/chain.c", "int a;\nint b = " + "1 + " * 5000 + "1;\n")
        self.write("src/fair.c", "int a = " + "(" * 300 + "1" + ")" * 300 + ";\n")
        files = self.sweep(lane="corpus", status=0)["files"]
        self.assertEqual((files["formatted"], files["unusable"]), (2, 2))
        self.assertRegex(self.fuzzctl("run", "--lane", "corpus").stderr, "braces.c:1 is nested")
        for command in "check", "shrink":
            self.refuses("chain.c:2 is nested too deeply", command, "src/chain.c")

    def assert_memory_was_bounded(self):
        # A sanitizer's own memory would count.
        if b"san_init" not in (BIN / "fuzzctl").read_bytes():
            self.assertLess(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10, 400)

    def test_a_large_seed_is_swept_in_bounded_memory(self):
        self.write("src/a.c", "int a[] = {\n" + "  10, 20, 30,\n" * 70_000 + "};\n")
        report = self.sweep("--pairs-cap", "1", "--timeout", "1m", lane="pairs", status=0)
        self.assertGreater(report["probes"], 0)
        self.assert_memory_was_bounded()

    def test_a_large_file_is_shrunk_in_bounded_memory(self):
        bulk = "".join(f"int f{n}(int n) {{\n  return n + 1;\n}}\n" for n in range(26_000))
        self.write("large.c", bulk + SMALL.replace("else", "/* otherwise */ else"))
        self.build("lose-else")
        self.fuzzctl("shrink", "large.c", "-o", "small.c", "--timeout", "1m")
        self.assertLess(len(self.read("small.c")), 100)
        self.assert_memory_was_bounded()


if __name__ == "__main__":
    unittest.main()
