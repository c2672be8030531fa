// An expected and an actual text in two boxes of one size, for a terminal.
#pragma once

#include <string>

#include "service/conformance/fixture.h"

namespace fuzzd {

struct Terminal {
  int columns = 0;
  bool colour = false;
};

// Side by side if they fit, with like lines level. Of long texts, only the first differences and
// the lines around them.
std::string Boxes(const Mismatch& mismatch, Terminal terminal);

}  // namespace fuzzd
