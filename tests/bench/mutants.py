"""Small changes to a program: one token, one character of a literal, or one pair of parentheses.

Pygments only says where the comments and strings are. A referee says what a change means.
"""

import functools
import re
from collections import namedtuple

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, String

Token = namedtuple("Token", "kind begin end text")
Edit = namedtuple("Edit", "begin end text")

CODE = re.compile(r"(?P<number>\.?\d(?:[eEpP][-+]\d|\w|\.(?!\.))*)|(?P<word>\w+)|"
                  r"(?P<bracket>[][(){}])|(?P<separator>[,;])|"
                  r"(?P<operator>\.\.[.=]?|::|[-=|]>|<[-|]|\?[.?]|:=|[=!]==|"
                  r"(?:&&|\|\||\*\*|<<|>>+|\+\+|--|[-+*/%&|^<>=!~])=?|\S)")
OPERATORS = "+ - * / % < > <= == != = && || & | ! . : , ;".split()
CHARACTERS = {"number": "0123456789._eExXfFlLun-", "string": "abnrtuxAF019 \\\"'`{}$%.,-"}
OPENERS = {")": "(", "]": "[", "}": "{"}


@functools.cache
def _lexer(language):
    return get_lexer_by_name({"tsx": "typescript", "pyi": "python"}.get(language, language))


def _regions(language, text):
    """The text as runs of code, comment and string."""
    # Lua skips such a line, and Pygments does not.
    first = re.match("#.*|", text)[0] if language == "lua" else ""
    runs = [["comment", first]]
    for _, kind, part in _lexer(language).get_tokens_unprocessed(text[len(first):]):
        if kind in Comment.Preproc or kind in Comment.PreprocFile:
            region = "code"
        elif kind in Comment or (kind in String.Doc and language == "rust"):
            region = "comment"
        else:
            quoted = language in ("json", "toml") and part.startswith('"')
            region = "string" if kind in String or quoted else "code"
        if runs[-1][0] == region:
            runs[-1][1] += part
        else:
            runs.append([region, part])
    return runs


def tokens_of(language, text):
    tokens, at = [], 0
    for region, part in _regions(language, text):
        if region == "string":
            tokens.append(Token("string", at, at + len(part), part))
        elif region == "code":
            tokens += [Token(found.lastgroup, at + found.start(), at + found.end(), found[0])
                       for found in CODE.finditer(part)]
        at += len(part)
    return tokens


def words(language, text):
    """The names, keywords and operators, for a referee whose tree leaves some out."""
    return [token.text for token in tokens_of(language, text) if token.kind in ("word", "operator")]


class Program:
    def __init__(self, language, text):
        self.text = text
        self.tokens = tokens_of(language, text)

    def mutate(self, rng):
        """The name of a change and the changed text, or None if the change does not fit."""
        change, = rng.choices(list(CHANGES), CHANGES.values())
        if not (edits := change(self, rng)):
            return None
        text = self.text
        for edit in sorted(edits, reverse=True):
            text = text[:edit.begin] + edit.text + text[edit.end:]
        return (change.__name__.replace("_", "-"), text) if text != self.text else None

    def pick(self, rng, *kinds):
        """Draws the kind first, or most changes would be to names, which are easy to see."""
        kind = rng.choice(kinds or ("word", "number", "string", "bracket", "separator", "operator"))
        fitting = [token for token in self.tokens if token.kind == kind]
        return rng.choice(fitting) if fitting else None


def change_token(program, rng):
    if token := program.pick(rng):
        others = [other.text for other in program.tokens if other.kind == token.kind]
        if token.kind in ("operator", "separator") and rng.random() < 0.5:
            others = OPERATORS
        return [Edit(token.begin, token.end, rng.choice(others))]


def drop_token(program, rng):
    if token := program.pick(rng):
        return [Edit(token.begin, token.end, "")]


def swap_tokens(program, rng):
    """With the next, or with the one after it, as in `a - b`."""
    if first := program.pick(rng):
        at = program.tokens.index(first) + rng.choice((1, 2))
        for second in program.tokens[at:at + 1]:
            return [Edit(first.begin, first.end, second.text),
                    Edit(second.begin, second.end, first.text)]


def change_character(program, rng):
    if token := program.pick(rng, "string", "number"):
        at = rng.randrange(token.begin, token.end)
        others = program.text[at].swapcase() if rng.random() < 0.3 else CHARACTERS[token.kind]
        return [Edit(at, at + 1, rng.choice(others))]


def drop_character(program, rng):
    if token := program.pick(rng, "string", "number"):
        places = range(token.begin, token.end)
        # Those that a loose comparison is most likely to overlook.
        slight = [at for at in places if program.text[at] in " \t\n\\.0_"]
        at = rng.choice(slight if slight and rng.random() < 0.5 else places)
        return [Edit(at, at + 1, "")]


def swap_characters(program, rng):
    if (token := program.pick(rng, "string", "number")) and len(token.text) > 1:
        at = rng.randrange(token.begin, token.end - 1)
        return [Edit(at, at + 2, program.text[at:at + 2][::-1])]


def _parentheses(program, rng):
    opened, pairs = [], []
    for token in program.tokens:
        if token.text == "(":
            opened.append(token)
        elif token.text == ")" and opened:
            pairs.append((opened.pop(), token))
    return rng.choice(pairs) if pairs else ()


def drop_parentheses(program, rng):
    gap = rng.choice(("", " "))
    return [Edit(token.begin, token.end, gap if token.text == "(" else "")
            for token in _parentheses(program, rng)]


def change_parentheses(program, rng):
    return [Edit(token.begin, token.end, other)
            for token, other in zip(_parentheses(program, rng), rng.choice(("[]", "{}")))]


def add_parentheses(program, rng):
    """Around a few tokens whose brackets are balanced."""
    if not (first := program.pick(rng, "word", "word", "number", "string", "bracket", "operator")):
        return None
    at, opened, ends = program.tokens.index(first), [], []
    for token in program.tokens[at:at + 12]:
        if token.text in OPENERS.values():
            opened.append(token.text)
        elif token.text in OPENERS and (not opened or opened.pop() != OPENERS[token.text]):
            break
        if not opened and token.kind not in ("operator", "separator"):
            ends.append(token.end)
    if ends:
        end = rng.choice(ends[:4])
        return [Edit(first.begin, first.begin, "("), Edit(end, end, ")")]


CHANGES = {
    change_token: 4, drop_token: 4, swap_tokens: 3,
    change_character: 2, drop_character: 2, swap_characters: 1,
    drop_parentheses: 3, change_parentheses: 1, add_parentheses: 2,
}
