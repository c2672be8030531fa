// The lists that the command line and HTTP share, each as JSON and as text.
#pragma once

#include <string>
#include <vector>

#include "service/report/json.h"
#include "service/store/pins.h"
#include "service/store/search.h"
#include "service/triage/baseline.h"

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
// As far as the state tells. Only for other processes than the daemon's own.
DaemonStatus StoredDaemonStatus(const Path& state, Database& db);

Json HealthJson(const Health& health);
Json LaneJson(const LaneStatus& lane);
// With no target, of all targets.
Listing StatusListing(Database& db, const DaemonStatus& daemon, const std::string& target);
// With its history.
Listing FindingListing(Database& db, const std::string& id);

Json FindingsPageJson(Database& db, const FindingFilter& filter, Order order, Paging paging);
// Unless the filter asks for them, the unshrunk are only counted.
std::string FindingsPageText(Database& db, FindingFilter filter, Order order, Paging paging);
Json PinJson(const PinRecord& record);
Listing PinsListing(const std::vector<PinRecord>& pins);
Listing BaselineListing(const Baseline& baseline);

// The bundled lanes, and the users' own that have been swept.
Strings LaneNames(Database& db);

}  // namespace fuzzd
