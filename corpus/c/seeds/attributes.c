[[nodiscard]] int acquire(void);
[[deprecated("use acquire"), gnu::cold]]
int grab(void);
int spare [[maybe_unused]] = 0;
_Noreturn void stop(void);

__attribute__((unused)) static int hidden;
void note(const char *, ...) __attribute__((format(printf, 1, 2), nonnull(1)));
void fail(int code)
    __attribute__((noreturn));

struct __attribute__((packed)) wire { char kind; int size; };
struct line {
    char bytes[64];
} __attribute__((aligned(64)));

int step([[maybe_unused]] int unused, int n) {
    switch (n) {
    case 0:
        n++;
        [[fallthrough]];
    default:
        break;
    }
    return n;
}
