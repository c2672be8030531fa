#include "service/store/announcements.h"

namespace fuzzd {

std::vector<Announcement> PendingAnnouncements(Database& db, int64_t most) {
  std::vector<Announcement> pending;
  if (!db.Int("SELECT 1 FROM finding_events WHERE NOT announced LIMIT 1")) return pending;
  db.Transact([&] {
    db.Execute(R"(UPDATE finding_events SET announced = 1 WHERE NOT announced
                  AND (state NOT IN ('open', 'reopened') OR finding IN (SELECT finding FROM baseline)
                       OR NOT EXISTS (SELECT 1 FROM findings WHERE id = finding AND shrunk
                                      AND merged_into IS NULL AND ignored_because IS NULL)))");
    db.Query(R"(SELECT e.rowid, hash, version, state, at, finding FROM finding_events e
                JOIN builds ON builds.id = build JOIN pins ON pins.id = pin
                WHERE NOT announced ORDER BY at LIMIT ?)",
             {most}, [&](Row& row) {
               pending.push_back({row.Int(),
                                  {row.Text(), row.Text(), row.Text(), row.Real()},
                                  LoadFinding(db, row.Text())});
             });
  });
  return pending;
}

void MarkAnnounced(Database& db, std::span<const Announcement> announcements) {
  db.Transact([&] {
    for (const Announcement& one : announcements)
      db.Execute("UPDATE finding_events SET announced = 1 WHERE rowid = ?", {one.row});
  });
}

void MarkAllAnnounced(Database& db) {
  if (db.Int("SELECT 1 FROM finding_events WHERE NOT announced LIMIT 1"))
    db.Execute("UPDATE finding_events SET announced = 1 WHERE NOT announced");
}

}  // namespace fuzzd
