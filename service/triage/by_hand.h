// Triage by hand, as the command line and HTTP share it.
#pragma once

#include <string>

#include "service/store/database.h"
#include "service/triage/baseline.h"

namespace fuzzd {

// A merged finding is triaged through the one that it joined.
std::string RootOf(Database& db, const std::string& id);

// Splits `parts` off a finding: labels of its hits, or ids that were merged into it. With none, it
// undoes the finding's merges. Returns the ids of the findings that result.
Strings SplitFinding(Database& db, Baseline& baseline, const std::string& id, const Strings& parts);

}  // namespace fuzzd
