// Runs, and what they did over time.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "generators/base/duration.h"
#include "service/store/database.h"
#include "service/store/records.h"

namespace fuzzd {

// `reference` is the build that drift is measured against, if there is one.
void StartRun(Database& db, RunContext& context, int jobs);
// For probes that were judged over the last `time`.
void RecordActivity(Database& db, const RunContext& context, int64_t probes, int64_t hits,
                    Seconds time);
void EndRun(Database& db, const RunContext& context, bool complete);

struct RunRecord {
  int64_t id = 0;
  std::string target;
  std::string pin;
  std::string version;
  int64_t jobs = 0;
  double started_at = 0;
  std::optional<double> ended_at;
  bool complete = false;
  int64_t probes = 0;
  int64_t hits = 0;
};
// The newest first. Here and below, no target means all targets.
Page<RunRecord> ListRuns(Database& db, const std::string& target, Paging paging);
// How long the target's runs that started since then have lasted.
Seconds TimeSwept(Database& db, const std::string& target, double since);

struct Moment {
  int64_t at = 0;
  int64_t probes = 0;
  int64_t hits = 0;
  int64_t open = 0;  // Findings, at its end.
};
struct Timeline {
  int64_t step = 0;  // Seconds.
  std::vector<Moment> points;
};
// From `since` or the first activity, whichever is later, to now.
Timeline LoadTimeline(Database& db, const std::string& target, double since);

struct Totals {
  std::string target;
  int64_t probes = 0;
  int64_t hits = 0;
};
// Over the life of the state.
std::vector<Totals> LoadTotals(Database& db);

}  // namespace fuzzd
