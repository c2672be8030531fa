// What conformance suites found on each build.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/store/database.h"
#include "service/store/records.h"

namespace fuzzd {

struct SuiteRun {
  std::string suite;
  std::string stamp;
  std::string summary;
  std::optional<std::string> report;
  // Filled in by the store.
  std::string target;
  std::string pin;
  std::string version;
  double ran_at = 0;
  std::string build;  // As Target names it.
  bool is_of_last_sweep = false;
};

// Whether the suite's newest run for this target was on this build, with this stamp.
bool IsLatestSuiteRun(Database& db, const RunContext& context, const SuiteRun& run);
// Drops all but the newest few.
void StoreSuiteRun(Database& db, const RunContext& context, const SuiteRun& run);
void KeepOnlySuites(Database& db, const std::string& target, const Strings& suites);
// By suite and target, the newest first. An empty `target` stands for all.
std::vector<SuiteRun> ListSuiteRuns(Database& db, const std::string& target, bool with_reports);

}  // namespace fuzzd
