VERSION: Final = "2.1"
LIMIT: Final[int]
MASK = 0XFF
registry: dict[str, list[tuple[int, ...]]] = ...
the_handlers_that_are_called_when_a_file_changes: Mapping[str, Callable[[ChangeEvent], None]] | None

class Colour(Enum):
    RED = 1
    GREEN = ...
class Options(TypedDict, total=False):
    depth: Required[int]
    __slots__ = ("depth",)
    shared: ClassVar[bool]; own: bool
