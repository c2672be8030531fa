def parse(text: str, base: int = 10, *parts: bytes, **flags: bool) -> int: ...

def merge(
    left: list[int],
    right: "Tree" = None,
) -> dict[str, tuple[int, ...]]:
    pass

def find(key: (str), default: int | None = None) -> (
    Item | None
):
    pass

def subscribe(topic: str, callback: Callable[[Message, Context], None]) -> Subscription:
    pass

def wrapped(value: Union[
    int,
    str,
]) -> ((None)): pass

cursor: Table[int].Cursor
choice: list[int] | set[int] | None = None
handler: typing.Optional[Callable[
    [], None]] = (None)
image: Array[rows: int, columns: int]
