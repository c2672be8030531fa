"""D, by gdc's parser, and the interface file that it prints from its tree."""

import re
import tempfile
from pathlib import Path

from mutants import words

from .calls import INVALID, UNDECIDED, run


def trees(texts):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # A syntax error in one file stops the compiler once it has parsed them all.
        refused = set()
        while len(texts) not in refused:
            if not (failed := _compile(folder, {index: text for index, text
                                                in enumerate([*texts, "}\n"])
                                                if index not in refused})):
                raise RuntimeError("gdc does not work")
            refused |= failed
        # It prints a template in full, and does not analyse it.
        left = {index: "template T() {\n%s\n}" % _without_module(text)
                for index, text in enumerate(texts) if index not in refused}
        while left and (failed := _compile(folder, left, "-H", "-Hd", folder)):
            left = {index: text for index, text in left.items() if index not in failed}
        return [INVALID if index in refused else _tree(folder / f"m{index}.di", text)
                for index, text in enumerate(texts)]


def _without_module(text):
    return re.sub(r"(?m)^#!.*|^.*\bmodule\b[^;]*;", "", text)


def _compile(folder, texts, *args):
    """The indexes of the texts that it refuses."""
    for index, text in texts.items():
        (folder / f"m{index}.d").write_text(text)
    # On a few invalid programs, the parser prints an error for ever.
    command = ["gdc", "-fsyntax-only", "-fdiagnostics-plain-output", "-fmax-errors=1000", *args]
    done = run([*command, *(f"m{index}.d" for index in texts)], cwd=folder)
    return {int(index) for index in re.findall(rb"(?m)^m(\d+)\.d:[\d:]+ error", done.stderr)}


def _tree(interface, text):
    if not interface.exists():
        return UNDECIDED
    # The interface leaves out unit tests and invariants.
    return interface.read_bytes().partition(b"\n")[2], words("d", text)
