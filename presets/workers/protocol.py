"""The worker's side of the protocol in docs/workers.md."""

import sys
from collections.abc import Callable


def serve(answer: Callable[[bytes], tuple[str, bytes]]) -> None:
    """Answers requests until standard input ends. `answer` may rebind sys.stdin and sys.stdout."""
    requests, replies = sys.stdin.buffer, sys.stdout.buffer

    def send(word: str, body: bytes) -> None:
        replies.write(f"{word} {len(body)}\n".encode() + body)
        replies.flush()

    send("ready", b"")
    while header := requests.readline():
        send(*answer(requests.read(int(header.split()[1]))))
