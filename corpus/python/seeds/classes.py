class Empty: pass
class Bare(): ...
class Spaced(
):

    pass


@dataclass(frozen=True,)
@registry.entry
class Point((Base), metaclass=Meta):
    """ A point in the plane. """
    x: float = 0.0
    #: distance from the axis
    y: float

    class Options: ordering = ["x"]
    @property
    def norm(self): return (self.x ** 2 + self.y ** 2) ** .5

    @cached(
        size=10
    )

    @staticmethod
    def origin():
        return super().create()

class PersistentConnectionManager(AbstractConnectionManager, LoggingMixin, Generic[Key]):
    pass
class Tall(First,
           *bases, **extra
           ):
    "Only a docstring."
