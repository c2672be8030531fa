new (a())(); new (a.b()); new (a().b)(); new (a.b.c); (new a).b; new new A()();
new (import("a")); new (a`b`); new (await a)(); new (function () {});
(function () {})``; (class {})``; (a || b)`c`; (a`b`).c`d`;
({}) + 1; ({} = a), b; (function () {}).call(a); (async function () {})();
!function () {}(); void (() => {})();
(a + b) % c; a % b * c; a * b % c; a / b * c; (a ** b) ** c; a ** (b ** c);
a == b == c; a << b << c; a & b == c; (a && b) || c; a && (b && c); (a, b), c;
(await a) ** 2; -(a ** b); (typeof a)(); (a++).b; (!a) in b; (-1).abs;
a + +b; a - -b; a++ + ++b; + +a; -(--a); a-- > b; a < !--b;
for (var i = ("a" in b); ;) break;
for (const f = () => ("a" in b); ;) break;
for ((async) of list);
for (x of (a, b));
a[(b, c)]; use(...(a, b), ...(a || b), ...await c);
function* g() { (yield a).b; (yield) ? 1 : 2; yield (a, b); [yield, yield* a] }
