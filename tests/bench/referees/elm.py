"""Elm, by the tree that elm-format prints. The compiler prints none, and needs its packages."""

import json
import re

from common import ROOT
from mutants import words

from .calls import INVALID, UNDECIDED, run

ELM_FORMAT = ROOT / "node_modules/@avh4/elm-format-linux-x64/elm-format"


def tree(text):
    done = run([ELM_FORMAT, "--stdin", "--json", "--elm-version=0.19"], text)
    if done.returncode != 0:
        return UNDECIDED if done.stderr.startswith(b"elm-format: ") else INVALID
    # It has no JSON for some constructs, and prints those with their positions.
    if b'"TODO' in done.stdout:
        return UNDECIDED
    # Nor does it print what the module exposes, or all of an annotation.
    return json.loads(done.stdout, object_hook=_node), words("elm", _without_imports(text))


def _without_imports(text):
    return re.sub(r"(?m)^import .*(\n .*)*", "", text)


def _node(node):
    for key in ("sourceLocation", "display"):
        node.pop(key, None)
    if node.get("tag") == "FunctionApplication":
        inner = node["function"]
        if inner.get("tag") == "FunctionApplication":
            return {**inner, "arguments": inner["arguments"] + node["arguments"]}
    return node
