if (a) { if (b) c() } else d();
if (a) for (;;) if (b) break; else continue; else e();
if (a) while (b) c(); else;
if (a) {} else if (b); else { if (c) {} }
if (a) try { b() } catch {} else do c(); while (d);
if (a) switch (b) {} else throw c;
if (a, b) var flag = 1; else debugger;
empty: ;
bare: {}
first: second: for (;;) break first;
check: if (a) break check;
pick: switch (a) { default: break pick }
again: do continue again; while (0)
do; while (0) next();
switch (a, b) {
  case 0: {}
  case 1: ;
  case a ? b : c: { let d } break;

  case 3: { one() } { two() }
  default: {
    other();
  }

  case -1: if (a) break; else stop();
}
switch (true) { case a > 1 && b: default: }
for (; a;) {}
for (;; a++);
for (var j, k; ;) {}
for ([a, b] of c); for ({ a } in b); for (a.b in c, d); for (let [m] in n) {}
{ { ; } }
