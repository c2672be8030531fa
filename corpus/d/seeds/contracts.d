int divide(int a, int b)
in (b != 0, "by zero")
out (result; result <= a)
{
    return a / b;
}

int root(int n)
in { assert(n >= 0); }
out (result) { assert(result * result <= n); }
do
{
    return cast(int) sqrt(n);
}

/+ Tests /+ nest +/ here. +/
unittest
{
    assert(divide(4, 2) == 2); /* exact */
}
