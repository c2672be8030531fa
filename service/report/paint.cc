#include "service/report/paint.h"

#include "generators/base/error.h"
#include "generators/base/text.h"

namespace fuzzd {

std::string Painted(std::string_view text, std::string_view code, bool colour) {
  return colour && !code.empty() ? fmt::format("\033[{}m{}\033[0m", code, text) : std::string(text);
}

std::string PaintedDiff(std::string_view diff, bool colour) {
  Strings lines = Split(Printable(diff), '\n');
  for (std::string& line : lines) {
    if (line.starts_with('-')) line = Painted(line, "31", colour);
    if (line.starts_with('+')) line = Painted(line, "32", colour);
    if (line.starts_with('@')) line = Painted(line, "36", colour);
  }
  return Join(lines, "\n");
}

}  // namespace fuzzd
