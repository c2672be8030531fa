import os
def after_import(): pass
x = 1
class Outer:
    class Inner: pass
    def a(self, /): pass
    async def b(*, k): pass
    @a.setter
    async def c(*args: int, **kw: "T",): pass
    if x:
        def d(self): pass
    else:

        class E: pass
    y = 1
class Keyed(metaclass=M): pass
class Spread(*bases,): pass
def defaults(a: int=1, b=-1, /, c: "T"=(), *, d=lambda: 0) -> None: pass
def sole(a_single_parameter_with_a_long_name: dict[str, list[tuple[int, int, int]]]): pass
def no_parameters_but_a_long_return_type() -> FirstResult | SecondResult | ThirdResult: pass
def outer():

    def inner():
        nonlocal a, b
    a = b = 0
    try:
        def guarded(): pass
    finally:
        pass
@plain
@a . b ( )
def decorated() -> (int, str): return ()
