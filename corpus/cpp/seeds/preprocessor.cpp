#pragma pack(push, 4)
#include <stddef.h>
#include "stdbool.h"

#define VERSION 3
#define GETTER(name, ...) \
    int get_##name() const { \
        return __VA_ARGS__; }

#if defined(FAST) && VERSION > 2
using Word = long;
#elif !defined SLOW // the default
using Word = int;
#else
#  error "no word size"
#endif

struct Record {
#ifdef TRACE
    int line;
#elifndef QUIET
    char mark;
#endif
    Word word;
};

size_t at = offsetof(Record,
                     word);
void *none = NULL;
#pragma pack(pop)
