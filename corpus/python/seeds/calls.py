start()
start(
)
send(first, second,)
send((first), ((second)), *rest, key=(1), **options)
send(
    first, second
)
send(first,
     second = 2)
register(primary_connection_handler, secondary_connection_handler, retry_count, limit=5)
register(primary_connection_handler, secondary_connection_handler, retry_counter, limit=50)

# a lone argument with its own brackets
configure({
    "depth": 2,
})
configure([
    1, 2], ())
outer(inner(deepest(
    value,
)), other())
(pick)(1)(2)
print(*(a or b), **{"sep": ""})
result = build(name="report", formatter=make_formatter(width=80, indent=4), strict=True)
