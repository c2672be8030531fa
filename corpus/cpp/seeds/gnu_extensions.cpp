struct Point { int x, y; };
int sparse[8] = { [0] = 1, [2 ... 4] = 7 };

int probe(int in)
{
    int out = __extension__ ({ in + 1; });
    Point p = (Point){ 1, 2 };
    out += _Generic(in, int: 1,
                    default: 0);
    asm volatile(
        "nop"
        : "=r" (out) // result
        : [value] "r"(in)
        : "memory");
    asm goto ("" : : : : done);
done:
    return out ?: p.x;
}
