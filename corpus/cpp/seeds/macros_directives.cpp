#include <vector>
#include "stdio.h"
#include <array>
#include "stdio.h"
#pragma region Types
#define DECLARE(N) \
  template <class T> class N : public Base<T> { \
  public: \
    N() : Base<T>{} {} \
  };
#define GUARD auto g = [&]() -> void { \
    stop(); }
#define OPEN namespace app {
#define RAW R"(a "b")"
#define TRY(e) try { e; } \
  catch (...) {}
#pragma endregion

class API Widget {
  PROPERTY(int);
#if NEW
public:
  Widget();
#else
  #define OLD 1
#endif
};

TEST_F(Suite, Name) {
  EXPECT_THAT(v, Has(1, {2, 3})) << "why";
#pragma unroll 4
  for (auto x : v) LOG(INFO) << x;
}
namespace a {
#ifdef B
namespace b {}
#endif
}
