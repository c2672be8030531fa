"""Bash, Lua and Python. None of them runs the program."""

import ast
import re
import warnings

from mutants import words

from .calls import INVALID, run


def bash(text):
    done = run(["bash", "--pretty-print", "-O", "extglob", "/dev/stdin"], text)
    if done.returncode != 0 or b"syntax error" in done.stderr:
        return INVALID
    return done.stdout.strip()


def lua(text):
    done = run(["luac5.4", "-l", "-l", "-p", "-"], text)
    if done.returncode != 0:
        return INVALID
    code = re.sub(rb"(?m)0x[0-9a-f]{8,}|<stdin:\d+,\d+>|^\t\d+\t\[\d+\]", b"", done.stdout)
    # The compiler folds constants, so the code alone takes 1 + 2 for 2 + 1.
    return code, words("lua", text)


def python(text):
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(text)
    except (SyntaxError, ValueError):
        return INVALID
    for node in ast.walk(module):
        if isinstance(node, ast.Constant):
            node.kind = None
        elif isinstance(node, ast.Delete):
            node.targets = list(_deleted(node.targets))
        elif isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            if (text := ast.get_docstring(node, clean=False)) is not None:
                node.body[0].value.value = [line.strip() for line in text.strip().split("\n")]
    return ast.dump(module)


def _deleted(targets):
    for target in targets:
        yield from _deleted(target.elts) if isinstance(target, ast.Tuple) else [target]
