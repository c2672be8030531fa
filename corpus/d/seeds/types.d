alias Depth = double;
alias Callback = void delegate(int level) nothrow;
alias Plain = int function(char, wchar, dchar) pure;

bool flag = true, other = false;
byte tiny; short small; ushort port; uint mask = 0xFF_FF;
long big = 1_000L; ulong huge = 0b1010UL;
float ratio = 1.5e-3f; real exact = 0x1.8p1;
size_t length; ptrdiff_t offset;
string name = "tab\t\&amp;"; wstring wide = `raw\n`w; dstring widest = r"also raw"d;
immutable(char)[] code = q{ int x = 1; };
auto quoted = q"(nested (parens))";
const(int)*[string] table;
int[3] fixed = [0: 1, 2: 3];
typeof(ratio) copy;
__vector(float[4]) lanes;
noreturn fail();

enum Tide : ubyte { low, high = 2, }
enum { first, second = 5 }
enum int limit = 10, spare = 2;
