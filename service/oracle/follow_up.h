// The checks that need more runs than the two passes.
#pragma once

#include <span>

#include "service/oracle/evidence.h"
#include "service/oracle/toolkit.h"

namespace fuzzd {

// How far an output that does not settle is followed.
inline constexpr size_t kMaxPasses = 8;

// Formats each input `repeats` more times. Another output is `nondeterministic`.
void CheckRepeats(const Toolkit& tools, std::span<Evidence* const> batch, int repeats,
                  AskOptions ask);
// Applies the target's dump, trace and audit commands, where it has them.
void CheckInstruments(const Toolkit& tools, Evidence& evidence);
// Adds to a `non-idempotent` violation whether the output settles, cycles or grows.
void FollowInstability(const Toolkit& tools, Evidence& evidence);

}  // namespace fuzzd
