#!/usr/bin/env python3
"""How legal, how large and how varied each language's random modules are."""

import argparse
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from common import ROOT, fuzzctl_json, print_table

CLANG_STANDARDS = {"c": "gnu23", "cpp": "gnu++23"}
FILES_PER_CLANG = 50
INCLUDE = re.compile(r'#\s*include\b[^<"\n]*[<"](\w+(?:/\w+)*(?:\.\w+)?)[>"]')
# No coroutine compiles with an empty <coroutine>.
SYNTAX_ERROR = re.compile(
    r"^([^:\n]+):\d+:\d+: error: (?!std::coroutine_traits).*(?<!Semantic Issue\])$", re.MULTILINE)


def clang_errors(files, standard):
    """The driver would start a process for each file. Its front end takes them all in one."""
    done = subprocess.run(
        ["clang-19", "-cc1", "-fsyntax-only", f"-std={standard}", "-fms-extensions",
         "-fcxx-exceptions", "-ferror-limit", "0", "-fdiagnostics-show-category", "name",
         "-fno-caret-diagnostics", "-w", "-Iheaders",
         *(path.name for path in files)],
        cwd=files[0].parent, capture_output=True, text=True, errors="replace")
    # After a crash or a fatal error, the rest has not been checked.
    if done.returncode not in (0, 1) or "fatal error: " in done.stderr:
        if len(files) == 1:
            return {files[0].name: f"clang gave up: {done.stderr}"}
        half = len(files) // 2
        return clang_errors(files[:half], standard) | clang_errors(files[half:], standard)
    if done.stderr.startswith("error: "):
        sys.exit(f"clang-19: {done.stderr}")
    return {error[1]: error[0] for error in reversed(list(SYNTAX_ERROR.finditer(done.stderr)))}


def ask_clang(files, standard):
    """C and C++ cannot be parsed alone, so all is compiled and the semantic errors are let pass."""
    for name in {name for path in files for name in INCLUDE.findall(path.read_text())}:
        header = files[0].parent / "headers" / name
        header.parent.mkdir(parents=True, exist_ok=True)
        header.touch()
    errors = {}
    for first in range(0, len(files), FILES_PER_CLANG):
        errors |= clang_errors(files[first:first + FILES_PER_CLANG], standard)
    return errors


def ask_worker(files, command):
    errors = {}
    with subprocess.Popen(command, cwd=files[0].parent, stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as worker:
        def reply():
            header = worker.stdout.readline() or sys.exit(f"{' '.join(command)} has ended")
            word, size = header.split()
            return word, worker.stdout.read(int(size))

        reply()
        for path in files:
            source = path.read_bytes()
            worker.stdin.write(b"format %d\n%s" % (len(source), source))
            worker.stdin.flush()
            word, body = reply()
            if word != b"ok":
                errors[path.name] = body.decode(errors="replace")
    return errors


def ask_command(files, command):
    errors = {}
    for path in files:
        done = subprocess.run([word.replace("{path}", path.name) for word in command],
                              cwd=path.parent, input=path.read_bytes(), capture_output=True)
        if done.returncode != 0:
            errors[path.name] = done.stderr.decode(errors="replace")
    return errors


def syntax_errors(language, files):
    """Returns the parser's complaint about each illegal module, by the name of its file."""
    if language in CLANG_STANDARDS:
        return ask_clang(files, CLANG_STANDARDS[language])
    profile = tomllib.loads((ROOT / "corpus" / language / "profile.toml").read_text())
    if "validate" not in profile:
        return syntax_errors(profile["extends"], files)
    parser = profile["validate"]
    key, ask = ("worker", ask_worker) if "worker" in parser else ("command", ask_command)
    command = [word.replace("{share}", str(ROOT)) for word in parser[key]]
    from_npm = ROOT / "node_modules/.bin" / command[0]
    return ask(files, [str(from_npm), *command[1:]] if from_npm.exists() else command)


def measure(language, folder, options):
    made = fuzzctl_json("generate", "--language", language, "--seed", options.seed,
                        "--count", options.count, "--out", folder)
    files = sorted(folder.iterdir())
    errors = syntax_errors(language, files)
    if options.errors:
        for name, error in sorted(errors.items()):
            print(f"{name}: {' '.join(error.split())[:200]}", file=sys.stderr)
    used = made["kinds"] - len(made["unused_kinds"])
    return [language, f"{1 - len(errors) / len(files):.1%}", made["median_tokens"],
            f"{used / made['kinds']:.1%} ({used} of {made['kinds']})"]


def main():
    bundled = sorted(path.parent.name for path in ROOT.glob("corpus/*/profile.toml"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", default=bundled)
    parser.add_argument("--count", type=int, default=1000, help="modules for each language")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--errors", action="store_true", help="print why modules are illegal")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        rows = [measure(language, Path(scratch, language), options)
                for language in options.languages]
    print_table(["Language", "Legal", "Median tokens", "Named node kinds used"], rows)


if __name__ == "__main__":
    main()
