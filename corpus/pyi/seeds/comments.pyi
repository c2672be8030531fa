# The head of the stub.
from shapes import Shape  # noqa: F401

def area(shape: Shape) -> float: ...  # type: ignore[misc]
# Between two functions.
def edge(
    shape: Shape,  # any shape
    /,
) -> float:  # after the colon
    ...

class Ring:  # after a class
    ...
class Disc:
    # Before the dots.
    ...

# Before a decorator.
@final
class Point: ...
