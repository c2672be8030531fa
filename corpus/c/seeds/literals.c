int say(const char *, ...);

const char *empty = "", *greeting = "grüße, 世界";
const char *escapes = "tab\t quote\" slash\\ \x41 \101 \u00e9";
const char *lookalike = "/* not a comment */ // nor this";
const char *usage = "usage: pack [options] file\n"
                    "  -v  verbose\n" /* common */
                    "  -q  quiet\n";
const char *sentence = "a line of text that ends very close to the right margin";
const char *spliced = "one \
two";
const void *wide[] = { L"wide", u8"eight", U"thirty" U"-two" };
char letters[] = { 'a', '\'', '\0', '"', '\\' };
double reals[] = { 1., .5, 1e-3, 2.5E+4f, 0x1.8p3 };
unsigned long long whole[] = { 0, 017, 0xDEADbeef, 0b1010, 10ULL, 1'000'000 };

void show(void) {
    say("first" "second", 1);
    say(
        "%d items, "
        "%d left\n", 2, 3);
}
