namespace a::inline b { extern "C" {} }
namespace [[deprecated]] old {}
using Row [[maybe_unused]] = int[3];
struct T;
auto text = u8R"x()x" R"(a)";

int edges(T *p, int a) {
  T b(a), (c), d{}, *e{&b};
  a = a ? b : a = 1;
  a = int{1} + T::n * ::m + compl a xor (a bitor 1);
  a and_eq typeid(*p) not_eq typeid(T);
  p = new (nothrow) T[2]{};
  call({}, {1, {2}}, T{}.x, [] {}, +[](int) {});
  auto f = [a = 1, &r = *p](auto &&...v) constexpr -> decltype(auto) { return (a); };
  for (auto x : {1, 2}) [[unlikely]] continue;
  if (T *q = p) [[likely]] {} else [[unlikely]] {}
  if (; a) return {};
  while (T t{a}) delete *&p;
  switch (a) { using enum E; case A<1>::n: ; }
  return operator+(*p, T::operator-(1));
}
