const char *raw = R"(no \escapes "here")";
const char *block = R"text(
  /* kept */ )" as written
)text";
const char *joined = "naïve " "café\t"
    "→ end"; // three pieces
auto wide = L'x';
auto million = 1'000'000ull + 0x1Fp2 + 0b11;

struct Point { int x, y; };
union Value { int whole; float real; };
Point origin{}, unit { 1, 1 };
Point named = { .x = 1, .y=(2) };
Point path[] = {{0, 0}, {10, 20}, {30, 40}, {50, 60}, {70, 80}, {90, 100}, {}};
Point corners[]
{
    {0, 0},   // top left
    Point{
        .x = 640,
        .y = 480,
    }
};
constinit bool flags[2] = { true
                          , false };
consteval auto make() -> Point { return {
    1, 2 }; }
