"""A digest of a Python program's meaning, which is the same under every version of Python."""

import ast
import hashlib
import re
import warnings
from importlib.util import decode_source
from typing import Any

NO_STAR = (ast.Expr, ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Return, ast.Yield, ast.For,
           ast.AsyncFor, ast.comprehension, ast.withitem)
# `ctx` follows from a node's place, and `kind` is the prefix u. `str` is the source of a field of a
# t-string, which formatters lay out like any expression.
UNSEEN = ("ctx", "kind", "str", "type_comment", "type_ignores")
BLOCKS = ("body", "orelse", "finalbody")

LITERAL = re.compile(r"""([rRuU]?)('''|\"\"\"|'|")((?:[^\\'"]|\\.|(?!\2)['"])*)\2""", re.DOTALL)
# Escapes are matched only to step over them: a formatter sees the lines as they are written.
LINE_BREAK = re.compile(r"\\.|(\n)", re.DOTALL)
TAB_STYLE = re.compile(r"""indent-style\s*=\s*["']tab["']""")

warnings.simplefilter("ignore")


def keeps_tabs(target: list[str]) -> bool:
    """Whether the target indents with tabs, and so keeps those after a docstring's margin."""
    return any(TAB_STYLE.search(word) for word in target)


def without_padding(body: str, tabs: bool) -> str:
    """The source of a docstring, less its margin, its trailing blanks and those at its ends."""
    breaks = [found.start() for found in LINE_BREAK.finditer(body) if found[1]]
    lines = [body[start + 1:end] for start, end in zip([-1, *breaks], [*breaks, len(body)])]
    depths = [len(line[:len(line) - len(line.lstrip())].expandtabs()) for line in lines]
    margin = min((depth for depth, line in zip(depths[1:], lines[1:]) if line.strip()), default=0)
    kept = []
    for depth, line in zip([margin, *depths[1:]], lines):
        text = line.strip()
        if tabs and (after_margin := re.match(rf" {{{margin}}}(\t+)\S", line)):
            depth = margin + len(after_margin[1].expandtabs())
        if (len(text) - len(text.rstrip("\\"))) % 2:
            text += " "  # Without it, the backslash would escape what follows.
        kept.append(text and " " * (depth - margin) + text)
    return "\n".join(kept).rstrip("\n")


def docstring(node: ast.Constant, lines: list[bytes], tabs: bool) -> str:
    """The value that the string would have without its padding."""
    own = lines[node.lineno - 1:node.end_lineno]
    own[-1] = own[-1][:node.end_col_offset]
    own[0] = own[0][node.col_offset:]
    text: str = node.value
    source = b"\n".join(own).decode()
    if literal := LITERAL.fullmatch(source):
        prefix, quote, body = literal.groups()
        text = without_padding(body, tabs)
        if "\\" in text:
            text = ast.literal_eval(f"{prefix}{quote}<{text}>{quote}")[1:-1]
    elif "\\" not in source:
        text = without_padding(text, tabs)  # Of several strings, which a formatter may join first.
    return text.strip(" ")


def is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def joined(parts: list[Any]) -> list[Any]:
    """Versions differ in where they cut the text of an f-string, and in keeping empty pieces."""
    whole: list[Any] = []
    for part in parts:
        if is_text(part) and whole and is_text(whole[-1]):
            whole[-1].value += part.value
        elif not is_text(part) or part.value:
            whole.append(part)
    return whole


def deleted(targets: list[ast.expr]) -> list[ast.expr]:
    """`del (a, b)` is `del a, b`."""
    return [one for target in targets
            for one in (deleted(target.elts) if isinstance(target, ast.Tuple) else [target])]


class Fields(dict[type[ast.AST], list[str]]):
    def __missing__(self, kind: type[ast.AST]) -> list[str]:
        return self.setdefault(kind, sorted(set(kind._fields).difference(UNSEEN)))


FIELDS = Fields()


def refuse_misplaced(child: object, parent: ast.AST) -> None:
    """Python leaves these to its compiler, though no context could make them legal."""
    if isinstance(child, ast.Starred) and isinstance(parent, NO_STAR):
        raise SyntaxError("a starred expression stands alone")
    if isinstance(child, ast.JoinedStr) and isinstance(parent, ast.pattern):
        raise SyntaxError("a pattern holds an f-string")


def digest(source: bytes, tabs: bool) -> str:
    text = decode_source(source)
    lines = text.encode().split(b"\n")
    words: list[str] = []
    # Breadth first, as the list grows: each node says how many children it adds.
    nodes: list[Any] = [ast.parse(text)]
    for node in nodes:
        kind = type(node)
        if kind is ast.Name:
            words.append("=" + node.id)
            continue
        if kind is ast.Constant or kind is ast.MatchSingleton:
            value = node.value
            words.append(kind.__name__ + (hex(value) if type(value) is int else ascii(value)))
            continue
        if not isinstance(node, ast.AST):
            words.append(ascii(node))
            continue
        name = kind.__name__
        words.append(name)
        for field in FIELDS[kind]:
            value = getattr(node, field)
            if field == "values" and name in ("JoinedStr", "TemplateStr"):
                value = joined(value)
            elif kind is ast.Delete:
                value = deleted(value)
            if not value:
                continue  # As is a field that only a later version has.
            if type(value) is list:
                first = value[0]
                # black takes the string that opens any block for a docstring.
                if type(first) is ast.Expr and field in BLOCKS and is_text(string := first.value):
                    assert isinstance(string, ast.Constant)
                    string.value = docstring(string, lines, tabs)
                if kind is ast.Assign or kind is ast.MatchMapping:
                    for child in value:
                        refuse_misplaced(child, node)
                words.append(f".{field} {len(value)}")
                nodes += value
                continue
            if type(value) is ast.Starred or type(value) is ast.JoinedStr:
                refuse_misplaced(value, node)
            elif field == "format_spec" and is_text(value):
                value = ast.JoinedStr([value])
            words.append("." + field)
            nodes.append(value)
    return hashlib.sha256("\n".join(words).encode()).hexdigest()


def answer(source: bytes, target: list[str]) -> tuple[str, bytes]:
    try:
        return "ok", digest(source, keeps_tabs(target)).encode()
    except (SyntaxError, ValueError, LookupError, RecursionError, MemoryError) as error:
        return "error", f"{type(error).__name__}: {error}".encode(errors="replace")
