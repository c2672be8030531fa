"""YAML, by the events of libfyaml's parser. Needs Debian's libfyaml-utils."""

import re

from .calls import INVALID, run

SCALAR = re.compile(r"""=VAL( &\S+)?( <\S*>)? ([:'"|>])(.*)""", re.DOTALL)
NULLS = {"", "~", "null", "Null", "NULL"}
# What YAML 1.1 or 1.2 may take for other than a string, if it is plain.
TYPED = re.compile(r"(?i)y|n|yes|no|on|off|true|false|<<|=|[-+]?\.(inf|nan)|"
                   r"[-+]?(0[box][\da-f_]+|[\d.][\d_.:]*(e[-+]?\d+)?)|\d{4}-\d\d?-\d\d?([t ].*)?")


def _event(line):
    if not (scalar := SCALAR.fullmatch(line)):
        return re.sub(r"^([-+]\w+) (---|\.\.\.|\{\}|\[\])", r"\1", line)
    anchor, tag, style, text = scalar.groups()
    is_bare = style == ":" and not tag
    if is_bare and text in NULLS:
        return anchor, None
    return anchor, tag, text, bool(is_bare and TYPED.fullmatch(text))


def events(text):
    done = run(["fy-tool", "--testsuite", "-"], text)
    if done.returncode != 0:
        return INVALID
    return [_event(line) for line in done.stdout.decode(errors="replace").split("\n")]
