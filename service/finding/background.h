// Passing programs of a language, against which the blocks that a reproduction runs are rare or
// not.
#pragma once

#include "generators/pieces/seed_pieces.h"
#include "service/coverage/reader.h"
#include "service/coverage/suspects.h"
#include "service/oracle/judge.h"

namespace fuzzd {

// Of the bundled seeds' declarations, with and without comments, and of `more`.
BlockTally ReadBackground(Judge& judge, CoverageReader& reader, const SeedPieces& seeds,
                          Strings more);

}  // namespace fuzzd
