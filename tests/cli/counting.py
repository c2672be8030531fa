"""A project whose formatter, tests/counted/tidy.cjs, tells its coverage through our framing."""

from support import ROOT

TIDY = (ROOT / "tests/counted/tidy.cjs").read_text()
COUNTED = """
[target.tidy]
languages = ["c"]
corpus = ["src"]
command = ["node", "tidy.cjs"]
worker = ["node", "worker.cjs", "{share}/presets/workers/protocol.cjs", "tidy.cjs"]
reads = ["any"]
"""
LOSE_AFTER_ELSE = 'if (before === "else") return " ";'


def install_tidy(project, fault=""):
    project.write("worker.cjs", (ROOT / "tests/counted/worker.cjs").read_text())
    project.write("tidy.cjs", TIDY.replace("// FAULT", fault))


def line_of(text, part):
    return text[:text.index(part)].count("\n") + 1
