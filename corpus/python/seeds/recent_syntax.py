with (
    open(first) as source,
    open(second) as target,
):
    pass
with (lock as held, timer()): pass

try:
    run()
except* (OSError, ValueError) as group:
    pass
except *TypeError:
    pass

def spread(*args: *Shape) -> tuple[*Shape]:
    return *args, 1

@handlers[0].attach
def attached(): pass

print >> sink, ("shifted")
print((*a, b), c[d:=1])
