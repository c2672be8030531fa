// Which kinds of probe have been tried in which contexts, on a target's last build.
#pragma once

#include <map>
#include <string>

#include "service/store/database.h"
#include "service/store/paging.h"

namespace fuzzd {

struct CoverageFilter {
  std::string target;    // Empty for the first.
  std::string language;  // Empty for the first.
  std::string text;      // In the context.
  bool only_failing = false;
};

struct CoverageRow {
  std::string context;
  std::map<std::string, bool> failing;  // By kind. One that is absent is untried.
};

struct CoverageMap {
  std::string target;
  std::string language;
  Strings languages;
  Strings kinds;
  Page<CoverageRow> rows;  // Those with the most failing kinds first.
};

CoverageMap LoadCoverageMap(Database& db, const CoverageFilter& filter, Paging paging);

}  // namespace fuzzd
