// Learns where a line may break, and which whitespace the formatter reads.
#pragma once

#include "service/learn/draft.h"
#include "service/learn/programs.h"

namespace fuzzd {

void LearnLayout(Formatter& formatter, const SmallPrograms& programs, Draft& draft);

}  // namespace fuzzd
