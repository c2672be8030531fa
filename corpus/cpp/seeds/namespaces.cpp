namespace empty {}
namespace { int hidden; }

namespace app {
inline namespace v1 { struct Id {}; }

namespace net::wire
{
    enum class Kind : unsigned char { Data, Ack = 2, };
    enum struct Mode {
        Fast, ///< no checks
        Safe  ///< all checks
    };
    int send(Kind);
} // namespace net::wire
}  // namespace app

namespace wire = app::net::wire;
using namespace app;
using wire::send;
using ::app::Id;
using enum wire::Mode;
using Callback = void (*)(int, char &);
template <typename T> using Pointer =
    T *;

extern "C" int plain(int);
extern "C++" {
int sent = ::app::net::
    wire::send(wire::Kind
               ::Ack);
}
