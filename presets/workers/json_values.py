"""Validates JSON with comments and trailing commas, and answers with a digest of its values."""

import hashlib
import json
import re
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context

from protocol import serve

STRING = r'("(?:[^"\\]|\\.)*")'
COMMENT = re.compile(STRING + r"|//[^\r\n]*|/\*.*?\*/", re.DOTALL)
# The first group is what stays. A comma that follows no value stays, and is then an error.
TRAILING_COMMA = re.compile(r'("(?:[^"\\]|\\.)*"|[\[{]\s*,)|,(?=\s*[\]}])', re.DOTALL)
TIMES_ONE = re.compile(r"(-?\d+)[eE][+-]?0+")
EXACT = Context(prec=MAX_PREC, Emax=MAX_EMAX, Emin=MIN_EMIN)


def integer(text: str) -> object:
    """Most readers give `1` another type than `1.0`."""
    return text.encode()


def fraction(text: str) -> object:
    """An exponent of zero counts as none, as formatters drop it on purpose."""
    if whole := TIMES_ONE.fullmatch(text):
        return integer(whole[1])
    return EXACT.create_decimal(text).normalize(EXACT)


def refuse(text: str) -> object:
    raise ValueError(f"{text} is not JSON")


def answer(source: bytes) -> tuple[str, bytes]:
    try:
        text = source.decode("utf-8-sig")
        for extension in (COMMENT, TRAILING_COMMA):
            text = extension.sub(lambda found: found[1] or " ", text)
        # As tuples of pairs, objects keep their order and their repeated keys.
        meaning = ascii(json.loads(text, object_pairs_hook=tuple, parse_int=integer,
                                   parse_float=fraction, parse_constant=refuse))
    except (ValueError, ArithmeticError, RecursionError) as error:
        return "error", f"{type(error).__name__}: {error}".encode(errors="replace")
    return "ok", hashlib.sha256(meaning.encode()).hexdigest().encode()


serve(answer)
