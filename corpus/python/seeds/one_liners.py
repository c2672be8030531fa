import a; import b;
if a: b; c
elif d: e;
else: f; g;
while a: b; break
for a in b: c; continue
try: a; b
except E: c; raise
else: d
finally: e; f
with a: b; c
class A: x = 1; y: int
class B: ...
def f(): global g, h; g = 1; return
def k(): yield; yield a
async def m(): await a; return
@overload
def n(a: int) -> int: ...
@overload
def n(a: str) -> str:
    ...
if a: ...
if a:
  if b:
          pass
...; None; a,; (); -a
