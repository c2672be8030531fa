del a,
del (a, b), [c, d], (), []
del (e)
del cache[first_key_to_remove], cache[second_key_to_remove], registry.entries.stale
[] = () = a
[a] = (b,) = *c, = d
(a) = (b.c) = (d[0]) = e
*a, b = *c, *d
(a): int = 1
a.b: int
a[0]: list = []
a += 1, 2
a @= b; a //= b; a %= b; a |= b; a &= b; a ^= b; a <<= b; a /= b; a *= b
for a.b in c: pass
for [a, b[0]] in c,: pass
for () in a: pass
for *a, b in (c), (d): pass
[0 for a, in b for (c) in d for e.f in g]
first_target_of_the_chain = second_target_of_the_chain = third_target_of_the_chain = {}
def scope():
    global first_global_counter, second_global_counter, third_global_counter, fourth_one
    a = b = yield
    a += yield b
    c: int = (yield)
