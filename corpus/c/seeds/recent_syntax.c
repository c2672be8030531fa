#include <stddef.h>
#include <stdint.h>

constexpr int size = 0b1'0;
static constexpr double half = 0x1p-1;
enum small : uint8_t { LOW, HIGH };
typeof(size) copy;
alignas(8) thread_local bool flag = false;
nullptr_t none = nullptr;
unsigned char unit = u8'a';
static_assert(size > 1);
struct old { [[maybe_unused]] int a; int b [[gnu::packed]]; };
int pure(int) [[unsequenced]];
void any(...);
#if defined __has_embed && __has_c_attribute(nodiscard)
#define DATA 1
#endif

[[nodiscard("why")]] int run(int, char *[]) {
  int zero[2] = {};
  [[likely]] if (flag) goto end;
again: int n = 1;
  [[gnu::hot]] end: return n;
}
