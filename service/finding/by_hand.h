// Triage by hand, as the command line and HTTP share it.
#pragma once

#include <string>

#include "service/store/database.h"

namespace fuzzd {

// A merged finding is triaged through the one that it joined.
std::string RootOf(Database& db, const std::string& id);

// Both return the id of the finding that they changed. No reason ends the ignoring.
std::string IgnoreFinding(Database& db, const std::string& id,
                          const std::optional<std::string>& reason);
// A note that is replaced is always the one that `id` itself shows, even if it is merged.
std::string NoteFinding(Database& db, const std::string& id, const std::string& text, bool replace);

// Splits `parts` off a finding: labels of its hits, or ids that were merged into it. With none, it
// undoes the finding's merges. Returns the ids of the findings that result.
Strings SplitFinding(Database& db, const Path& baseline, const std::string& id,
                     const Strings& parts);

}  // namespace fuzzd
