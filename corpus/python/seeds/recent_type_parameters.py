type Id = int
type Pair[T] = tuple[T, T]
type Call[**P, R,] = (Callable[P, R])
type Shape[*Ts] = tuple[*Ts]
type Json = dict[str, Json] | list[Json] | str | int | float | bool | None | Undefined
type type = type

def first[T](a: list[T]) -> T: ...
async def both[T: (int, str), U: Base](a: T, b: U): pass
def tall[
    T,
    *Ts
](): pass
def convert[SourceElement: Hashable, TargetElement: Comparable, **Options](source, target): pass

class Box[T]: pass
class Bare[T](): pass
class Table[K: "Key", V,](Mapping[K, V], metaclass=Meta):
    def get[D](self, default: D) -> V | D: ...
