extern int counter;
static const volatile int *const volatile port, plain;
char* left, * middle, **right;
int (wrapped), ((twice));
int (*row)[3], *column[3], (*table[2])(void);
_Atomic int shared;
thread_local signed short slot;

void (*install(int number, void (*callback)(int)))(int);
void accept(int [], int (*)(char *), int (*)[4], char **, long (void));
void copy(int n, char to[restrict static 1], const char from[*]);
unsigned long checksum(const unsigned char *data, unsigned long size, int seed);

static inline int
smaller(int a,  /* left side */
        int b)  /* right side */
{ return a < b ? a : b; }

void nothing() {}

const char *
describe(
    register int code,
    ...
) {
    auto int local = code;
    return nullptr;
}
