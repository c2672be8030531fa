__declspec(noinline) int slow();
int __cdecl entry(int n) { return n; }
int * __restrict only;
void take(int * __sptr a, int * __uptr b,
          int * __unaligned c);

#ifdef _MSC_VER
char *base;
char __based(base) *relative;

void guarded(int n) {
    __try {
        if (n) __leave;
    } __except (1) { slow(); }
    __try { slow(); }
    __finally
    {
    }
}
#endif
