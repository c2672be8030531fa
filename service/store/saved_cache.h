// Carries the newest part of the outcome cache from one run to the next, in a file of its own that
// can be deleted at any time. A chunk that was cut off by the budget thus resumes where it was.
#pragma once

#include "service/system/files.h"
#include "service/target/cache.h"

namespace fuzzd {

void LoadCache(const Path& state, OutcomeCache& cache);
void SaveCache(const Path& state, const OutcomeCache& cache);

}  // namespace fuzzd
