// Which kinds of probe a target's last build has met in which contexts.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "service/store/database.h"

namespace fuzzd {

struct CoverageStatus {
  std::string language;
  int64_t contexts_tried = 0;
  int64_t contexts_tried_alone = 0;  // By --exact; the rest were only screened in packs.
  int64_t contexts_failing = 0;
  int64_t gaps = 0;
  int64_t gaps_left_out = 0;
};

// By language.
std::vector<CoverageStatus> LoadCoverage(Database& db, int64_t build);

struct CoverageFilter {
  std::string target;    // Empty for the first.
  std::string language;  // Empty for the one with the most to show.
  std::string text;      // In the context.
  bool only_failing = false;
  bool only_untried = false;
};

struct CoverageRow {
  std::string context;  // Or a node kind within which no gap has been tried.
  // By kind, the findings and waiting groups that fail there. A kind that is absent is untried.
  std::map<std::string, int64_t> findings;
};

struct CoverageMap {
  std::string target;
  CoverageStatus status;
  int64_t kinds_untried = 0;
  Strings languages;
  Strings kinds;
  Page<CoverageRow> rows;  // Those with the most failing kinds first, and the untried last.
};

CoverageMap LoadCoverageMap(Database& db, const CoverageFilter& filter, Paging paging);

}  // namespace fuzzd
