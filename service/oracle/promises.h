// Judges what a target declares about itself: that it sorts a list, or keeps the author's breaks.
#pragma once

#include <span>
#include <vector>

#include "service/oracle/toolkit.h"
#include "service/oracle/verdict.h"

namespace fuzzd {

// For the relations kOrder, kFlat and kMustBreak.
std::vector<Verdict> JudgePromises(const Toolkit& tools, std::span<const Case> cases,
                                   const AskOptions& ask);

}  // namespace fuzzd
