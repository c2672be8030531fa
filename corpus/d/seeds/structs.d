struct Point
{
    double x = 0, y = 0;
    union { int tag; char[4] bytes; }

    this(this) { copies++; }
    @disable this();
    alias x this;

    Point opBinary(string op : "+")(Point other) const
    {
        return Point(x + other.x, y + other.y);
    }
}

union Word { uint whole; ushort[2] halves; }

@("origin") @Serialised(1) static Point origin = { x: 0, y: 0 };
Point[] corners = [
    {1, 2},
    {3, 4},
];
