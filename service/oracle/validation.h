// Gives the language's own parser the last word on inputs and outputs.
#pragma once

#include <span>

#include "service/oracle/evidence.h"
#include "service/oracle/toolkit.h"

namespace fuzzd {

// Judges the validity and meaning of every output whose tokens have changed. A failing case whose
// input turns out to be invalid becomes a skip, unless it only screens.
void Validate(const Toolkit& tools, std::span<Evidence* const> cases);

}  // namespace fuzzd
