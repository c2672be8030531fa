// Where each conformance suite stands, and whether its last verdict still holds.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "service/config/config.h"
#include "service/system/json.h"

namespace fuzzd {

// What a daemon would run a target's suites on now.
struct SuiteInputs {
  std::optional<std::string> build;           // Empty if the build cannot be found.
  std::map<std::string, std::string> stamps;  // By suite.
};

struct SuiteQuery {
  const Config* config = nullptr;             // Without one, the suites are those that have run.
  std::map<std::string, SuiteInputs> inputs;  // By target.
  std::string target;                         // Empty for all.
  bool with_runs = false;
};

// A list, by suite and target.
Json SuitesJson(Database& db, const SuiteQuery& query);

}  // namespace fuzzd
