// Learns the comments that a formatter does not treat like the others.
#pragma once

#include <span>

#include "service/learn/draft.h"
#include "service/learn/programs.h"

namespace fuzzd {

// Those that switch it off, and those that it moves to what they describe.
void LearnSpecialComments(Formatter& formatter, std::span<const Path> files,
                          const SmallPrograms& programs, Draft& draft);

}  // namespace fuzzd
