from typing import Annotated, Callable, Literal, TypeAlias

Mode: TypeAlias = Literal["r", "w", 'a', -1, b"raw", None]
Handler: TypeAlias = Callable[[int, str], Awaitable[None]] | Callable[..., None]
Source: TypeAlias = str | bytes | PathLike[str] | PathLike[bytes] | SupportsRead[bytes] | None
Metres = Annotated[float, Range(0, 1e3), "length"]
Empty = tuple[()]
Later: TypeAlias = "list[Later]"
