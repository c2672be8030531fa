// The lists that the command line and HTTP share, each as JSON and as text.
#pragma once

#include <string>
#include <vector>

#include "service/finding/baseline.h"
#include "service/report/json.h"
#include "service/store/health.h"
#include "service/store/pins.h"
#include "service/store/search.h"
#include "service/store/status.h"

namespace fuzzd {

struct Listing {
  Json json;
  std::string text;
};

// What a daemon says of itself.
struct DaemonStatus {
  bool sweeping = false;
  std::string config_error;
  HealthByTarget health;
};

Json HealthJson(const Health& health);
Json LaneJson(const LaneStatus& lane);
Json CoverageJson(const CoverageStatus& coverage);
// With no target, of all targets.
Listing StatusListing(Database& db, const DaemonStatus& daemon, const Json& suites,
                      const std::string& target);
// With its history.
Listing FindingListing(Database& db, const std::string& id);

// Unless the filter asks for them, the unshrunk are only counted.
std::string FindingsPageText(Database& db, FindingFilter filter, Order order, Paging paging);
Json PinJson(const PinRecord& record);
Listing PinsListing(const std::vector<PinRecord>& pins);
Listing BaselineListing(const Baseline& baseline);

// The bundled lanes, and the users' own that have been swept.
Strings LaneNames(Database& db);

// In Prometheus's text format.
std::string MetricsText(Database& db, const DaemonStatus& daemon);

}  // namespace fuzzd
