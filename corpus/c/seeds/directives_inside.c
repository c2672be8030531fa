#define HEADER <stdio.h>
#include HEADER
#include <sys/types.h>
#  include "limits.h"
#line 10 "other.c"
#pragma once
#pragma GCC diagnostic ignored "-Wall"
#pragma STDC FP_CONTRACT ON
#warning do not use

enum mode {
  READ,
#ifdef RW
  WRITE,
#endif
};

int sum(int *v, int n) {
  int s = 0;
#pragma omp parallel for reduction(+:s) \
    schedule(static, 4)
  for (int i = 0; i < n; i++) s += v[i];
  switch (n) {
#if A
  case 1: break;
#  if B > 'a' && -C(1, 2)
  case 2:
#  endif
#elifndef C
#else
  default: break;
#endif
  }
  if (s) {
    #define STEP 2
    s += STEP;
    #undef STEP
  }
  return s;
}
