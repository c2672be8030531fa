// How far each target's last build has been swept.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "generators/base/duration.h"
#include "service/store/database.h"

namespace fuzzd {

struct LaneStatus {
  std::string name;
  std::string language;
  bool packed = false;
  int64_t probes = 0;
  int64_t skipped = 0;
  int64_t hits = 0;
  int64_t seeds = 0;
  int64_t seeds_done = 0;
  int64_t position = 0;              // The sum of its cursors.
  int64_t total = 0;                 // Of the seeds that have a cursor.
  std::optional<Seconds> time_left;  // Estimated, for the whole corpus and the last run's threads.
};

struct CoverageStatus {
  std::string language;
  int64_t contexts_tried = 0;
  int64_t contexts_tried_alone = 0;  // By --exact; the rest were only screened in packs.
  int64_t contexts_failing = 0;
  int64_t gaps = 0;
  int64_t gaps_left_out = 0;
};

struct TargetStatus {
  std::string target;
  std::string pin;
  std::string version;
  int64_t runs = 0;
  double last_started_at = 0;
  bool complete = false;
  int64_t findings = 0;  // Open and shrunk.
  std::vector<LaneStatus> lanes;
  std::vector<CoverageStatus> coverage;
};

std::vector<TargetStatus> LoadStatus(Database& db);

}  // namespace fuzzd
