// A formatter's coverage and a finding's suspects, for people and for other tools.
#pragma once

#include "service/run/reach.h"
#include "service/system/json.h"

namespace fuzzd {

// Each with its lines of source, and a mark under its place. `pin` is the build that is being
// shown.
std::string SuspectsText(const Finding& finding, std::string_view pin = "");

Json ReachJson(const ReachStatus& reach);
// With `by_file`, also a row for each file.
std::string ReachText(const ReachStatus& reach, bool by_file);
// A tracefile of the build's pin. A block is a branch of the line that it starts on.
std::string ReachAsLcov(Database& db, int64_t build);

Json ReachJson(const ReachReport& report);
Strings ReachLines(const ReachReport& report);

}  // namespace fuzzd
