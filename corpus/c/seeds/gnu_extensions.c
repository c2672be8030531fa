__extension__ typedef long long wide;
int renamed(void) __asm__("other_name");

int probe(int in)
{
    int out = __extension__ 0b11;
    int larger = ({ int t = in; t > 0 ? t : 0; });
    out = in ?: ({
        larger++;
        larger;
    });
    asm("nop");
    __asm__ volatile ("" : : : "memory");
    __asm__ __volatile__(
        "mov %1, %0\n\t"
        "nop"
        : [result] "=r" (out), "+r"(larger) // outputs
        : "r" (in), [step] "i"(1)
        : "cc", "memory"
    );
    asm goto ("" : : "r"(in) : : failed, done);
done:
    return out;
failed:
    return -1;
}
