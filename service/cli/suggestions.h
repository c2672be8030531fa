// The values that a shell can offer for fuzzctl's flags and operands.
#pragma once

#include "generators/base/text.h"

namespace fuzzd {

// `words` is the command line so far, which may name a config and a state.
Strings Suggest(const std::string& name, const Strings& words);

}  // namespace fuzzd
