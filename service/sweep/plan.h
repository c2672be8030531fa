// Which lanes a run has, and under which options.
#pragma once

#include <vector>

#include "service/sweep/sweeper.h"

namespace fuzzd {

// Throws for a lane that was asked for by name and cannot run.
std::vector<LaneKind> ChooseLanes(const Target& target, const SweepOptions& options);
bool ReadsFiles(const std::vector<LaneKind>& kinds);
// The first is empty: every lane also runs under the target's own arguments.
std::vector<Choice> ChoicesFor(const Target& target, const SweepOptions& options,
                               const LaneKind& kind);

}  // namespace fuzzd
