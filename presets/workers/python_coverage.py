"""This process's own coverage, in the form of docs/formatters.md.

A block is a line within a function, or an `if` whose body is skipped. Tracing makes Python several
times slower, so it is on only for `watch`.
"""

import ast
import inspect
import os
import sys
import tokenize
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES
from types import CodeType, FrameType
from typing import Any

# From one line to the next. A call comes from ENTRY, and a return goes to EXIT.
Arc = tuple[int, int]
ENTRY, EXIT = 0, -1


def code_within(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from code_within(constant)


def is_named_function(code: CodeType) -> bool:
    return bool(code.co_flags & inspect.CO_OPTIMIZED) and not code.co_name.startswith("<")


class Module:
    """The blocks of one file."""

    def __init__(self, path: str) -> None:
        with tokenize.open(path) as file:
            self.text = file.read()
        rows = self.text.split("\n")
        tree = ast.parse(self.text)
        branches = {node.test.lineno: node for node in ast.walk(tree) if isinstance(node, ast.If)}
        self.functions: list[dict[str, Any]] = []
        self.of_line: dict[int, int] = {}
        self.of_entry: dict[int, int] = {}
        # By each line of its condition: the lines up to the end of its body, and its block.
        self.of_skip: dict[int, tuple[range, int]] = {}
        count = 0
        for code in filter(is_named_function, code_within(compile(tree, path, "exec"))):
            lines = sorted({line for *_, line in code.co_lines() if line} - {code.co_firstlineno})
            blocks: list[list[int]] = []
            for line in [code.co_firstlineno, *lines]:
                row = rows[line - 1]
                (self.of_line if blocks else self.of_entry)[line] = count + len(blocks)
                blocks.append([line, len(row) - len(row.lstrip()) + 1])
                if branch := branches.get(line):
                    whole = range(branch.lineno, (branch.body[-1].end_lineno or line) + 1)
                    for own in range(branch.lineno, (branch.test.end_lineno or line) + 1):
                        self.of_skip[own] = whole, count + len(blocks)
                    blocks.append([line, branch.test.col_offset + 1])
            count += len(blocks)
            self.functions.append(
                {"name": code.co_name, "last_line": blocks[-1][0], "blocks": blocks})

    def blocks_on(self, arcs: set[Arc]) -> Iterator[int]:
        for before, line in arcs:
            block = (self.of_entry if before == ENTRY else self.of_line).get(line)
            if block is not None:
                yield block
            if (skip := self.of_skip.get(before)) and line not in skip[0]:
                yield skip[1]


module_at = cache(Module)


class Counter:
    def __init__(self) -> None:
        self.names: dict[str, str] = {}
        self.arcs: dict[str, set[Arc] | None] = {}  # By the name that code has for its file.

    def choose(self, files: list[str]) -> None:
        compiled = {file.removesuffix(".py") + suffix
                    for file in files if file.endswith(".py") for suffix in EXTENSION_SUFFIXES}
        if not compiled.isdisjoint(files):
            raise ValueError("it is compiled; install it from source")
        self.names = {os.path.realpath(file): file for file in files}

    @contextmanager
    def watching(self) -> Iterator[None]:
        sys.settrace(self.on_call)
        try:
            yield
        finally:
            sys.settrace(None)

    def on_call(self, frame: FrameType, _event: str, _arg: Any) -> Callable[..., Any] | None:
        code = frame.f_code
        if code.co_filename not in self.arcs:
            counts = os.path.realpath(code.co_filename) in self.names
            self.arcs[code.co_filename] = set() if counts else None
        arcs = self.arcs[code.co_filename]
        # The lines of a lambda or a comprehension are those of the function around it.
        if arcs is None or code.co_name[0] == "<":
            return None
        add, before = arcs.add, code.co_firstlineno
        add((ENTRY, before))

        def on_line(frame: FrameType, event: str, _arg: Any) -> Callable[..., Any]:
            nonlocal before
            add((before, before := EXIT if event == "return" else frame.f_lineno))
            return on_line

        return on_line

    def take(self) -> dict[str, list[int]]:
        ran = {}
        for name, arcs in self.arcs.items():
            if arcs:
                file = self.names[os.path.realpath(name)]
                ran[file] = list(set(module_at(file).blocks_on(arcs)))
                arcs.clear()
        return ran

    def describe(self, file: str) -> list[dict[str, Any]]:
        module = module_at(file)
        return [{"path": file, "text": module.text, "functions": module.functions}]
