// Judges inputs that need not be programs. Refusing them is fine.
#pragma once

#include <span>
#include <vector>

#include "service/oracle/toolkit.h"
#include "service/oracle/verdict.h"

namespace fuzzd {

// A crash, a hang, or an output that never settles is a violation.
std::vector<Verdict> JudgeBroken(const Toolkit& tools, std::span<const Case> cases, AskOptions ask);

}  // namespace fuzzd
