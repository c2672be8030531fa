"""The libfuzzer lane and the harness library, on binaries that are built as a user would."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import BIN, PATIENCE, ROOT, Project, oracles, wait_until

PLANTED_PROJECT = """\
cmake_minimum_required(VERSION 3.22)
project(planted CXX)
find_package(fuzzd 0.1 REQUIRED)
add_executable(fuzz_planted planted.cc)
target_link_libraries(fuzz_planted PRIVATE fuzzd::harness)
target_compile_options(fuzz_planted PRIVATE -fsanitize=fuzzer)
target_link_options(fuzz_planted PRIVATE -fsanitize=fuzzer)
"""

# It formats JSON by ending it with one newline. $BUG switches a bug on.
PLANTED = r"""
#include <fuzzd/harness.h>

#include <cstdlib>

static bool Has(std::string_view bug) { return getenv("BUG") && getenv("BUG") == bug; }

static void Replace(std::string& text, std::string_view from, std::string_view to) {
  if (const size_t at = text.find(from); at != text.npos) text.replace(at, from.size(), to);
}

static std::optional<std::string> Format(std::string_view input) {
  static int calls = 0;
  std::string text(input.substr(0, input.find_last_not_of(" \n") + 1));
  if (Has("rejects") || (Has("rejects-own") && input.ends_with('\n'))) return std::nullopt;
  if (Has("meaning")) Replace(text, "1", "3");
  if (Has("hole")) Replace(text, ", ,", ",");
  if (Has("rest")) Replace(text, "...a", "...a,");
  if (Has("harmless")) Replace(text, "(0x10)", "16");
  if (Has("unparsable")) Replace(text, "]", "");
  if (Has("duplicate")) Replace(text, "/* one */", "/* one */ /* one */");
  if (Has("reorder")) Replace(text, "/* one */ /* two */", "/* two */ /* one */");
  if (Has("chance") && ++calls % 3 == 0) text += ' ';
  if (Has("unstable")) Replace(text, ",", ", ");
  // Only the syntax-aware mutator's comments begin like this.
  if (const size_t at = text.find(Has("lose") ? "/* one" : "/* fz");
      (Has("lose") || Has("lose-marked")) && at != text.npos && text.find("*/", at) != text.npos) {
    text.erase(at, text.find("*/", at) + 2 - at);
  }
  return text + "\n";
}

FUZZD_HARNESS(Format, .language = getenv("AS") ? getenv("AS") : "json",
              .keeps_comments = !getenv("LAX"), .keeps_meaning = !getenv("LAX"))
"""

COMMENTED = "[1, /* one */ /* two */ 2]"


def cmake(*args):
    done = subprocess.run(["cmake", *args], env=dict(os.environ, CXX="clang++-19"), text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=PATIENCE)
    if done.returncode != 0:
        raise AssertionError(f"{args}\n{done.stdout}")


class Harnesses(Project):
    @classmethod
    def setUpClass(cls):
        cls.scratch = Path(tempfile.mkdtemp(prefix="fuzzd-libfuzzer-")).resolve()
        cls.addClassCleanup(shutil.rmtree, cls.scratch)
        cls.out = cls.scratch / "build"

    @classmethod
    def compile(cls, source, prefix, *args):
        cmake("-S", source, "-B", cls.out, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}", *args)
        cmake("--build", cls.out, "-j", "1")

    def setUp(self):
        super().setUp()
        (self.dir / "fuzzd.toml").unlink()

    def fuzz(self, binary, *args, seconds=3):
        """Returns the run's JSON. On a busy machine, it takes a longer budget to judge a probe."""
        done = self.execute("fuzzctl", "run", "--json", "-j1", "--lane", "libfuzzer",
                            "--for", f"{seconds}s", *args, "--", self.out / binary)
        if "give a longer --for" in done.stderr and seconds < PATIENCE / 4:
            return self.fuzz(binary, *args, seconds=2 * seconds)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return json.loads(done.stdout)

    def fuzz_until_found(self, binary, *args, signature=""):
        def found():
            self.fuzz(binary, *args)
            self.fuzzctl("shrink", "-j1")
            return [one for one in self.findings() if signature in one["signature"]]

        wait_until(found, "it has a finding")
        return [one for one in self.findings() if signature in one["signature"]]


class Examples(Harnesses):
    """They use the package of the build tree."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.compile(ROOT / "fuzz/examples", BIN.parent, "-DSANITIZERS=fuzzer")

    def test_the_assertion_of_tomlplusplus_is_one_finding_that_replays(self):
        findings = self.fuzz_until_found("fuzz_toml", "--language", "toml", signature="parse_key")
        self.assertEqual(len(findings), 1, findings)
        self.assertRegex(findings[0]["signature"], r"Assertion is_bare_key.* in toml::.*parse_key")
        self.assertLessEqual(len(findings[0]["minimal"]), 8)
        self.assertIn("is_bare_key", self.fuzzctl("repro", findings[0]["id"], status=1).stdout)

    def test_a_second_run_starts_from_the_coverage_of_the_first(self):
        self.write("seeds/a.json", "0")
        first, second = (self.fuzz("fuzz_json", "seeds")["edges"] for _ in range(2))
        self.assertGreater(first["at_end"], first["at_start"])
        self.assertGreaterEqual(second["at_start"], first["at_end"])
        self.assertEqual(os.listdir(self.dir / "seeds"), ["a.json"])


class Planted(Harnesses):
    """It uses the package of an installation."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        prefix = cls.scratch / "my prefix"
        cmake("--install", BIN.parent, "--prefix", prefix)
        (cls.scratch / "CMakeLists.txt").write_text(PLANTED_PROJECT)
        (cls.scratch / "planted.cc").write_text(PLANTED)
        cls.compile(cls.scratch, prefix)

    def said(self, bug, text=COMMENTED):
        """The oracles that the harness names for one input."""
        self.env.update(BUG=bug, UBSAN_OPTIONS="symbolize=0")
        done = self.execute(self.out / "fuzz_planted", self.write("a.json", text))
        names = re.findall(r"(?m)^fuzzd harness: ([a-z-]+): ", done.stderr)
        self.assertEqual(done.returncode != 0, bool(names), done.stderr)
        return names

    def test_each_oracle_fires_on_its_bug(self):
        for bug, oracle in [("meaning", "meaning-changed"), ("unparsable", "output-unparsable"),
                            ("rejects-own", "output-unparsable"), ("lose", "comment-lost"),
                            ("duplicate", "comment-duplicated"), ("reorder", "comment-reordered"),
                            ("chance", "nondeterministic"), ("unstable", "non-idempotent")]:
            with self.subTest(bug):
                self.assertEqual(self.said(bug), [oracle])

    def test_the_languages_parser_decides(self):
        self.env["AS"] = "javascript"
        self.assertEqual(self.said("hole", "[a, , b]"), ["meaning-changed"])
        self.assertEqual(self.said("rest", "function f(...a) {}"), ["output-unparsable"])
        self.assertEqual(self.said("harmless", "a = (0x10)"), [])

    def test_a_rejection_and_what_is_no_program_pass(self):
        self.assertEqual(self.said("rejects"), [])
        self.assertEqual(self.said("meaning", "[1 1"), [])

    def test_comments_and_meaning_can_be_switched_off(self):
        self.env["LAX"] = "1"
        for bug in ("meaning", "lose", "reorder"):
            self.assertEqual(self.said(bug), [], bug)
        self.assertEqual(self.said("unstable"), ["non-idempotent"])

    def test_the_mutator_adds_the_comment_that_sets_a_bug_off(self):
        self.env["BUG"] = "lose-marked"
        self.write("seeds/a.json", "[1, 2]")
        findings = self.fuzz_until_found("fuzz_planted", "--language", "json", "seeds",
                                         "--pass-env", "BUG",
                                         signature="comment-lost")
        self.assertEqual(oracles(findings), ["comment-lost"])

    def test_the_correct_twin_stays_quiet(self):
        self.assertEqual(self.said(""), [])
        self.assertGreater(self.fuzz("fuzz_planted", "--language", "json")["probes"], 0)
        self.assertEqual(self.findings(), [])

    def test_an_unknown_language_is_named(self):
        self.env["AS"] = "cobol"
        self.refuses("did not start.*no language 'cobol'", "run", "--lane", "libfuzzer",
                     "--for", "1m", "--pass-env", "AS", "--", self.out / "fuzz_planted")


# Each bug is set off by a word that no mutation is likely to make, and which a seed holds.
FAULTY = r"""
#include <unistd.h>

#include <climits>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string_view>

static volatile int sink;
static void* volatile held;

__attribute__((noinline)) static void Spin() { for (;;) sink = 1; }
__attribute__((noinline)) static void Twirl() { for (;;) sink = 2; }

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  uint64_t hash = 0;
  for (size_t i = 0; i < size; ++i) hash = hash * 1099511628211ULL + data[i];
  const auto is = [&](std::string_view word) {
    uint64_t wanted = 0;
    for (const char c : word) wanted = wanted * 1099511628211ULL + c;
    return hash * 31 == wanted * 31;
  };
  if (is("overflow")) { sink = INT_MAX; sink = sink + 1; }
  if (is("hog")) { held = malloc(300 << 20); free(held); }
  if (is("leak")) { held = malloc(8); held = nullptr; }
  if (is("slow")) for (int i = 0; i < 23; ++i) usleep(100000);
  if (is("spinning")) Spin();
  if (is("twirling")) Twirl();
  return 0;
}
"""


class Sanitized(Harnesses):
    """A plain libFuzzer binary, built with the flags that most projects use."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.out.mkdir()
        (cls.scratch / "faulty.cc").write_text(FAULTY)
        subprocess.run(["clang++-19", "-std=c++20", "-gline-tables-only", "-o", cls.out / "faulty",
                        "-fsanitize=fuzzer,address,undefined", cls.scratch / "faulty.cc"],
                       check=True)

    def seeded(self, *words, keys=""):
        for word in words:
            self.write(f"seeds/{word}", word)
        self.write("fuzzd.toml", f"""[target.faulty]
libfuzzer = true
languages = ["json"]
command = ["{self.out / 'faulty'}"]
corpus = ["seeds"]
{keys}""")

    def run_for(self, seconds):
        done = self.execute("fuzzctl", "run", "--json", "-j1", "--for", f"{seconds}s",
                            "--shrink-percent", "0")
        if "give a longer --for" in done.stderr and seconds < PATIENCE / 4:
            return self.run_for(2 * seconds)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return json.loads(done.stdout)

    def found(self):
        wait_until(lambda: self.run_for(3) and self.findings("--all"), "it has a hit")
        self.fuzzctl("shrink", "-j1")
        (finding,) = self.findings()
        shown = self.json("repro", finding["id"], status=1)
        self.assertNotEqual(self.execute("sh", "-c", shown["commands"][0]).returncode, 0)
        return finding

    def test_a_report_of_ubsan_is_a_finding(self):
        self.seeded("fine", "overflow")
        self.assertIn("signed integer overflow", self.found()["signature"])

    def test_too_much_memory_is_replayed_with_the_limit(self):
        self.seeded("fine", "hog", keys="memory_mb = 200")
        self.assertIn("out-of-memory", self.found()["signature"])

    def test_a_seed_that_leaks_is_a_finding_and_fuzzing_goes_on(self):
        self.seeded("fine", "leak")
        self.assertIn("leak", self.found()["signature"])
        self.assertTrue(any(self.run_for(seconds)["probes"] > 1000 for seconds in (6, 15, 45)))

    def test_a_slow_input_hides_no_loop_and_two_loops_are_two_groups(self):
        self.seeded("fine", "slow", "spinning", "twirling", keys='timeout = "1.5s"')
        wait_until(lambda: self.run_for(45) and self.findings("--all"), "it has a hit")
        self.assertCountEqual([(one["oracle"], one["context"]) for one in self.findings("--all")],
                              [("hang", "Spin"), ("hang", "Twirl")])


class OtherCommands(Project):
    def test_one_that_is_no_libfuzzer_binary_is_refused_before_it_sees_the_seeds(self):
        self.script("other", f'#!/bin/sh\necho "$@" >> {self.dir}/arguments\n')
        self.refuses("other is no libFuzzer binary", "run", "--lane", "libfuzzer", "--for", "1m",
                     "src", "--", "./other")
        self.assertNotIn("src", self.read("arguments"))

    def test_a_budget_that_ends_while_the_corpus_is_merged_is_named_as_the_cause(self):
        self.script("slow", '#!/bin/sh\ncase "$*" in\n'
                            '*-help=1*) echo "To run fuzzing pass" >&2 ;;\n'
                            '*-merge=1*) exec sleep 600 ;;\nesac\n')
        self.refuses("give a longer --for", "run", "--lane", "libfuzzer", "--for", "2s",
                     "src", "--", "./slow")


if __name__ == "__main__":
    unittest.main()
