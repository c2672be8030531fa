// How far each target's last build has been swept.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "generators/base/duration.h"
#include "service/store/coverage_map.h"
#include "service/store/database.h"
#include "service/store/health.h"
#include "service/store/reach.h"
#include "service/store/workers.h"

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
  int64_t position = 0;     // The sum of its cursors.
  int64_t total = 0;        // Of the seeds that have a cursor.
  int64_t quarantined = 0;  // Among the skipped.
  bool endless = false;     // Then it has no total, no progress and no time left.
  int64_t ahead = 0;        // Indices that are finished beyond the cursors.
  int64_t findings = 0;     // Waiting groups too, that have one of its hits among kLatestHits.
  double progress = 0;      // Estimated, from 0 to 1, for the whole corpus.
  std::optional<Seconds> time_left;  // Estimated, for the whole corpus and the last run's threads.
};

struct TargetStatus {
  std::string target;
  std::string pin;
  std::string version;
  int64_t runs = 0;
  std::optional<double> last_started_at;
  bool complete = false;
  int64_t findings = 0;  // Open and shrunk.
  int64_t unshrunk = 0;
  int64_t regressions = 0;  // Among the findings.
  int64_t new_findings = 0;
  std::optional<double> new_since;  // When the first and the last of those opened.
  std::optional<double> new_until;
  std::optional<Health> health;  // Set if a daemon sweeps it.
  std::vector<LaneStatus> lanes;
  std::vector<CoverageStatus> coverage;
  std::vector<WorkerStatus> workers;  // Of its last run.
  std::vector<SetAsideChunk> set_aside;
  std::optional<ReachStatus> reach;
};

// The targets that have been swept, and those that have `health`; or else the `only` one.
std::vector<TargetStatus> LoadStatus(Database& db, const HealthByTarget& health,
                                     const std::string& only = "");

Strings ListLaneNames(Database& db);

}  // namespace fuzzd
