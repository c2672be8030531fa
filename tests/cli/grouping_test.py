"""Thousands of hits become one finding for each cause."""

import unittest

from support import SAMPLE, SMALL, Project

TEN_BUGS = ["drop-not", "drop-paren", "crash-subscript", "reject-arrow", "lose-else",
            "lose-dangling", "repeat-return", "swap-while", "settle-question", "grow-case"]

OTHER_SAMPLE = """\
static long total(const struct list *items, long limit) {
  long sum = items->weights[first()];
  if (!limit) { return sizeof(long); } else if (limit > 9) { reset(); }
  while (sum < limit) sum += items->next ? 2 : step();
  switch (sum) { case 'a': return -1; }
  return sum;
}
"""


THIRD_SAMPLE = """\
int drain(struct queue *from, int *counts) {
  while (!from->empty) counts[take(from)] += from->wide ? 4 : 1;
  if (counts[0]) return 1; else clear();
  switch (from->mode) { case 0: return (counts[1]); case 2: break; }
  while (from->next) from = from->next;
  return !counts[2] ? none() : counts[from->last];
}
"""


class Grouping(Project):
    def causes(self, texts):
        """For each text, the bugs that fail on it when switched on singly."""
        for index, text in enumerate(texts):
            self.write(f"probes/{index:04}.c", text)
        causes = [set() for _ in texts]
        for bug in TEN_BUGS:
            self.build(bug, name="single")
            result = self.json("check", "-j1", "--exe", "./single", "probes", status=1)
            for found, file in zip(causes, result["files"]):
                if file["violations"]:
                    found.add(bug)
        return causes

    def test_req_finding_002_ten_bugs_give_ten_to_fifteen_findings_and_none_holds_two(self):
        self.write("src/a.c", SAMPLE)
        self.write("src/b.c", OTHER_SAMPLE)
        self.write("src/c.c", THIRD_SAMPLE)
        self.build(*TEN_BUGS)
        self.assertGreater(self.sweep(lane=None, jobs=2)["hits"], 2000)
        findings = self.findings()

        samples = []
        for finding in findings:
            samples.append((finding["id"], finding["minimal"]))
            for label in self.json("findings", finding["id"], "--sample", "8")["labels"]:
                samples.append((finding["id"], self.fuzzctl("repro", label, "--input").stdout))
        # A probe with two comments may set off two bugs; a finding's hits must share one.
        shared = {}
        for (owner, text), bugs in zip(samples, self.causes([text for _, text in samples])):
            shared[owner] = shared.get(owner, bugs) & bugs
            self.assertEqual(len(shared[owner]), 1, f"{owner} holds a hit of {bugs}:\n{text}")
        self.assertEqual(set.union(*shared.values()), set(TEN_BUGS))
        self.assertIn(len(findings), range(10, 16), "\n" + self.fuzzctl("findings").stdout)

    def test_req_finding_002_a_file_and_a_probe_with_the_same_bug_are_one_finding(self):
        self.write("src/a.c", SMALL.replace("else", "/* otherwise */ else"))
        self.find("lose-else", "--lane", "corpus")

    def test_a_comment_that_multiplies_with_every_pass_is_one_finding(self):
        self.assertEqual(self.find("multiply-return")["oracle"], "comment-duplicated")

    def test_req_finding_004_ids_are_the_same_from_another_corpus(self):
        self.write("src/a.c", SAMPLE)
        first = self.find("repeat-return")
        self.forget_state()
        self.write("src/a.c", OTHER_SAMPLE)
        self.assertEqual(self.find("repeat-return")["id"], first["id"])

    def test_comments_that_hop_over_different_tokens_stay_apart(self):
        self.write("src/a.c", "int f(int a) {\n  g(a + 1);\n  return a ? 1 : 2;\n}\n")
        self.build("settle-question", "cycle-plus")
        self.sweep()
        inputs = [one["minimal"] for one in self.findings()]
        self.assertEqual({("?" in one, "+" in one) for one in inputs},
                         {(True, False), (False, True)})


class RealCauses(Project):
    def swept(self, target, name, text):
        (self.dir / "fuzzd.toml").unlink()
        self.write(name, text)
        self.sweep("--target", target, "--half", "written", name, status=1)
        return self.findings()

    def test_a_wrapped_comment_has_a_pattern_that_takes_in_no_short_one(self):
        found = self.swept("clang-format", "a.c", "int a;\nint b[];\nvoid f(int c) { int d; }\n")
        wrapped = [one["pattern"] for one in found
                   if one["family"] == "non-idempotent: the first pass wraps a comment"]
        self.assertTrue(wrapped)
        self.assertTrue(all("long " in pattern for pattern in wrapped), wrapped)

    def test_a_general_cause_makes_a_family_and_not_a_finding(self):
        found = self.swept("gofmt", "a.go", "package a\n\ntype T []int\n\nvar v = []int{}\n\n"
                           "type M map[int]int\n\nfunc f() (int) { return 1 }\n")
        carried = [one for one in found if one["family"] ==
                   "non-idempotent: the first pass carries a comment forward past code"]
        self.assertGreater(len(carried), 1)
        self.assertEqual(sum("slice_type" in one["pattern"] for one in carried), 1)

    def test_code_that_is_given_up_on_is_told_by_its_comment_and_not_by_the_probe(self):
        (self.dir / "fuzzd.toml").unlink()
        self.write("a.rs", "fn f() {\n    let x = one + /* c */ two * three - four;\n}\n\n"
                           "fn g() {\n    let y = five /* d */ as u8;\n}\n")
        self.sweep("--target", "rustfmt", "--half", "written", "a.rs", lane="whitespace")
        patterns = [one["pattern"] for one in self.findings("--oracle", "whitespace-sensitive")]
        self.assertIn(sum("+" in one for one in patterns), (1, 2), patterns)
        self.assertEqual(sum("> as <" in one or "> as _" in one for one in patterns), 1, patterns)

    def test_a_directive_that_crashes_anywhere_is_one_finding(self):
        (self.dir / "fuzzd.toml").write_text(
            '[target.picky]\nlanguages = ["c"]\ncommand = ["./picky"]\n'
            'directives = [{ name = "keep", text = "keep this one" }]\n')
        self.script("picky", '#!/bin/sh\ntext=$(cat)\n'
                             'case $text in *"keep this o"*) kill -SEGV $$ ;; esac\n'
                             'printf "%s\\n" "$text"\n')
        self.write("a.c", "int a[2] = {1, f(2)};\n")
        self.sweep("a.c", status=1)
        self.assertEqual([one["pattern"] for one in self.findings()],
                         ["<any comment with keepthis> anywhere"])


if __name__ == "__main__":
    unittest.main()
