with (a): pass
with (a, b): pass
with (a,): pass
with (a, b) as c: pass
with (a) as b, (c): pass
with a as (b), c as d.e, f as g[0], h as [i, *j]: pass
with (a := b): pass
with (a if b else c) as d: pass
with a, (b), (c, d): pass
with mock.patch("package.module.first_function"), mock.patch("package.module.second"):
    pass
with open("""a
b""") as f:
    pass
async def run():
    async with a: pass
    async with (await a) as b, c as (d, e): pass
    async for a, b in c: pass
    else: pass
    return {k: v async for k, v in a if await k}, (b async for b in c)
def gen():
    with (yield): pass
    with (yield from a) as b: pass
