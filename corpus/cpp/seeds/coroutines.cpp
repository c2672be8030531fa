#include <coroutine>

struct Task {
    struct promise_type {
        Task get_return_object();
        std::suspend_never initial_suspend(), final_suspend() noexcept;
        std::suspend_always yield_value(int);
        void return_value(int);
        void unhandled_exception();
    };
};
struct Ready : std::suspend_never { int await_resume(); };

Task produce(Ready source, int n) {
    co_await std::suspend_always{};
    int got = (co_await source) + co_await
        (source);
    while (n--) co_yield n;
    co_yield got * // scaled
        2;
    co_return (got);
}
