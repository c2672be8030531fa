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
  double requested = 0;  // As in Schedule.

  bool operator==(const Health&) const = default;
};
using HealthByTarget = std::map<std::string, Health>;

void StoreHealth(Database& db, const HealthByTarget& all);
HealthByTarget LoadHealth(Database& db);

// What a restart must not forget of a target. Times are in seconds since 1970.
struct Schedule {
  std::string spec;     // As a pin stores it.
  std::string absence;  // Why its build cannot be found.
  std::string error;    // Why its last turn failed.
  double failed_at = 0;
  double stopped_until = 0;
  double requested = 0;  // The seconds that are left of a run that someone asked for.

  const std::string& fault() const { return absence.empty() ? error : absence; }
  bool operator==(const Schedule&) const = default;
};
using Schedules = std::map<std::string, Schedule>;

void StoreSchedules(Database& db, const Schedules& all);
// Without the faults of targets that a later run has swept, with the same keys.
Schedules LoadSchedules(Database& db);
// Of the targets that a daemon has left parked.
HealthByTarget LoadFaults(Database& db);

}  // namespace fuzzd
