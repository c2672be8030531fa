template <auto N, class = void, template <class...> class... Ts> struct A;
template <class T, enable_if_t<(N < 2), int> = 0> void b(T);
template <class T> A(T) -> A<T>;
template <> constexpr int zero<int> = 0;
template <> template <> void A<1>::f<>() {}
template <class T> using Fn = function<auto(T &&) -> T *>;
template <class... T> struct C : T... { C(T... t) : T{t}... {} };
template <class T> concept D = requires { requires E<T>; { *T() } -> F; };
template <D<int> T> void g(T) requires (N > 1) && E<T>;

A<::B, -1, &x, void(int), int[], sizeof(T)> h;
bool i = a < b || c > d, j = v<int> > 1, k = A<1>::n < 2;
template <class... T> void l(T... t) {
  (f(t), ...);
  (out << ... << t);
  p->template get<0>().~T();
  typename V::template U<int> u{};
}
