"""Rust, by the tree that rustc prints before it expands macros."""

import functools
import os
import re

from .calls import INVALID, run

POSITION = r"(?:<anon>:\d+:\d+: \d+:\d+|no-location) \(#\d+\)"
NOISE = re.compile(rf"(?m)^(?:id: \w+\(\d+\)|tokens: None|attrs: \[\]|has_where_token: \w+|"
                   rf"LazyAttrTokenStream.*|\w*span: {POSITION}),\n|{POSITION}")
SPACING = ("Alone", "Joint", "JointHidden")


@functools.cache
def _rustc():
    """Not rustup's proxy, which costs as much again."""
    return run(["rustc", "--print=sysroot"]).stdout.decode().strip() + "/bin/rustc"


def tree(text):
    done = run([_rustc(), "--edition=2021", "-Zunpretty=ast-tree", "-"], text,
               env={**os.environ, "RUSTC_BOOTSTRAP": "1"})
    if done.returncode != 0:
        return INVALID
    lines = "\n".join(line.lstrip() for line in done.stdout.decode().split("\n"))
    stack = [[]]
    for line in NOISE.sub("", lines).split("\n"):
        if line.endswith(("(", "[", "{")):
            stack.append([line])
        elif line.startswith((")", "]", "}")):
            if node := _node(stack.pop()):
                stack[-1].append(node)
        elif line.rstrip(",") not in SPACING:
            stack[-1].append(line)
    return stack[0]


def _kind(node):
    return node[1][0] if isinstance(node, list) and len(node) == 2 else None


def _node(node):
    head, *children = node
    if head in ("tokens: Some(", "DelimSpacing {") or node == ["Stmt {", "kind: Empty,"]:
        return None
    if _kind(node) == "kind: Paren(":
        return [head, *children[0][1][1:]]
    if head in ("Lit {", "lit: Lit {"):
        return [head, *_literal(*children)]
    if head == "items: [" and all(child[0] == "(" for child in children):  # use a::{b, c}
        return [head, *sorted(children, key=repr)]
    return node


def _literal(kind, symbol, suffix):
    if kind in ("kind: Integer,", "kind: Float,"):
        digits = symbol.split('"')[1].replace("_", "")
        try:
            symbol = float(digits) if "Float" in kind else int(digits, 10 * digits.isdigit())
        except ValueError:
            pass
    elif "Raw" not in str(kind):
        symbol = re.sub(r"\\\\(x\w\w|u\{\w+\}|\\n(?: |\\n)*|\\\\)", _escape, symbol)
    return kind, symbol, suffix


def _escape(found):
    """As Debug prints it, with its backslashes doubled."""
    return "" if found[1].startswith("\\n") else found[0].lower()
