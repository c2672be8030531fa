// Learns a lexer's words and operators.
#pragma once

#include "service/learn/draft.h"
#include "service/learn/programs.h"

namespace fuzzd {

// The draft has its comments and strings.
void LearnTokens(Formatter& formatter, const Strings& files, const SmallPrograms& programs,
                 Draft& draft);

}  // namespace fuzzd
