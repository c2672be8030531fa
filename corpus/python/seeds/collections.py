empty = [], (), {}
blank = [
]
single = (1,)
nested = ((1, 2), ((3)), [4, [5,],],)
primes = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73]
steps = [
    prepare,  # must come first

    execute,
    *(extra),
    finish
]
letters = {"a", "b",
           *others}
settings = {
    "name": ("demo"),
    (1, 2): [],
    "description":
        "a rather long piece of text that will not fit on the line next to its own key",
    "inner": {"on": True, "off": False,
    },
    **defaults,
}
leading = { "x" : 1
          , "y" : None
          }
