"""fuzzd's side of the protocol in docs/formatters.md, for a worker that passes requests on."""

import os
import subprocess


class Worker:
    """Raises OSError if the command does not start, or when it has ended."""

    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        stderr=subprocess.DEVNULL)
        self.arguments: list[str] = []
        self.receive()

    def ask(self, source: bytes, arguments: list[str]) -> tuple[str, bytes]:
        if arguments != self.arguments:
            self.request(b"args", b"".join(os.fsencode(word) + b"\0" for word in arguments))
            self.arguments = list(arguments)
        return self.request(b"format", source)

    def request(self, word: bytes, body: bytes) -> tuple[str, bytes]:
        assert self.process.stdin
        self.process.stdin.write(b"%s %d\n%s" % (word, len(body), body))
        self.process.stdin.flush()
        return self.receive()

    def receive(self) -> tuple[str, bytes]:
        assert self.process.stdout
        header = self.process.stdout.readline().split()
        if len(header) != 2 or not header[1].isdigit():
            self.process.kill()
            self.process.wait()
            raise OSError("the worker gave no reply")
        return header[0].decode(), self.process.stdout.read(int(header[1]))
