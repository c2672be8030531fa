#define NOTHING()
#define SPACED (x)
#define LOG(f, ...) say(f __VA_OPT__(,) __VA_ARGS__)
#define WARN(f, ...) say("w: " f, ##__VA_ARGS__)
#define EACH(p, l) for (p = (l); p; \
        p = p->next)
#define BEGIN {
#define END }
#define CASE(n) case n: \
  return #n;
#define COLORS(X) \
  X(RED, 1) \
\
  X(BLUE, 2)
#define DEFINE(T) \
static T *T##_new(void) { \
	if (ok) return 0; else { stop(); } \
}
#define ORIGIN { .x = 0, \
  .y = -1 }
#define QUIET _Pragma("GCC diagnostic push")
#define TEXT "one" \
             "two"
#define LEAST(a, b) ({ typeof(a) t = (a); \
  t < (b) ? t : (b); })
# define \
  LATE -1

#define LIST(T) struct T##_list
static LIST(int) *head;
void walk(void) { LOG(TEXT); LOG("%d", LEAST(1, 2)); }
