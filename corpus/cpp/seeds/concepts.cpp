template <typename T> concept Small = sizeof(T) <= 4;
template <typename T, typename U> concept Like = true;
template <typename T>
concept Container = Small<T> && requires(T c, int i) {
    typename T::value_type;
    c.clear(); // may throw
    { c.size() } noexcept -> Like<int>;
    { c[i] };
};
template <class T>
concept Either =
    Small<T>
    || requires { T{}; };

template <typename T> requires Small<T> && Container<T> void pack(T);
template <typename T>
    requires (sizeof(T) > 8) ||
             Either<T>
void spill(T) {}

template <Small T>
T twice(T v) requires Like<T, int>
{ return v + v; }

template <class T> requires requires (T t) { ++t; }
struct Counter {};

void show(Small auto value, const Like<long> auto &other);
static_assert(Small<char>);
static_assert(!Small<double>,
              "too large");
