"""A batch gives each file the verdict that the plain command gives it."""

import json
import shutil
import unittest

from support import ROOT, Project, oracles

# A formatted file, an untidy one, and one that the formatter refuses.
FILES = {
    "biome": (".js", "a;\n", "a=b;\n", "a(;\n"),
    "black": (".py", "a = 1\n", "a=1\n", "a(\n"),
    "clang-format": (".c", "int a;\n", "int  a;\n", "int a(;\n"),
    "elm-format": (".elm", "module A exposing (a)\n\n\na =\n    1\n",
                   "module A exposing (a)\na=1\n", "module A exposing (a)\na=(\n"),
    "gofmt": (".go", "package a\n", "package  a\n", "package a\nfunc (\n"),
    "prettier": (".js", "a;\n", "a  ;\n", "a(;\n"),
    "ruff": (".py", "a = 1\n", "a=1\n", "a(\n"),
    "rustfmt": (".rs", "mod a;\n", "mod  a;\n", "fn a(\n"),
    "shfmt": (".sh", "a\n", "a  b\n", "if a\n"),
    "stylua": (".lua", "a = 1\n", "a=1\n", "a(\n"),
    "taplo": (".toml", "a = 1\n", "a=1\n", "a = [\n"),
    "uncrustify": (".c", "int a;\n", "  int a;\n", "int a(; }\n"),
}
# These fail quickly on deep nesting. The others format it, or take long to.
OVERFLOW = {"black", "prettier", "rustfmt", "stylua"}
DEPTH = 1_900
# biome skips a file of more than 1 MiB, which its output for this one is.
LARGE = {"biome": (1 << 20) - len("a=b;\n// \n")}
OPENERS = {".rs": "const A: A = "}
COMMENTS = {".py": "#", ".sh": "#", ".toml": "#", ".lua": "--", ".elm": "--"}

# Like biome 1.x, it exits with 0 whatever happens, and names only the first file that it refuses.
LYING = """\
#!/bin/sh
if [ $# = 0 ]; then
  text=$(cat)
  case $text in *refuse*) exit 1 ;; *panic*) echo 'panicked at x' >&2; exit 1 ;; esac
  printf '%s\\n' "$text" | sed 's/ *$//'
  exit
fi
echo batch >>{log}
for file; do
  {chatter}
  if grep -q refuse "$file"; then
    [ -n "$named" ] || echo "$file: cannot parse" >&2
    named=yes
  elif grep -q panic "$file"; then
    echo 'panicked at x' >&2
  else
    printf '%s\\n' "$(cat "$file")" | sed 's/ *$//' >new && mv new "$file"
  fi
done
"""


class Batches(Project):
    def verdicts(self, *args):
        done = self.execute("fuzzctl", "check", "--json", "-j1", *args, "src")
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return [(file["skipped"], oracles(file["violations"]))
                for file in json.loads(done.stdout)["files"]]

    def lying(self, chatter=""):
        self.script("lying", LYING.format(log=self.dir / "log", chatter=chatter))
        self.write("fuzzd.toml", '[target.lying]\nlanguages = ["json"]\ncommand = ["./lying"]\n'
                                 'batch = ["{exe}"]\nbatch_keeps_going = true\n')
        (self.dir / "src/a.c").unlink()

    def test_no_exit_status_is_trusted_after_a_refusal_or_a_panic(self):
        for chatter in "", 'echo "reading $file" >&2':
            for words in ("good", "refuse 1", "refuse 2", "fine"), ("good", "panic", "fine", "ok"):
                with self.subTest(chatter=chatter, words=words):
                    self.write("src/a.c", "")
                    self.lying(chatter)
                    for number, word in enumerate(words):
                        self.write(f"src/{number}.json", f'"{word}"\n')
                    expected = self.verdicts("--driver", "process")
                    self.assertNotEqual(expected[1][1], [])
                    self.assertEqual(self.verdicts("--driver", "batch"), expected)

    def test_a_real_release_that_exits_with_0_after_a_refusal(self):
        (self.dir / "fuzzd.toml").unlink()
        self.write("src/a.ts", "class A {\n  async b() {}\n}\n")
        self.write("src/b.ts", "class A {\n\tasync: boolean = true;\n}\n")
        exe = ROOT / "tests/releases/node_modules/biome-1.5.3/biome"
        verdicts = self.verdicts("--target", "biome", "--exe", exe, "--driver", "batch")
        self.assertEqual([found for _, found in verdicts], [[], ["rejects-valid"]])

    def compare(self, preset):
        extension, tidy, untidy, refused = FILES[preset]
        if not shutil.which(preset, path=self.env["PATH"]):
            self.skipTest(f"{preset} is not installed")
        self.write("fuzzd.toml", f"[target.{preset}]\nvalidate = {{}}\n")
        (self.dir / "src/a.c").unlink()
        opener, closer = "[]" if extension == ".toml" else "()"
        deep = f"{OPENERS.get(extension, 'a = ')}{(opener + ' ') * DEPTH}1{closer * DEPTH}\n"
        large = untidy + f"{COMMENTS.get(extension, '//')} {'a' * LARGE.get(preset, 20_000)}\n"
        texts = [tidy, refused, untidy, large, refused + "\n"]
        for number, text in enumerate(texts + [deep] * (preset in OVERFLOW)):
            self.write(f"src/A{number}{extension}", text)
        plain = self.verdicts("--driver", "process")
        self.assertEqual(self.verdicts("--driver", "batch"), plain)
        self.assertEqual(plain[0], (None, []))
        if preset in OVERFLOW:
            self.assertNotEqual(plain[-1], (None, []))


for name in FILES:
    setattr(Batches, "test_" + name.replace("-", "_"), lambda self, name=name: self.compare(name))


if __name__ == "__main__":
    unittest.main()
