#include <stddef.h>

typedef struct { char tag; double value; } entry;
alignas(16) char arena[64];
_Alignas(double) char spare[8];

size_t measure(void *raw, int n)
{
    entry *e = (entry*)raw;
    long v = (long) (unsigned char)-n + (int)((n));
    int (*fn)(int) = (int (*)(int))
        NULL;
    size_t s = sizeof n + sizeof(entry) * sizeof (*e) + sizeof(int[3]) + sizeof v;
    s += alignof(entry) + _Alignof( char * );
    s += offsetof(entry,
                  value);
    s += _Generic(n, int: 1, default: 0);
    s += _Generic((v),
        long: 2, // the usual one
        const char *: 3,
        default: 4
    );
    return s + ((entry *)raw)->tag;
}
