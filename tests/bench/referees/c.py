"""C and C++, by libclang: whether a program compiles, its tokens and the shape of its tree."""

import functools
import re

from .calls import INVALID

SINGLE_FILE = 0x400  # Leaves #include lines unread.
# libclang 14 crashes on the tree that it keeps of a wrong expression, as in `enum { A = &1, B };`.
# Only a program with an error has such a tree, and the error is reported without it.
FLAGS = ["-w", "-fno-spell-checking", "-Xclang", "-fno-recovery-ast"]


@functools.cache
def _index():
    # Only a run that makes C or C++ pairs needs it.
    from clang import cindex

    return cindex.Index.create()


def tree(text, name, standard):
    unit = _index().parse(name, [standard, *FLAGS], [(name, text)], SINGLE_FILE)
    if any(problem.severity >= problem.Error for problem in unit.diagnostics):
        return INVALID
    return list(_tokens(unit, name, text)), _shape(unit.cursor)


def _tokens(unit, name, text):
    """The tree decides on parentheses and separators, except in directives, which it lacks."""
    directives = [found.span() for found in re.finditer(r"(?m)^ *#(.*\\\n)*.*", text)]
    for token in unit.get_tokens(extent=unit.get_extent(name, (0, len(text)))):
        spelling = token.spelling
        if spelling in ("(", ")", ",", ";"):
            at = token.location.offset
            if any(begin <= at < end for begin, end in directives):
                # A macro's parameters touch its name.
                yield spelling, bool(re.search(r"# *define +\w+\Z", text[:at]))
        elif not spelling.startswith(("//", "/*")):
            yield spelling.lower() if re.fullmatch(r"\.?\d[^_]*", spelling) else spelling


def _shape(cursor):
    kind = cursor._kind_id  # `kind` raises for those that the bindings have no name for.
    children = [_shape(child) for child in cursor.get_children()]
    implicit, parentheses, first_expression = 100, 111, 100
    if kind in (implicit, parentheses) and len(children) == 1:
        return children[0]
    return kind, cursor.type.get_canonical().spelling if kind < first_expression else "", children
