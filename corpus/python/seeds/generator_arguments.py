with (x for x in a): pass
for b in (x for x in a): pass
f((x for x in a),)
f((x for x in a), *(y for y in b))
a[(x for x in b)]
