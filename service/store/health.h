// What a daemon is doing with each of its targets.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "service/store/database.h"

namespace fuzzd {

enum class Phase : uint8_t {
  kWaiting,
  kSweeping,
  kComplete,
  kSettling,
  kParked,
  kPaused,
  kStopped
};
std::string_view NameOf(Phase phase);
Strings PhaseNames();

struct Health {
  Phase phase = Phase::kWaiting;
  std::string reason;
  double since = 0;

  bool operator==(const Health&) const = default;
};
using HealthByTarget = std::map<std::string, Health>;

void StoreHealth(Database& db, const HealthByTarget& all);
HealthByTarget LoadHealth(Database& db);

}  // namespace fuzzd
