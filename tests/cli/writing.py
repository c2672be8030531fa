"""A project whose language has its own seeds and vocabulary, so that no test needs the bundled."""

import re

from support import TARGET, Project

LANGUAGE = "lang/profile.toml"

PROFILE = 'extends = "c"\nname = "mini"\ngrammar_symbol = "tree_sitter_c"\n'

SEEDS = {
    "pick.c": "int pick(int n) {\n  if (n) { stop(); } else { n = 1; }\n  return n;\n}\n",
    "types.c": "union word { int whole; char parts[4]; };\n\nint sizes[] = {1, 2};\n",
}

# The planted formatter has no preprocessor.
ILLEGAL = '((translation_unit) @illegal (#match? @illegal "#"))\n'

VOCABULARY = """\
[matrix.expression]
atom = "a"
constructs = { call = "f(a, b)", not = "!a", sum = "a + b" }
contexts = { initial = "int x = @@;\\n", returned = "int g() {\\n  return @@;\\n}\\n" }

[nesting]
calls = { in = "int x = @@;\\n", wrap = "f(@@)", core = "a" }
indices = { in = "int x = @@;\\n", wrap = "b[@@]", core = "a" }

[size]
wide-list = { in = "int x[] = {@@};\\n", repeat = "a, " }

[once]
unicode-names = "int größe;\\n"
"""

PARSER = 'validate = { command = ["./parser"], worker = ["./parser", "--worker"] }\n'


def probe(label):
    """What follows the file's name in a label."""
    return label[label.index("["):]


def kinds(labels):
    return sorted({re.search(r"\[(.*)\]", label)[1] for label in labels})


class Writing(Project):
    """Its config switches no lane off. sweep() runs the class's `lane`."""

    lane = None

    def setUp(self):
        super().setUp()
        self.write(LANGUAGE, PROFILE)
        self.write("lang/illegal.scm", ILLEGAL)
        self.write("lang/generators.toml", VOCABULARY)
        for name, text in SEEDS.items():
            self.write(f"lang/seeds/{name}", text)
        self.build(name="correct")

    def configure(self, more=""):
        self.write("fuzzd.toml", TARGET.replace('["c"]', f'["{LANGUAGE}"]') + more + "\n")

    def sweep(self, *args, **options):
        return super().sweep(*args, **{"lane": self.lane, **options})

    def files(self, folder):
        root = self.dir / folder
        return {str(path.relative_to(root)): path.read_bytes().decode(errors="surrogateescape")
                for path in root.rglob("*") if path.is_file()}

    def generate(self, *args, language=LANGUAGE):
        """Returns the texts that it writes, by name."""
        folder = f"out{len(list(self.dir.glob('out*')))}"
        self.fuzzctl("generate", "--language", language, "--out", folder, *args)
        return self.files(folder)

    def input_of(self, label):
        return self.fuzzctl("repro", label, "--input").stdout

    def assert_replays(self, finding, oracle):
        """It fails on ./planted, by its id and by its label, and passes on ./correct."""
        self.assertEqual(finding["oracle"], oracle)
        for key in ("id", "label"):
            self.assertEqual(self.json("repro", finding[key], status=1)["oracle"], oracle)
        self.fuzzctl("repro", finding["id"], "--exe", "./correct")

    def refuses_configs(self, *cases):
        """Each is what to add to the config, the wrong line within that, and the cause."""
        for more, line, cause in cases:
            with self.subTest(more):
                self.configure(more)
                place = rf"fuzzd\.toml:{TARGET.count(chr(10)) + line}\b"
                self.refuses(f"{place}.*{cause}", "run", "--lane", "corpus")
