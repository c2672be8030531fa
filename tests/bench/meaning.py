#!/usr/bin/python3
"""Changes real formatters' output in small ways, and counts the changes that fuzzd misses.

The referees, which are the languages' own parsers, say which changes are real.
Needs Debian's python3-pygments, python3-tinycss2, python3-clang, cmark-gfm and libfyaml-utils, and
corpora.py's packages.
"""

import argparse
import difflib
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from collections import Counter
from pathlib import Path

from common import ROOT, children_cpu, fuzzctl_json, print_table, release
from corpora import sample_of
from hunt import NEWEST
from mutants import Program
from referees import INVALID, REFEREES, UNDECIDED

# For each language: the preset whose output is changed and whose rules judge, and an extension.
LANGUAGES = {
    "bash": ("shfmt", ".sh"), "c": ("clang-format", ".c"), "cpp": ("clang-format", ".cpp"),
    "css": ("prettier", ".css"), "d": ("uncrustify", ".d"), "elm": ("elm-format", ".elm"),
    "go": ("gofmt", ".go"), "java": ("clang-format", ".java"), "javascript": ("prettier", ".js"),
    "json": ("prettier", ".json"), "lua": ("stylua", ".lua"), "python": ("black", ".py"),
    "rust": ("rustfmt", ".rs"), "toml": ("taplo", ".toml"), "typescript": ("prettier", ".ts"),
    "less": ("prettier", ".less"), "markdown": ("prettier", ".md"), "pyi": ("black", ".pyi"),
    "scss": ("prettier", ".scss"), "tsx": ("prettier", ".tsx"), "yaml": ("prettier", ".yaml"),
}
# What makes a program of a declaration.
FRAMES = {"elm": "module M exposing (..)\n\n\n%s", "go": "package p\n\n%s",
          "java": "class A {\n%s}\n"}
CAUGHT = {"meaning-changed", "output-unparsable"}
REAL_FILES = 20
REAL_PROGRAMS = 80
LARGEST_PROGRAM = 1200
ROUND = 200


def preset_of(language):
    return tomllib.loads((ROOT / f"presets/{LANGUAGES[language][0]}.toml").read_text())


def formatted(language, files, folder):
    """What the preset's formatter makes of those files that it takes."""
    target, extension = LANGUAGES[language]
    exe = shutil.which(target, path=ROOT / "node_modules/.bin") or shutil.which(target)
    words = {"{exe}": [exe or release(*NEWEST[target])], "{args}": []}
    command = [one for word in preset_of(language)["batch"] for one in words.get(word, [word])]
    folder.mkdir()
    # Every formatter removes these spaces, so a file that is unchanged was refused.
    sources = {folder / f"f{index}{extension}": file.read_bytes() + b"  \n\n"
               for index, file in enumerate(files)}
    for path, source in sources.items():
        path.write_bytes(source)
    subprocess.run([*command, *sources], cwd=folder, capture_output=True)
    return [path.read_text() for path, source in sources.items() if path.read_bytes() != source]


def declarations(language, text):
    """Guesses from blank lines and indentation. The referee refuses the wrong guesses."""
    indent = "  " if language == "java" else ""
    parts = re.split(rf"\n\n+(?={indent}[^\s}})])", text)
    return [FRAMES.get(language, "%s") % (part.rstrip() + "\n") for part in parts]


def programs_of(language, seed):
    """Small valid programs with their trees: the seeds, and pieces of real files."""
    def valid(texts):
        texts = [text for text in dict.fromkeys(texts) if len(text) <= LARGEST_PROGRAM]
        programs = [program for program in (Program(language, text) for text in texts)
                    if len(program.tokens) >= 10]
        trees = REFEREES[language]([program.text for program in programs])
        return {program.text: (program, tree) for program, tree in zip(programs, trees)
                if tree not in (INVALID, UNDECIDED)}

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        seeds = formatted(language, sorted((ROOT / "corpus" / language / "seeds").iterdir()),
                          folder / "seeds")
        most = LARGEST_PROGRAM if language == "json" else 8000
        sample = sample_of(language, REAL_FILES, folder / "sample", most // 8, most, seed)
        real = formatted(language, sorted(sample.iterdir()), folder / "real")
    programs = valid(seeds)
    programs |= valid(part for text in seeds if text not in programs
                      for part in declarations(language, text))
    parts = [part for text in real for part in declarations(language, text)]
    random.Random(seed).shuffle(parts)
    return [*programs.values(), *list(valid(parts[:3 * REAL_PROGRAMS]).values())[:REAL_PROGRAMS]]


def make_pairs(language, count, seed):
    """`count` real changes, at most half of them invalid, and the others that were met."""
    programs, rng = programs_of(language, seed), random.Random(seed)
    pairs, seen, kinds = [], set(), Counter()
    while kinds["valid"] + kinds["invalid"] < count:
        drawn = []
        for program, tree in rng.choices(programs, k=ROUND):
            if (mutant := program.mutate(rng)) and mutant[1] not in seen:
                seen.add(mutant[1])
                drawn.append((program.text, tree, *mutant))
        if not drawn:
            sys.exit(f"{language}: the programs allow only {len(pairs)} changes")
        trees = REFEREES[language]([output for *_, output in drawn])
        for (source, before, change, output), after in zip(drawn, trees):
            kind = "invalid" if after == INVALID else "same" if after == before else "valid"
            full = kind == "invalid" and kinds[kind] >= count // 2
            if after != UNDECIDED and not full and kinds["valid"] + kinds["invalid"] < count:
                kinds[kind] += 1
                pairs.append({"kind": kind, "change": change, "input": source, "output": output})
    if hasattr(REFEREES[language], "close"):
        REFEREES[language].close()
    return pairs


def cached_pairs(language, options):
    if not options.cache:
        return make_pairs(language, options.count, options.seed)
    path = options.cache / f"{language}-{options.count}-{options.seed}.json"
    if not path.exists():
        options.cache.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(make_pairs(language, options.count, options.seed)))
    return json.loads(path.read_text())


def stand_in(language, replies):
    """The preset, with its formatter replaced. Its flags stay, as they may name a dialect."""
    exe = replies.with_name("replay")
    subprocess.run(["cc", "-O1", "-o", exe, Path(__file__).with_name("replay.c")], check=True)
    flags = [word for word in preset_of(language)["command"][1:] if word.startswith("--")]
    keys = {"preset": LANGUAGES[language][0], "languages": [language], "driver": "worker",
            "command": [str(exe), str(replies), *flags],
            "worker": ["{exe}", str(replies), "--worker"],
            "version": ["echo", "1"], "pin_command": ["true"]}
    return "[target.replay]\n" + "".join(f"{key} = {json.dumps(keys[key])}\n" for key in keys)


def fnv(text):
    value = 0xcbf29ce484222325
    for byte in text.encode():
        value = (value ^ byte) * 0x100000001b3 % 2**64
    return f"{value:x}"


def judge(language, pairs, jobs):
    """fuzzd's verdict on each pair."""
    with tempfile.TemporaryDirectory() as name:
        inputs, replies, config = (Path(name) / one for one in ("in", "out", "fuzzd.toml"))
        inputs.mkdir()
        replies.mkdir()
        for index, pair in enumerate(pairs):
            # Blank lines that spell the index make each input unlike any other text.
            source = pair["input"] + "".join(" " * int(bit) + "\n" for bit in f"{index + 1:b}")
            (inputs / f"{index}{LANGUAGES[language][1]}").write_text(source)
            (replies / fnv(source)).write_text(pair["output"])
        config.write_text(stand_in(language, replies))
        files = fuzzctl_json("check", "--config", config, "--target", "replay", "-j", jobs,
                             inputs)["files"]
    verdicts = {int(Path(file["path"]).stem): file for file in files}
    return [verdicts[index] for index in range(len(pairs))]


def show(language, title, pair, verdict):
    notes = [verdict["skipped"], None if verdict["validated"] else "not validated",
             *(violation["oracle"] for violation in verdict["violations"])]
    print(f"{language}: {title}:", ", ".join(filter(None, [pair["kind"], pair["change"], *notes])))
    lines = difflib.unified_diff(pair["input"].split("\n"), pair["output"].split("\n"), n=0)
    for line in list(lines)[2:]:
        if not line.startswith("@@"):
            print("   ", line)


def measure(language, options):
    pairs = cached_pairs(language, options)
    kinds, wrong = Counter(pair["kind"] for pair in pairs), Counter()
    for pair, verdict in zip(pairs, judge(language, pairs, options.jobs)):
        caught = any(violation["oracle"] in CAUGHT for violation in verdict["violations"])
        if caught == (pair["kind"] == "same"):
            wrong[caught] += 1
            if not caught or options.show_flagged:
                show(language, "flagged" if caught else "missed", pair, verdict)
    return [language, kinds["valid"] + kinds["invalid"], kinds["valid"], wrong[False],
            kinds["same"], wrong[True]]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", action="append", choices=LANGUAGES, dest="languages")
    parser.add_argument("--count", type=int, default=2000, help="real changes for each language")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cache", type=Path, metavar="FOLDER", help="keeps the pairs for a rerun")
    parser.add_argument("--show-flagged", action="store_true",
                        help="also print the same programs that fuzzd calls changed")
    parser.add_argument("-j", "--jobs", type=int, default=1)
    options = parser.parse_args()
    rows = [measure(language, options) for language in options.languages or LANGUAGES]
    print_table(["Language", "Real changes", "Of them valid", "Missed", "Same program",
                 "Of them flagged"], rows)
    print(f"{children_cpu() + time.process_time():.0f} s of CPU")
    return any(row[3] for row in rows)


if __name__ == "__main__":
    sys.exit(main())
