// Judges an input against a smaller one of the same shape.
#pragma once

#include <string_view>

#include "generators/growth/fit.h"
#include "service/oracle/toolkit.h"
#include "service/oracle/verdict.h"

namespace fuzzd {

// The size is that of the input and the output together, as deep indentation alone makes an output
// quadratic. The cost is CPU seconds net of start-up, and never below the noise in those.
CostPoint CostOf(Runner& runner, const Dialect& dialect, std::string_view input,
                 const Outcome& outcome);

// The input fails though its twin does not, or costs more than its size explains.
Verdict JudgeGrowth(const Toolkit& tools, const Case& one, const AskOptions& ask);

}  // namespace fuzzd
