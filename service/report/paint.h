// Colour for a terminal.
#pragma once

#include <string>
#include <string_view>

namespace fuzzd {

// `code` is an ANSI graphics code, such as "1;31".
std::string Painted(std::string_view text, std::string_view code, bool colour);
// Also makes it safe to print.
std::string PaintedDiff(std::string_view diff, bool colour);

}  // namespace fuzzd
