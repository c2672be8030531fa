async def load(url):
    response = await fetch(url)
    body = (await (response.text())).strip()
    await (first or second)
    both = await gather(
        one(), (await two()),
    )
    async with session() as s, lock:
        async for (row) in s.rows():
            yield row
    found = [await x async for x in stream()
             if x]


def count(limit):
    yield
    yield (1)
    yield 1, 2
    (yield)
    reply = (yield
             limit)
    use((yield from others(limit)))
    yield from (
        n for n in range(limit)
    )
    return (yield reply)
