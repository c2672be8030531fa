#include "service/system/terminal.h"

#include "generators/base/regex.h"

namespace fuzzd {

// The forms are those of ECMA-48: a control sequence, a control string such as a title or a link,
// any other escape sequence, and the bell and the shifts.
std::string WithoutTerminalCodes(std::string_view text) {
  static const Regex kCode(R"((?:\x1b\[|\xc2\x9b)[0-?]*[ -/]*[@-~]|)"
                           R"(\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)|)"
                           R"(\x1b[ -/]*[0-~]|[\x07\x0e\x0f])");
  return kCode.Replace(std::string(text), "");
}

}  // namespace fuzzd
