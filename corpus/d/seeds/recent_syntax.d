int twice(int n) => n * 2;
auto ref first(T)(auto ref T t) if (isRange!T) => t.front;
enum bool small(T) = T.sizeof < 4;
alias Same(T) = T;
alias inc = (n) => n + 1;

struct Flags
{
    invariant (bits < 8, "range");
    this(ref return scope const Flags other) {}
    int size() const @property => 1;
}

void run()
{
    auto n = ok ? 1 : throw new Error("no");
    while (auto line = next()) {}
}
