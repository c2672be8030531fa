#include "service/store/health.h"

#include "generators/base/names.h"

namespace fuzzd {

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
  db.Query(
      "SELECT target, state, reason, since, requested FROM health LEFT JOIN schedules USING "
      "(target)",
      {}, [&](Row& row) {
        Health& health = all[row.Text()];
        health = {ParseName<Phase>(row.Text()), row.Text(), row.Real(), row.Real()};
      });
  return all;
}

void StoreSchedules(Database& db, const Schedules& all) {
  db.Transact([&] {
    db.Execute("DELETE FROM schedules");
    for (const auto& [target, one] : all) {
      db.Execute("INSERT INTO schedules VALUES (?, ?, ?, ?, ?, ?, ?)",
                 {target, one.spec, one.absence, one.error, one.failed_at, one.stopped_until,
                  one.requested});
    }
  });
}

Schedules LoadSchedules(Database& db) {
  Schedules all;
  db.Query(R"(SELECT target, spec, absence, error, failed_at, stopped_until, requested, EXISTS (
                SELECT 1 FROM runs JOIN builds ON builds.id = build JOIN pins ON pins.id = pin
                WHERE (pins.target, pins.spec) = (schedules.target, schedules.spec)
                  AND started_at > failed_at AND ended_at AND (probes > 0 OR complete))
              FROM schedules)",
           {}, [&](Row& row) {
             Schedule& one = all[row.Text()];
             one = {row.Text(), row.Text(), row.Text(), row.Real(), row.Real(), row.Real()};
             if (row.Bool()) one.absence = one.error = "";
           });
  return all;
}

HealthByTarget LoadFaults(Database& db) {
  HealthByTarget all;
  for (const auto& [target, one] : LoadSchedules(db)) {
    if (!one.fault().empty()) all[target] = {Phase::kParked, one.fault(), one.failed_at};
  }
  return all;
}

}  // namespace fuzzd
