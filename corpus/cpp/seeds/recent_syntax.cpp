struct Grid {
  int operator[](int r, int c) const;
  static int operator()(int n) { return n; }
  static int operator[]();
  auto operator<=>(const Grid &) const & = default;
  int size(this auto &&self);
};

constexpr auto run(Grid g, int n) {
  auto a = g[1, 2] + g[{3}] + g[];
  auto copy = auto(n) + auto{n};
  auto b = 1uz + 2Z;
  auto c = "\N{DIGIT ONE}";
  auto d = []<class T> requires Small<T> (T t) { return t; };
  auto e = [...xs = args, &...ys = args] {};
  [[assume(n > 0)]];
  for (using T = int; T v : g) {}
  if (using U = long; U(n)) {}
  static auto [x, y]{g};
  return Grid{.a = 1, .b = {}};
}
#warning unfinished
