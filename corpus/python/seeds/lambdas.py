constant = lambda: 0
identity = (lambda x: (x))
full = lambda a, b=1, *c, d, **e: (a, b)
curried = (lambda a:
           lambda b:
           a + b)
ordered = sorted(records, key=lambda record: (record.priority, record.name), reverse=1)
handlers = {
    "add": lambda a, b,: a + b,
    "pick": lambda *, flag=False: 1 if flag else 2,
}
(lambda: None)()
apply(
    lambda first,
    second: combine(
        first, second
    ),
    fallback or (lambda *_: []),
)
