__declspec(noinline) int slow(void);
__declspec(thread)
int per_thread;
int __cdecl entry(int count) { return count; }
void (__stdcall *hook)(int);

int * __restrict only;
void take(int * __sptr signed_pointer,
          int * __uptr unsigned_pointer);
void load(int * __unaligned source);

#ifdef _MSC_VER
char *base;
char __based(base) *relative;

int guarded(int n) {
    __try {
        if (n) __leave;
        slow();
    } __except (n > 1) { return 1; }
    __try { slow(); }
    __finally
    {
    }
    return 0;
}
#endif
