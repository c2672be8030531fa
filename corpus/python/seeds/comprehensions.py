squares = [n * n for n in range(10)]
evens = [(n) for (n) in (numbers) if (n % 2 == 0)]
pairs = [
    (x, y)
    for x in xs if x
    for y in ys
    if x != y
    if y
]
index = {key: value for key, value in pairs}
inverse = {
    value:
    key for (key, value) in index.items()
}
unique = {word.lower()
          for word in words}
lazy = (line for line in lines)
total = sum(item.price * item.quantity for item in order.items if item.is_available_now)
found = any((x > 0 for x in xs))
first = next((x for x in xs if not x), None)
table = [[a if a else b for a in row] for row in
         rows]
kept = [y for x in xs if (y := clean(x)) is not None]
