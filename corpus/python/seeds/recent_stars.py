a[*b]
a[*b, c] = a[c, *b,]
del a[*b]
for x in *a, *b: pass
pair: tuple = 1, *a
{b := 1}, {c := x for x in a}
def gen():
    yield *a, b
async def run():
    async with (a as b, c,): pass
    with (a as b): pass
@a or b
@(lambda f: f)
@c := d
class Odd: pass
