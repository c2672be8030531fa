// What the matrix works out for itself, where a language's vocabulary does not say.
#pragma once

#include <string>
#include <vector>

#include "generators/pieces/seed_pieces.h"

namespace fuzzd {

// One sort: the kinds that the seed pieces show in the most places, which are a language's
// expressions.
std::vector<Sort> DeriveSorts(const SeedPieces& seeds);

// The construct with a line break after each of its own operators, brackets and commas that can
// take one.
std::string BreakLines(const Language& language, const Template& program, const std::string& flat);

}  // namespace fuzzd
