"""Tools for weighing."""
def tare() -> None:
    """Sets the scale to zero."""
def weigh(item: object) -> float:
    """Weighs an item.

    The result is in grams.
    """
    ...
class Scale:
    """A kitchen scale."""
    unit: str
    """The unit that it shows."""
    def reset(self) -> None: ...
class Broken(Exception):
    '''It cannot weigh.'''
