// What a daemon is doing with each of its targets.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>

#include "generators/base/names.h"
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
inline constexpr std::array kPhaseNames = {"waiting", "sweeping", "complete", "settling",
                                           "parked",  "paused",   "stopped"};
constexpr EnumNames NamesOf(Phase /*any*/) { return {"phase", kPhaseNames}; }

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
