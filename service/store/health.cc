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
  db.Query("SELECT target, state, reason, since FROM health", {}, [&](Row& row) {
    Health& health = all[row.Text()];
    health = {ParseName<Phase>(row.Text()), row.Text(), row.Real()};
  });
  return all;
}

}  // namespace fuzzd
