"""Referees in other languages, each in one process.

A request is a line of programs in hex, separated by spaces. Each gets a line in reply.
"""

import os
import subprocess
from pathlib import Path

from common import release

HERE = Path(__file__).parent
NODE_PARSERS = ["acorn@8.19.2", "acorn-jsx@5.3.2", "@typescript-eslint/typescript-estree@8.78.0"]


class Server:
    def __init__(self, command):
        self.command = command
        self.process = None

    def __call__(self, texts):
        if not texts:
            return []
        if not self.process:
            self.process = subprocess.Popen(self.command(), text=True, stdin=subprocess.PIPE,
                                            stdout=subprocess.PIPE)
        print(*(text.encode().hex() for text in texts), file=self.process.stdin, flush=True)
        replies = [self.process.stdout.readline().strip() for _ in texts]
        if not all(replies):
            raise RuntimeError(f"{self.process.args} ended")
        return replies

    def close(self):
        if self.process:
            self.process.communicate()
            self.process = None


def go():
    return ["go", "run", HERE / "tree.go"]


def java():
    return ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", HERE / "Trees.java"]


def node(language):
    folders = [str(release("npm", package, "node_modules")) for package in NODE_PARSERS]
    return ["env", f"NODE_PATH={os.pathsep.join(folders)}", "node", HERE / "estree.cjs", language]
