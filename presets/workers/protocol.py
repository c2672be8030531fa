"""The worker's side of the protocol in docs/workers.md."""

import os
import sys
from collections.abc import Callable


def serve(answer: Callable[[bytes], tuple[str, bytes]], arguments: list[str] | None = None) -> None:
    """Answers requests until standard input ends. `answer` may rebind sys.stdin and sys.stdout.

    `arguments` is kept equal to those that were last sent.
    """
    requests, replies = sys.stdin.buffer, sys.stdout.buffer

    def send(word: str, body: bytes) -> None:
        replies.write(f"{word} {len(body)}\n".encode() + body)
        replies.flush()

    send("ready", b"")
    while header := requests.readline():
        word, length = header.split()
        body = requests.read(int(length))
        if word == b"format":
            send(*answer(body))
        elif arguments is None:
            send("error", b"it takes no arguments")
        else:
            arguments[:] = map(os.fsdecode, body.split(b"\0")[:-1])
            send("ok", b"")
