a ** -b, (-a) ** b, -a ** b, (a ** b) ** c, a ** b ** c, 2 ** ~a.b, a[0] ** 1.5
(not a) == b, not (a == b), (a < b) < c, a is (not b), (a and b) and c
(a if b else c) if (d if e else f) else (g if h else i)
(lambda: a) if b else (lambda: c)
(a := 1)
f(a := 1, b=(c := 2)); [a := 1, (b := 2)]; {(a := 1): (b := 2)}
f(*a or b, **c or d); [*(a or b)]; {**(a or b)}; {*a}
1 .real, 1.0.real, 1e3.real, 0x1.real, 1j.imag, (-1).real, True.real, ....x
a[lambda: 1:], a[b if c else d:], a[-1:+1], a[not b:], a[b.c:d.e], a[(b := 1):]
a[:, ], a[::, :], a[b,][c:d,]
[a for a in (b if c else d) if (lambda: e)]
lambda a, /, b=1, *, c: 0; lambda **k: (yield); lambda a=lambda: 0: a
assert (a, b)
assert not (a), (b, c)
async def f():
    (await a) ** b, -(await a), await (-a), (await a)(), await (a()), await (await a)
    raise (a or b) from (c if d else e)
