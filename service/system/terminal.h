// The codes with which programs colour, link and move their text on a terminal.
#pragma once

#include <string>
#include <string_view>

namespace fuzzd {

// The words alone, so that a message reads, and is classified, the same with and without colour.
std::string WithoutTerminalCodes(std::string_view text);

}  // namespace fuzzd
