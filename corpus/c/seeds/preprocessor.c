#ifndef SETTINGS_H
#define SETTINGS_H

#include <stdbool.h>
#include "stddef.h" // size_t
#pragma pack(push, 1)

#if defined(SMALL) && !defined LARGE
#  define WORD 2
#elif (WIDTH + 1) * 2 > 8 || \
      defined(LARGE)
#  define WORD 8
#else /* neither */
#  define WORD 4
#endif

struct settings {
#ifdef DEBUG
    int trace;
#elifdef PROFILE
    long ticks;
#endif
    int size;
};

int size(void) {
#if 0
    return 0;
#else
    return WORD;
#endif
}

#pragma pack(pop)
#endif // SETTINGS_H
