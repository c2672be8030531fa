#define EMPTY
#define LIMIT 64 /* bytes */
#define   SHIFTED   (1 << 4)
#define NOW() 0
#define MAX(a,b) ((a) > (b) ? (a) : (b))
#define JOIN(a, b) a ## b
#define NAME(x) #x
#define TRACE(format, ...) emit(format, __VA_ARGS__)
#define VECTOR(type) struct { type *data; int size; }

// Exchanges two integers.
#define SWAP(x, y)      \
    do {                \
        int t = (x);    \
        (x) = (y); (y) = t; \
    } while (0)

#define LONG_SUM(first, second) \
  ((first) + \
   (second))

void emit(const char *, ...);
VECTOR(int) numbers;

void use(int a, int b) {
    SWAP(a, b);
    TRACE(NAME(a), MAX(a,
                       LIMIT), JOIN(1, 0));
}
#undef LIMIT
