items[0], items[-1], items[(1)]
items[:], items[::], items[1:], items[:2], items[::2]
items[a + 1 : b - 1], items[a+1:], items[f(x):g(y):-1]
grid[1, 2], grid[1:2, ::3], grid[..., None], grid[(1, 2)], grid[1,], grid[()]
table[
    key
] = value
window = samples[
    start:
    stop
]
cell = matrix[row][
    column
][0]
part = frame.loc[
    (frame.size > 1) & (frame.kind == "a"),
    ["size", "kind"],
]
selected = measurements[first_index_of_the_window + offset : last_index_of_the_window]
