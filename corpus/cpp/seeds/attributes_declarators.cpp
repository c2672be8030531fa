[[nodiscard("check it")]] int open();
[[noreturn, gnu::cold]]
void stop();
struct [[deprecated]] Old {};
struct alignas(16) Wide { [[no_unique_address]] Old old; };
int spare [[maybe_unused]];
__attribute__((always_inline)) inline void hot() {}

extern int &left, && right;
int (*matrix)[3], ((plain));
void take(int (&)[2], int (*)(char), const char *const *, int &&, long []);
auto locate(const char *const haystack, unsigned long size) noexcept -> char *;
auto measure(
    int width,  // in columns
    int height  // in rows
)
    -> decltype(width * height);

static
unsigned int
count(void)
{
}
