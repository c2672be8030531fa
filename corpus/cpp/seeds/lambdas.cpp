template <class F> int apply(F f, int n = 0);
template <class F, class G> void either(F, G);

struct Widget {
    int count;
    void run(int step, int limit) {
        auto nop = []{};
        auto add = [=, this](int n) { return n + step + count; };
        auto bump = [&, copy = step]() mutable noexcept -> int {
            return ++copy;
        };
        auto same = []<typename T>(T v) { return (v); };
        [&limit] { limit--; }();
        apply([step, limit](int candidate) { return candidate * step < limit; });
        apply([&](auto x) {
            // keep it positive
            return x < 0 ? -x : x;
        }, 3);
        either(
            [] { return 1; },
            [*this,
             &step](int a,
                    int b)
            {
                return [=] { return a + b; };
            }
        );
    }
};
