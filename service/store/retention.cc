#include "service/store/retention.h"

#include "service/lanes/source.h"
#include "service/store/pins.h"

namespace fuzzd {
namespace {

constexpr int kHitsKeptPerFinding = 100;

// Builds that are pruned or have not been swept since ?1, unless they were their target's last.
const std::string kOldBuilds = R"((
    SELECT builds.id FROM builds JOIN pins ON pins.id = pin
    WHERE (pruned OR builds.id NOT IN (SELECT build FROM runs WHERE started_at >= ?1))
      AND builds.id NOT IN )" + std::string(kLastSweptBuilds) +
                               ")";
const std::string kOldLanes = "(SELECT id FROM lanes WHERE build IN " + kOldBuilds + ")";
// Whether the row's seed is no longer one of its build's.
constexpr const char* kSeedIsGone =
    "(build, seed) NOT IN (SELECT build, seed FROM seed_outcomes UNION SELECT build, derived FROM "
    "seed_outcomes "
    "WHERE derived NOTNULL)";

void DropSweeps(Database& db, double before) {
  // Only a complete run has seen every file.
  db.Execute("DELETE FROM seed_outcomes WHERE build IN " + kOldBuilds +
                 R"( OR (seen_on < CAST(?1 / 86400 AS INTEGER)
                AND build IN (SELECT build FROM runs WHERE complete AND started_at >= ?1)))",
             {before});
  for (const std::string table : {"chunks", "cursors"}) {
    db.Execute("DELETE FROM " + table + R"( WHERE (lane, seed) IN
                  (SELECT lane, seed FROM cursors JOIN lanes ON lanes.id = lane WHERE )" +
               kSeedIsGone + ")");
  }
  db.Execute("DELETE FROM hit_results WHERE build IN " + kOldBuilds +
                 " AND build != (SELECT build FROM hits WHERE id = hit)",
             {before});
  db.Execute("DELETE FROM coverage WHERE lane IN " + kOldLanes, {before});
  db.Execute("DELETE FROM lanes WHERE id IN " + kOldLanes, {before});
}

// A lane without an end keeps one row for all the chunks behind its cursor.
void FoldChunks(Database& db) {
  db.Execute(
      R"(REPLACE INTO chunks SELECT lane, seed, min(first), max(last), max(run), sum(k.probes),
                    sum(skipped), sum(hits), sum(seconds), sum(quarantined)
                  FROM chunks k JOIN cursors USING (lane, seed)
                  WHERE total = ? AND last <= position GROUP BY lane, seed)",
      {kEndless});
  db.Execute(
      R"(DELETE FROM chunks WHERE (lane, seed) IN (SELECT lane, seed FROM cursors WHERE total = ?)
                  AND first < (SELECT last FROM chunks k WHERE k.lane = chunks.lane AND k.seed = chunks.seed
                               AND k.first < chunks.first ORDER BY k.first LIMIT 1))",
      {kEndless});
}

void DropHitsAndSeeds(Database& db) {
  db.Execute(std::string(R"(DELETE FROM hits WHERE id IN (
      SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY finding ORDER BY id DESC) AS place
                      FROM hits WHERE )") +
                 kSeedIsGone + R"()
      WHERE place > ? EXCEPT SELECT original FROM findings))",
             {kHitsKeptPerFinding});
  db.Execute(R"(DELETE FROM seeds WHERE id IN (
      SELECT id FROM seeds EXCEPT SELECT seed FROM hits EXCEPT SELECT seed FROM cursors
      EXCEPT SELECT seed FROM kept EXCEPT SELECT seed FROM seed_outcomes EXCEPT SELECT derived FROM seed_outcomes))");
}

// An old pin leaves only the last moment of its history.
void DropReach(Database& db, double before) {
  const std::string of_old_pins =
      "pin NOT IN (SELECT pin FROM builds WHERE id NOT IN " + kOldBuilds + ")";
  db.Execute("DELETE FROM reach WHERE " + of_old_pins, {before});
  db.Execute("DELETE FROM code_files WHERE hash NOT IN (SELECT file FROM reach)");
  db.Execute(
      "DELETE FROM reach_history WHERE (pin, at) NOT IN (SELECT pin, max(at) FROM reach_history "
      "GROUP BY pin) AND " +
          of_old_pins,
      {before});
}

void DropHistory(Database& db, double before) {
  db.Execute(
      "DELETE FROM visits WHERE path NOT IN (SELECT path FROM seeds) AND run IN (SELECT id FROM "
      "runs WHERE started_at < ?)",
      {before});
  db.Execute(R"(DELETE FROM runs WHERE id IN (
      SELECT id FROM runs WHERE started_at < ? EXCEPT SELECT max(id) FROM runs GROUP BY build
      EXCEPT SELECT max(id) FROM runs GROUP BY reference EXCEPT SELECT run FROM chunks
      EXCEPT SELECT run FROM visits EXCEPT SELECT last_run FROM lanes
      EXCEPT SELECT opened_run FROM findings))",
             {before});
  db.Execute(
      R"(INSERT INTO activity SELECT 0, target, sum(probes), sum(hits) FROM activity WHERE at < ?
                GROUP BY target ON CONFLICT DO UPDATE SET probes = excluded.probes, hits = excluded.hits)",
      {before});
  db.Execute("DELETE FROM activity WHERE at > 0 AND at < ?", {before});
}

}  // namespace

void ApplyRetention(Database& db, int keep_days) {
  const double before = WallTime() - keep_days * kSecondsPerDay;
  // Each statement leaves alone what is referred to. SQLite's own check would scan a table per row.
  db.Execute("PRAGMA foreign_keys = OFF");
  db.Transact([&] {
    DropSweeps(db, before);
    FoldChunks(db);
    DropHitsAndSeeds(db);
    DropReach(db, before);
    DropHistory(db, before);
  });
  db.Execute("PRAGMA foreign_keys = ON");
  db.Execute("PRAGMA wal_checkpoint(TRUNCATE)");
}

}  // namespace fuzzd
