"""CSS, by tinycss2, which follows CSS Syntax Level 3."""

import re

from .calls import INVALID

BLOCKS = ("() block", "[] block", "{} block")
RULE_LISTS = [("at-keyword", name) for name in ("media", "supports", "container", "layer",
                                                "keyframes", "-webkit-keyframes")]


def tree(text):
    # Only a run that makes CSS pairs needs it.
    import tinycss2

    # What is left open at the end is a parse error, and swallows the added token.
    *tokens, last = tinycss2.parse_component_value_list(text + "\n$", skip_comments=True) or [None]
    try:
        return _items(tokens, top=True) if last == "$" else INVALID
    except ValueError:
        return INVALID


def _items(tokens, top=False):
    """Rules and declarations, which may stand side by side in a block."""
    items, head = [], []
    for token in tokens:
        custom = head and head[0].type == "ident" and head[0].value.startswith("--")
        if token.type == "{} block" and not (custom and not top):
            prelude = _prelude(head)
            items.append((prelude, _items(token.content, top and prelude[0] in RULE_LISTS)))
            head = []
        elif token == ";":
            if head or top:
                items.append(_statement(head, top))
            head = []
        elif head or token.type != "whitespace":
            head.append(token)
    return items + [_statement(head, top)] if head else items


def _prelude(tokens):
    if not tokens or (tokens[0].type != "at-keyword" and "/" in tokens):
        raise ValueError("not a selector")
    is_selector = tokens[0].type != "at-keyword"
    values = _values(tokens, is_selector)
    if is_selector and (",", ",") in zip([",", *values], [*values, ","]):
        raise ValueError("an empty selector")
    return values


def _statement(tokens, top):
    if tokens and tokens[0].type == "at-keyword":
        return _values(tokens)
    solid = [token for token in tokens if token.type != "whitespace"]
    if top or len(solid) < 2 or solid[0].type != "ident" or solid[1] != ":":
        raise ValueError("not a declaration")
    name, value = solid[0], _values(tokens[1:])
    if value[-2:-1] == ["!"] and solid[-1].type == "ident":
        value[-1] = solid[-1].lower_value
    return name.value if name.value.startswith("--") else name.lower_value, value


def _values(tokens, selector=False):
    values = []
    for token in tokens:
        if token.type != "whitespace":
            pseudo = selector and token.type == "ident" and values[-1:] == [":"]
            values.append(token.lower_value if pseudo else _value(token, selector))
        elif selector and values[-1:] != [" "]:
            values.append(" ")
    # In a selector, a space is a combinator unless it is beside another.
    around = [",", *values, ","]
    return [value for before, value, after in zip(around, values, around[2:])
            if value != " " or not any(one in (",", ">", "+", "~") for one in (before, after))]


def _value(token, selector):
    kind = token.type
    if kind == "error":
        raise ValueError(token.message)
    if kind == "literal":
        return token.value
    if kind in BLOCKS:
        return kind, _values(token.content, selector and kind == "() block")
    if kind == "function":
        arguments = _values(token.arguments, selector and not token.lower_name.startswith("nth-"))
        return token.lower_name, arguments
    if kind in ("number", "percentage", "dimension"):
        return kind, token.value, getattr(token, "lower_unit", "")
    if kind == "unicode-range":
        return kind, token.start, token.end
    colour = kind == "hash" and not selector and re.fullmatch("[0-9a-fA-F]+", token.value)
    return kind, token.value.lower() if colour or kind == "at-keyword" else token.value
