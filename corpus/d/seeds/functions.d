@safe pure nothrow @nogc int twice(in int value = 1) { return value * 2; }

ref int pick(return ref int a, out int b, lazy bool which, scope int[] rest...);

inout(int)[] front(inout(int)[] items,
                   size_t count)
{
    return items[0 .. count];
}

void chains(Boat[] boats)
{
    auto add = (int a, int b) => a + b;
    auto run = delegate void() { boats.length = 0; };
    auto names = boats
        .filter!(boat => boat.afloat)
        .map!"a.name"
        .array;
    boats.each!((boat) { writefln("%s is %d metres long", boat.name, boat.length); });
}
