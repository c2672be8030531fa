template <typename... Ts> struct List {};
template <int...> struct Indices;
void sink(...);

template <typename ...Args>
void forward_all(Args&&... args) {
    sink(args...);
    sink(static_cast<Args &&>(args)...,
         sizeof...(Args));
    int order[] = { 0, (sink(args), 0)... };
    List<Args*...> pointers;
}

template <class... T> auto sum(T... v) { return (v + ...); }
template <class... T> bool all(const T &... v) { return (... && (v)); }
template <class... T>
auto product(T... factors)
{
    return (1 * // the empty product
            ... *
            factors);
}

template <typename... Bases>
struct Both : Bases... {
    Both() : Bases()... {}
};
