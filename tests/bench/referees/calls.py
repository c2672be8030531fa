"""What the referees share."""

import subprocess

INVALID = "invalid"
UNDECIDED = "undecided"


def each(tree):
    return lambda texts: [tree(text) for text in texts]


def run(command, text="", **options):
    return subprocess.run(command, input=text.encode(), capture_output=True, timeout=60, **options)
