import sys
def first() -> None: ...


def second() -> None: ...
class Bare: ...
class Other: ...

class Full:

    size: int


    def grow(self) -> None: ...

    name: str
class Next:
    pass
limit: int
def last() -> None: ...
