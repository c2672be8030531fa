"""Neither a file's name nor a target's message can steer the terminal."""

import json
import unittest

from support import SMALL, Project

CONTROL = r"[\x00-\x08\x0b-\x1f\x7f-\x9f]"
NAME = "\x1b[31m\x1b]0;title\x07\x7f\x9b\né"

# It fails on a comment after `return`, with the words in the file "message".
SHOUTER = """#!/usr/bin/perl
use FindBin;
sub complaint { open my $file, "<", "$FindBin::Bin/message"; local $/; <$file> }
sub fails { $_[0] =~ m{return\\s*/\\*} }
$| = 1;
if (@ARGV) {
  print "ready 0\\n";
  while (<STDIN>) {
    read STDIN, my $text, (split)[1];
    my ($word, $body) = fails($text) ? ("error", complaint()) : ("ok", $text);
    print "$word ", length $body, "\\n$body";
  }
  exit;
}
$_ = do { local $/; <STDIN> };
if (fails($_)) { print STDERR complaint(); exit 1 }
print;
"""


class Terminal(Project):
    def test_no_command_prints_the_controls_in_a_name(self):
        (self.dir / "src/a.c").unlink()
        self.write(f"src/{NAME}.c", SMALL.replace("else", "/* \x1b[1m */ else"))
        self.write(f"src/{NAME}2.c", SMALL)
        name = self.find("lose-else")["id"]
        labels = self.labels()
        self.assertEqual(len(labels), self.json("findings", "--labels")["total"])
        self.assertTrue(self.json("findings", "--labels")["labels"][0].startswith(NAME))
        case = NAME.replace("\n", "")
        self.write(f"cases/{case}.dirty.c", "int  a; /* \x1b[1m */\n")
        self.write(f"cases/{case}.formatted.c", "int b; /* \x1b[2m */\n")
        for args in (["findings", "--labels"], ["findings", name], ["repro", labels[0]],
                     ["report", name], ["check", "src"], ["conform", "cases"],
                     ["init", "--config", f"{NAME}.toml"]):
            for form in [], ["--json"]:
                with self.subTest(args=args, form=form):
                    done = self.execute("fuzzctl", *args, *form)
                    self.assertNotRegex(done.stdout + done.stderr, CONTROL)
                    if args[0] != "init":
                        self.assertLess(done.returncode, 2, done.stderr)
                        self.assertTrue(json.loads(done.stdout) if form else done.stdout)
        self.assertNotRegex(self.fuzzctl("status", NAME, status=2).stderr, CONTROL)
        self.assertIn("\x1b[1m", self.fuzzctl("repro", f"{NAME}.c[corpus]@0", "--input").stdout)
        self.build()
        self.assertNotRegex(self.fuzzctl("promote", name, "--out", NAME).stdout, CONTROL)

    def test_a_message_is_the_same_finding_with_and_without_colour(self):
        self.script("shouter", SHOUTER)
        coloured = ("\x1b[1;31mpanic\x1b(B\x1b[m\x0f: \x1b]8;;file:///a\x1b\\no room\x1b]8;;\x07 "
                    "in \x1b[38:5:9mÛ\x1b[0m\x1b[K\n")
        for driver in "process", "worker":
            self.write("fuzzd.toml", '[target.shouter]\nlanguages = ["c"]\ncorpus = ["src"]\n'
                       f'command = ["./shouter"]\nworker = ["{{exe}}", "w"]\ndriver = "{driver}"\n')
            seen = []
            for message in "panic: no room in Û\n", coloured:
                self.forget_state()
                self.write("message", message)
                self.sweep()
                seen.append([(one["id"], one["oracle"], one["summary"], one["hits"])
                             for one in self.findings()])
            self.assertEqual(seen[1], seen[0])
            self.assertEqual(seen[0][0][1], "crash")


if __name__ == "__main__":
    unittest.main()
