// Notices a parser that is older than the formatter, so that neither is blamed for the other.
#pragma once

#include <string_view>

#include "service/oracle/toolkit.h"

namespace fuzzd {

// Whether the parser's complaint about a text is the one that it has about a sample of syntax that
// the target formats. Says once that the parser is too old.
bool IsBeyondTheParser(const Toolkit& tools, std::string_view text, const Outcome& complaint);

}  // namespace fuzzd
