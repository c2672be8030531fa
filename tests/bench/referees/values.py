"""JSON and TOML, by the values that Python's libraries read."""

import json
import tomllib
from decimal import Decimal

from .calls import INVALID


def _refuse(constant):
    raise ValueError(constant)


def of_json(text):
    try:
        return [json.loads(text, object_pairs_hook=tuple, parse_constant=_refuse,
                           parse_int=_number, parse_float=_number)]
    except (ValueError, ArithmeticError):
        return INVALID


def _number(text):
    """In a set, so that 1 is not true."""
    return {Decimal(text)}


def of_toml(text):
    try:
        return json.dumps(tomllib.loads(text), sort_keys=True, default=lambda date: [repr(date)])
    except ValueError:
        return INVALID
