// Learns what a grammar lets pass and the language does not, from the programs that the formatter
// rejects.
#pragma once

#include <string>

#include "service/learn/draft.h"
#include "service/learn/formatter.h"

namespace fuzzd {

// Writes illegal.scm beside the draft's profile, which has its seeds, and adds to those. Returns a
// line that says how well that went.
std::string LearnFromRejections(Formatter& formatter, const Strings& files, const Draft& draft);

}  // namespace fuzzd
