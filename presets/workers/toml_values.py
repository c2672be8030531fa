"""Validates TOML, and answers with a digest of its values."""

import hashlib
import json
import tomllib

from protocol import serve


def answer(source: bytes) -> tuple[str, bytes]:
    try:
        values = tomllib.loads(source.decode())
        meaning = json.dumps(values, sort_keys=True, default=lambda moment: {"": repr(moment)})
    except (ValueError, RecursionError) as error:
        return "error", f"{type(error).__name__}: {error}".encode(errors="replace")
    return "ok", hashlib.sha256(meaning.encode()).hexdigest().encode()


serve(answer)
