template Pair(T, alias combine, int size = 2, Rest...)
{
    alias Pair = Tuple!(T, T[size]);
}

T largest(T : real)(T a, T b) if (is(T == struct) || __traits(isArithmetic, T))
{
    static if (is(T : long)) return a > b ? a : b;
    else {
        pragma(msg, "comparing ", T.stringof);
        static assert(T.sizeof <= 16, "too wide");
    }
    static foreach (i; 0 .. 2) { step!i(); }
}

mixin template Counted() { int count; }

class Box(T) { mixin Counted!() counter; }

mixin("int generated;");

static foreach (name; ["a", "b"]) {
    mixin("int " ~ name ~ ";");
}

template Last(Items...) {
    alias Last = void;
    static foreach (Item; Items) Last = Item;
}
