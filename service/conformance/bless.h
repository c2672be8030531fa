// Writes the expectations that a run has found.
#pragma once

#include <vector>

#include "service/conformance/conform.h"

namespace fuzzd {

// A case is blessed whole or not at all. One that is refused fails as it would have without.
// Returns the places that were rewritten.
std::vector<Location> Bless(std::vector<CaseResult>& cases);

}  // namespace fuzzd
