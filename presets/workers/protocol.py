"""The worker's side of the protocols in docs/formatters.md."""

import json
import os
import sys
from collections.abc import Callable

Reply = tuple[str, bytes]


def words_in(body: bytes) -> list[str]:
    return [os.fsdecode(word) for word in body.split(b"\0")[:-1]]


def coverage_requests(answer: Callable[[bytes], Reply]) -> dict[bytes, Callable[[bytes], Reply]]:
    from python_coverage import Counter

    counter = Counter()

    def attempt(step: Callable[[bytes], object]) -> Callable[[bytes], Reply]:
        def reply(body: bytes) -> Reply:
            try:
                return "ok", json.dumps(step(body)).encode()
            except (OSError, SyntaxError, ValueError) as error:
                return "error", str(error).encode()
        return reply

    return {b"watch": counter.watching()(answer),
            b"files": attempt(lambda body: counter.choose(words_in(body))),
            b"cover": attempt(lambda _: counter.take()),
            b"blocks": attempt(lambda body: counter.describe(os.fsdecode(body)))}


def serve(answer: Callable[[bytes], Reply], arguments: list[str] | None = None) -> None:
    """Answers requests until standard input ends. `answer` may rebind sys.stdin and sys.stdout.

    `arguments` is kept equal to those that were last sent.
    """
    requests, replies = sys.stdin.buffer, sys.stdout.buffer

    def send(word: str, body: bytes) -> None:
        replies.write(f"{word} {len(body)}\n".encode() + body)
        replies.flush()

    def take_arguments(body: bytes) -> Reply:
        if arguments is None:
            return "error", b"it takes no arguments"
        arguments[:] = words_in(body)
        return "ok", b""

    handlers = {b"format": answer, b"args": take_arguments}
    counts = os.environ.get("FUZZD_COVERAGE") == "1"
    if counts:
        handlers.update(coverage_requests(answer))
    send("ready", b"coverage" if counts else b"")
    while header := requests.readline():
        word, length = header.split()
        send(*handlers[word](requests.read(int(length))))
