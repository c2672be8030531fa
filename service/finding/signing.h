// Signs findings again from their reproductions, when the way of signing or a profile has changed.
#pragma once

#include "service/store/findings.h"
#include "service/target/target.h"

namespace fuzzd {

// Only those that this build shows. One that is fixed keeps its id until it comes back.
void SignAgain(SharedDatabase& db, const RunContext& context, const Target& target, int jobs,
               Stop& stop);

}  // namespace fuzzd
