deprecated module tides.gauge;
import c = d.e : f = g, h;

@safe nothrow:
private { extern (C++, "ns") @nogc { int a; } }
package(tides) align struct B { align(1): int c; }
extern (C++, class) struct C;
enum D { @X e, deprecated f = 1 }
enum G;
interface H(T) if (is(T U : U[])) : I!T {}
shared static ~this() {}
version (none) {} else version (all):
pragma(inline, true) void j(@A int k, const(int)[] l...) {}
void m(this T, alias n = o, T : U*, U)() shared inout {}

void p()
{
    scope q = new Outer.Inner;
    auto r = function ref int(ref int s) @safe { return s; };
    .t!(int, "u")[0 .. 1, $] ^^= (int).max >>> 1;
    static if (is(typeof(r) == return)) {} else static assert(0);
    with (q) switch (1) { default: goto default; }
    debug (A) {} else {}
}
