"""Markdown, by cmark-gfm. Code in fences goes to the referee of its language."""

import html
import re

from .calls import INVALID, UNDECIDED, run

COMMAND = ["cmark-gfm", "--to", "xml", "-e", "table", "-e", "strikethrough", "-e", "tasklist",
           "-e", "footnotes"]
# Its XML is not well-formed: a footnote's tag is `<<unknown>>`.
TAG = re.compile(r'<(/?)<?(\w+)>?((?: [\w:]+="[^"]*")*)( /)?>([^<]*)')
FENCES = {"js": "javascript", "javascript": "javascript", "jsx": "javascript", "mjs": "javascript",
          "cjs": "javascript", "ts": "typescript", "typescript": "typescript", "css": "css",
          "json": "json", "md": "markdown", "markdown": "markdown", "yaml": "yaml", "yml": "yaml"}


def tree(text, referees):
    lines, head = text.split("\n"), None
    if lines[0] in ("---", "+++") and lines[0] in lines[1:]:
        end = lines.index(lines[0], 1)
        data = "".join(line + "\n" for line in lines[1:end])
        head = lines[0], _code("yaml" if lines[0] == "---" else "", data, referees)
        text = "\n".join(lines[end + 1:])
    root = _parse(text)
    # The benchmark adds blank lines to each input, which a block that is left open would take in.
    if root != _parse(text + "\n \n"):
        return UNDECIDED
    return head, _value(root, referees)


def _parse(text):
    """Each node is its name, its attributes, and its text or children."""
    opened = [("", {}, [])]
    for closes, name, attributes, empty, after in TAG.findall(run(COMMAND, text).stdout.decode()):
        if closes:
            opened.pop()
            continue
        values = {key: html.unescape(value)
                  for key, value in re.findall(r'([\w:]+)="([^"]*)"', attributes)}
        node = name, values, html.unescape(after) if values.pop("xml:space", None) else []
        opened[-1][2].append(node)
        if not empty:
            opened.append(node)
    return opened[0]


def _value(node, referees):
    name, attributes, content = node
    attributes.pop("delim", None)
    if name == "code_block":
        attributes["info"] = attributes.get("info", "").split()
        return name, attributes, _code("".join(attributes["info"][:1]), content, referees)
    if name == "html_block":
        return name, (content if "<pre" in content else re.sub(r" +\n", "\n", content)).strip()
    if isinstance(content, str):
        return name, attributes, content
    # Only paragraphs show whether a list is tight.
    if name == "list" and not any(block[0] == "paragraph" for item in content for block in item[2]):
        del attributes["tight"]
    parts = []
    for child in content:
        if child[0] in ("text", "softbreak"):
            before = parts.pop() if parts and isinstance(parts[-1], str) else ""
            text = child[2] if child[0] == "text" else " "
            parts.append(re.sub(r"[ \t\n]+", " ", before + text))
        else:
            parts.append(_value(child, referees))
    return name, attributes, [part for part in parts if part]


def _code(name, code, referees):
    value, = referees[FENCES[name]]([code]) if name in FENCES else [INVALID]
    return code if value in (INVALID, UNDECIDED) else [value]
