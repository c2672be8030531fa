#include "service/store/health.h"

#include <array>

#include "generators/base/names.h"

namespace fuzzd {
namespace {

constexpr std::array<std::string_view, 7> kPhaseNames = {
    "waiting", "sweeping", "complete", "settling", "parked", "paused", "stopped"};

}  // namespace

std::string_view NameOf(Phase phase) { return kPhaseNames[static_cast<size_t>(phase)]; }

Strings PhaseNames() { return {kPhaseNames.begin(), kPhaseNames.end()}; }

void StoreHealth(Database& db, const HealthByTarget& all) {
  db.Transact([&] {
    db.Execute("DELETE FROM health");
    for (const auto& [target, health] : all) {
      db.Execute("INSERT INTO health VALUES (?, ?, ?, ?)",
                 {target, NameOf(health.phase), health.reason, health.since});
    }
  });
}

HealthByTarget LoadHealth(Database& db) {
  HealthByTarget all;
  db.Query("SELECT target, state, reason, since FROM health", {}, [&](Row& row) {
    Health& health = all[row.Text()];
    health = {ParseName<Phase>("phase", kPhaseNames, row.Text()), row.Text(), row.Real()};
  });
  return all;
}

}  // namespace fuzzd
