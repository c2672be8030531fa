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
    def signatures(self, target, name, text, *args):
        (self.dir / "fuzzd.toml").unlink()
        self.write(name, text)
        self.sweep("--target", target, "--half", "written", *args, name, status=1)
        return [one["signature"] for one in self.findings()]

    def test_a_wrapped_comment_is_one_finding_in_every_declaration(self):
        found = self.signatures("clang-format", "a.c",
                                "int a;\nint b[];\nvoid f(int c) { int d; }\n")
        self.assertEqual(found.count("non-idempotent | the first pass wraps a comment"), 1)
        self.assertEqual([one for one in found if "indentation" in one and "<line>" in one], [])

    def test_a_comment_that_is_carried_past_a_bracket_is_one_finding_in_every_type(self):
        found = self.signatures("gofmt", "a.go", "package a\n\ntype T []int\n\nvar v = []int{}\n\n"
                                "type S struct{ f []int }\n")
        self.assertIn("non-idempotent | the first pass carries a comment forward past code", found)
        self.assertEqual([one for one in found if "idempotent" in one and "slice_type" in one], [])

    def test_a_gap_between_declarations_is_one_place(self):
        found = self.signatures("gofmt", "a.go",
                                "package a\n\nvar ()\nvar ()\n\ntype ()\ntype ()\n")
        self.assertEqual([one.split(" | ")[-1] for one in found if "<break block>" in one],
                         ["<break block> between declarations"])

    def test_a_directive_that_crashes_is_one_finding_wherever_it_stands(self):
        (self.dir / "fuzzd.toml").write_text(
            '[target.picky]\nlanguages = ["c"]\ncommand = ["./picky"]\n'
            'directives = [{ name = "keep", text = "keep this one" }]\n')
        self.script("picky", '#!/bin/sh\ntext=$(cat)\n'
                             'case $text in *[[=]*"keep this o"*) kill -SEGV $$ ;; esac\n'
                             'printf "%s\\n" "$text"\n')
        self.write("a.c", "int a[2] = {1, f(2)};\n")
        self.sweep("a.c", status=1)
        self.assertEqual([one["signature"].split(" | ")[-1] for one in self.findings()], ["<keep>"])


if __name__ == "__main__":
    unittest.main()
