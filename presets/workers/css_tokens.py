"""Validates CSS, and answers with a digest of its meaning.

Browsers recover from every error, so their parsers reject nothing. This checks the tokens, rules
and declarations of CSS Syntax, and what all selectors, conditions and values have in common.
"""

import hashlib
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from protocol import serve

ESCAPE = r"\\(?:[0-9a-f]{1,6}\s?|[^\n])"
LETTER = rf"(?:[\w-]|[^\0-\x7f]|{ESCAPE})"
NAME = rf"(?:--|-?(?:[a-z_]|[^\0-\x7f]|{ESCAPE})){LETTER}*"
NUMBER = r"[+-]?(?:[0-9]*\.)?[0-9]+(?:e[+-]?[0-9]+)?"
TOKEN = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in {
    "comment": r"/\*.*?\*/",
    "space": r"\s+",
    "string": r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'""",
    "url": r"""url\(\s*(?:[^\s"'()\\]|\\.)*\s*\)""",
    "number": rf"{NUMBER}(?:%|{NAME})?",
    "open": rf"(?:{NAME})?\(|[\[{{]",
    "close": r"[)\]}]",
    "name": NAME,
    "at": f"@{NAME}",
    "hash": f"#{LETTER}+",
    "bad": r"""/\*|["'\\]""",
    "mark": ".",
}.items()), re.ASCII | re.DOTALL | re.IGNORECASE)
CLOSERS = {"(": ")", "[": "]", "{": "}"}
COMBINATORS = {",", ">", "+", "~"}
GROUPS = {"@media", "@supports", "@container", "@layer", "@keyframes"}
LOGIC = {"and", "or", "not"}


class Token(NamedTuple):
    kind: str
    text: str
    inside: list["Token"]


def nest(found: Iterator[re.Match[str]], closer: str = "") -> list[Token]:
    tokens: list[Token] = []
    for match in found:
        kind, text = match.lastgroup or "", match[0]
        if text == closer:
            return tokens
        if kind in ("bad", "close"):
            raise ValueError(f"unexpected {text}")
        if kind != "comment":
            inside = nest(found, CLOSERS[text[-1]]) if kind == "open" else []
            tokens.append(Token(kind, text, inside))
    if closer:
        raise ValueError(f"missing {closer}")
    return tokens


def solid(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.kind != "space"]


def value(token: Token) -> object:
    kind, text, inside = token
    if text.lower() == "selector(":
        return text.lower(), selector(inside)
    if kind == "open":
        return text.lower(), [value(inner) for inner in solid(inside) if inner.text != ";"]
    if kind == "string":
        return "'" + re.sub(r"""\\(["'])|\\\n|(\\.)""", r"\1\2", text[1:-1])
    if kind == "url":
        return "url", text[len("url("):-1].strip()
    if number := re.match(NUMBER, text, re.IGNORECASE):
        return Decimal(number[0]).normalize(), text[number.end():].lower()
    return text if text.startswith("--") else text.lower()


def selector(tokens: list[Token]) -> list[object]:
    """Here a space can be a combinator, and the case of classes and ids counts."""
    parts: list[object] = []
    last, spaced = ",", False
    for token in tokens:
        kind, text, inside = token
        if kind == "space":
            spaced = True
            continue
        if text in (";", "{", "!") or kind == "at":
            raise ValueError(f"unexpected {text} in a selector")
        if spaced and last not in COMBINATORS and text not in COMBINATORS:
            parts.append(" ")
        if text == "[":
            parts.append([t.text.strip("\"'") for t in solid(inside)])
        elif kind == "open" and text.lower().startswith("nth-"):
            parts.append((text + "".join(t.text for t in solid(inside))).lower())
        elif kind == "open":
            parts.append((text.lower(), selector(inside)))
        else:
            parts.append(text if kind == "hash" or last == "." else value(token))
        last, spaced = text, False
    if parts and last in COMBINATORS:
        raise ValueError(f"a selector ends with {last}")
    return parts


def check_selector_list(words: list[Token], nested: bool) -> None:
    if not words:
        raise ValueError("a rule has no selector")
    for before, word in zip([",", *(word.text for word in words)], words):
        is_relative = before == "," and word.text in COMBINATORS
        if word.kind in ("string", "url") or (is_relative and (word.text == "," or not nested)):
            raise ValueError(f"unexpected {word.text} in a selector")


def check_calls(words: list[Token]) -> None:
    """A function's name touches its parenthesis, and a keyword does not."""
    for before, word in zip([Token("mark", ",", []), *words], words):
        if word.text == "(" and before.kind == "name" and before.text.lower() not in LOGIC:
            raise ValueError(f"a space parts {before.text} from its arguments")
        if word.kind == "open" and word.text[:-1].lower() in LOGIC:
            raise ValueError(f"expected a space in {word.text}")
        if word.text not in ("{", "selector("):
            check_calls(solid(word.inside))


def check_value(name: str, words: list[Token]) -> None:
    if [word.text.lower() for word in words[-2:]] == ["!", "important"]:
        words = words[:-2]
    if not words:
        raise ValueError(f"{name} has no value")
    for kind, text, _ in words:
        odd = kind == "at" or text == "(" or (kind == "mark" and text not in ",/")
        if odd and name.lower() != "unicode-range":
            raise ValueError(f"unexpected {text} in {name}")
    check_calls(words)


def scope(words: list[Token]) -> list[object]:
    if [word.text.lower() for word in words] not in ([], ["("], ["to", "("], ["(", "to", "("]):
        raise ValueError("expected (start) to (end) after @scope")
    return [selector(word.inside) if word.text == "(" else "to" for word in words]


def prelude(words: list[Token]) -> list[object]:
    if words[0].text.lower() == "@scope":
        return ["@scope", *scope(words[1:])]
    if words[0].text.lower() in ("@media", "@supports"):
        check_calls(words)
    for word, following in zip(words, words[1:]):
        address = following.kind in ("string", "url") or following.text.lower() == "url("
        if word.text.lower() == "@import" and not address:
            raise ValueError("expected an address after @import")
        if following.text == "selector(" and any(
                first.text in COMBINATORS for first in solid(following.inside)[:1]):
            raise ValueError("selector() starts with a combinator")
        operand = following.text.endswith("(") or following.text.lower() == "not"
        if word.text.lower() in ("and", "or") and not operand:
            raise ValueError(f"expected ( after {word.text}")
    return [value(word) for word in words]


def statement(tokens: list[Token], nested: bool) -> object:
    words = solid(tokens)
    holds_rules = not nested and words[0].text.lower() in GROUPS
    block = rules(words[-1].inside, not holds_rules) if words[-1].text == "{" else None
    if words[0].kind == "at":
        return prelude([word for word in words if word.text != "{"]), block
    if block is not None:
        check_selector_list(words[:-1], nested)
        return selector(tokens[:-1]), block
    if not nested or words[0].kind != "name" or [word.text for word in words[1:2]] != [":"]:
        raise ValueError(f"expected a rule or a declaration at {words[0].text}")
    check_value(words[0].text, words[2:])
    return [value(word) for word in words]


def rules(tokens: list[Token], nested: bool) -> list[object]:
    found: list[object] = []
    held: list[Token] = []
    for token in [*tokens, Token("mark", ";", [])]:
        if token.text != ";" and (held or token.kind != "space"):
            held.append(token)
        if not held or token.text not in (";", "{"):
            continue
        # A custom property may hold anything, or nothing.
        if nested and held[0].text.startswith("--") and ":" in (t.text for t in solid(held)[1:2]):
            found.append([value(word) for word in solid(held)])
        else:
            found.append(statement(held, nested))
        held = []
    return found


def answer(source: bytes) -> tuple[str, bytes]:
    try:
        text = source.decode("utf-8-sig").replace("\r\n", "\n")
        meaning = ascii(rules(nest(TOKEN.finditer(text)), False))
    except (ValueError, ArithmeticError, RecursionError) as error:
        return "error", f"{type(error).__name__}: {error}".encode(errors="replace")
    return "ok", hashlib.sha256(meaning.encode()).hexdigest().encode()


serve(answer)
