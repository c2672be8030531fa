"""Coverage from a second executable that a toolchain has instrumented."""

import base64
import unittest

from counting import line_of
from support import Project

TARGET = ('[target.tidy]\nlanguages = ["c"]\ncorpus = ["src"]\ncommand = ["./tidy"]\n'
          'reads = ["any"]\n')
LLVM = "-fprofile-instr-generate", "-fcoverage-mapping", "-mllvm", "-runtime-counter-relocation"

# These drop blanks at the ends of lines.
CPP = r"""
#include <cstdio>
#include <cstdlib>
#include <string>
#define ENDS_IN(text, end) ((text).ends_with(end))
namespace tidy {
template <typename Text>
void Put(Text& output, char next) {
  while (next == '\n' && ENDS_IN(output, " ")) output.pop_back();
  output += next;
  if (output.ends_with("return 7")) {
    FAULT;
  }
}
int Unused(int a) { return a > 0 ? 1 : 2; }
}
int main() {
  std::string output;
  for (int next; (next = std::getchar()) != EOF;) tidy::Put(output, static_cast<char>(next));
  std::fputs(output.c_str(), stdout);
}
"""
RUST = r"""
fn tidy(line: &str) -> String {
    if line.contains("return 7") {
        return line.replace('7', "8");
    }
    line.trim_end().to_string()
}
fn main() {
    for line in std::io::stdin().lines() {
        println!("{}", tidy(&line.unwrap()));
    }
}
"""

GO = """package main

import "os"

func main() {
\tif len(os.Args) > 9 {
\t\tunused()
\t}
\tfor range os.Args {
\t\tos.Stdout.Sync()
\t}
}

func unused() {
\tos.Exit(1)
}
"""
# What that program wrote when Go 1.26 had built it with -cover. Debian 12's Go is too old for that.
GO_META = """
AGN2bQEAAADZAAAAAAAAAAEAAAAAAAAA63iHhfJ29nr+NThxJTsLREgAAAACAAAAAQEAAAAAAABKAAAAAAAAAI8AAA
AAAAAAAQCPAAAAAgAAAAEAAAABAAAA1dXgp0K0DYmGiyTgA7BfAwAAAAAFAAAAAgAAAG4AAACGAAAABQARZXhhbXBs
ZS50ZXN0L3RpZHkEbWFpbhlleGFtcGxlLnRlc3QvdGlkeS9tYWluLmdvBnVudXNlZAQCAwUNBhYBCQIJFAEGFggDAQ
kUCwMBAAEEAw4PEAIBAA==
"""
GO_COUNTERS = """
AGN3bQEAAADreIeF8nb2ev41OHElOwtEAgAAAAAAAAABAAAAAAAAAC4AAAAKAAAACQAEYXJnYwExBWFyZ3YwBi4vdG
lkeQRHT09TBWxpbnV4BkdPQVJDSAVhbWQ2NAQHCAUGAQIDBAAEAAABAQABAGN3bQAAAAABAAAAAAAAAA==
"""


class Native(Project):
    def setUp(self):
        super().setUp()
        self.write("fuzzd.toml", TARGET)
        self.write("src/a.c", "int a(int b) {  \n  b = 1;\n  return 7;\n}\n")

    def compile(self, *command):
        done = self.execute(*command)
        self.assertEqual(done.returncode, 0, done.stderr)

    def build_cpp(self, fault, names=("tidy", "tidy.cov")):
        self.write("tidy.cc", CPP.replace("FAULT", fault))
        for name in names:
            self.compile("clang++-19", "-std=c++20", *(LLVM if name != "tidy" else ()), "tidy.cc",
                         "-o", name)

    def first_suspect(self):
        self.sweep(lane="corpus")
        [finding] = self.findings()
        return [finding["suspects"][0][key] for key in ("file", "line", "function")]

    def test_cpp(self):
        self.build_cpp("output.back() = '8'")
        file, line, function = self.first_suspect()
        self.assertEqual((file, line), ("tidy.cc", line_of(CPP, '"return 7"')))
        self.assertRegex(function, "^tidy::Put<")
        reach = self.json("reach")
        self.assertEqual([one["file"] for one in reach["files"]], ["tidy.cc"])
        self.assertEqual([one["function"] for one in reach["unentered"]], ["tidy::Unused"])

    def test_the_counts_outlast_a_crash(self):
        self.build_cpp("std::abort()")
        self.assertEqual(self.first_suspect()[1], line_of(CPP, '"return 7"'))

    def test_an_instrumented_build_that_is_out_of_date_gives_no_suspects(self):
        self.build_cpp("", ["counting"])
        self.build_cpp("output.back() = '8'", ["tidy"])
        self.write("fuzzd.toml", TARGET + 'coverage_exe = "counting"\n')
        self.assertIn("is it out of date?",
                      self.fuzzctl("run", "--lane", "corpus", status=1).stderr)
        self.assertEqual(self.findings()[0]["suspects"], [])

    def test_one_that_is_not_instrumented_is_refused(self):
        self.script("tidy", "#!/bin/sh\nsed 's/ *$//'\n")
        self.script("tidy.cov", self.read("tidy"))
        self.refuses("neither LLVM's coverage nor Go's -cover", "run")

    def test_rust(self):
        self.write("tidy.rs", RUST)
        self.compile("rustc", "tidy.rs")
        done = self.execute("rustc", "-C", "instrument-coverage", "tidy.rs", "-o", "tidy.cov")
        if "profiler_builtins" in done.stderr:
            self.skipTest("this rustc was built without the profiler")
        file, line, function = self.first_suspect()
        self.assertEqual((file, function), ("tidy.rs", "tidy::tidy"))
        # The block starts at its brace or at its statement, by the release of rustc.
        self.assertIn(line - line_of(RUST, '"return 7"'), (0, 1))

    def test_go(self):
        self.write("main.go", GO)
        self.write("covmeta.a", base64.b64decode(GO_META))
        self.write("covcounters.a", base64.b64decode(GO_COUNTERS))
        self.script("tidy", "#!/bin/sh\nsed 's/ *$//'\n")
        self.script("tidy.cov", f'{self.read("tidy")}cp {self.dir}/cov*.a "$GOCOVERDIR"\n')
        self.sweep(lane="corpus", status=0)
        self.fuzzctl("reach", "--lcov", "out.info")
        self.assertEqual(self.read("out.info").split(), [
            "TN:", f"SF:{self.dir}/main.go", "FN:5,main", "FN:14,unused", "FNDA:1,main",
            "FNDA:0,unused", "FNF:2", "FNH:1", "BRDA:5,0,0,1", "BRDA:9,0,1,1", "BRDA:6,0,2,0",
            "BRDA:9,0,3,1", "BRDA:14,0,4,0", "BRF:5", "BRH:3", "DA:5,1", "DA:6,0", "DA:9,1",
            "DA:14,0", "LF:4", "LH:2", "end_of_record"])


if __name__ == "__main__":
    unittest.main()
