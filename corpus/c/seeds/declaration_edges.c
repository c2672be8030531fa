int old(a, b) int a; char *b; { return a; }
long unsigned int static odd;
const struct { int a : 1, b : 2; } one, *two[2];
int (*(*deep)(void))[3];
char const *restrict *const names;
void fill(int n, int m[const n][*], int (*)(), ...);
struct empty;
enum { A = 1 } __attribute__((packed)) e;
__attribute__((cold)) void __attribute__((weak)) *get(void);
extern inline _Noreturn void quit(void);

void edges(int *p, int a) {
  typedef int row[a];
  { ; } {}
  a = (a) - 1 + (int) -a * (a) * *p & (a) & *p;
  a = sizeof (int){1} + 0[p] + 0xE + 1;
  p = &(int){0};
  if (a) do a--; while (a); else for (;;) switch (a) { case 1: return; }
  while (a) next: a--;
  (*p)++, (void)0;
}
