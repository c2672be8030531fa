// Collects a pass's changes, of which a large input has millions.
#pragma once

#include "service/shrink/passes.h"

namespace fuzzd {

// A pass lists about this many at most. The others come up once these have made the input smaller.
inline constexpr size_t kMostChanges = 20'000;

// Keeps those that save the most bytes, in that order.
Changes LargestFirst(Changes changes);
// To call while listing. It drops only what LargestFirst would.
void Prune(Changes& changes);

}  // namespace fuzzd
