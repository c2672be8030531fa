#include "service/store/cursors.h"

#include "generators/base/hash.h"

namespace fuzzd {

int64_t RecordLane(Database& db, const RunContext& context, const LaneKey& key,
                   int64_t corpus_bytes) {
  return db
      .Int(
          R"(INSERT INTO lanes (build, name, language, packed, settings, corpus_bytes, last_run, endless)
                   VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
                   ON CONFLICT DO UPDATE SET corpus_bytes = ?6, last_run = ?7, endless = ?8 RETURNING id)",
          {context.build, key.name, key.language, key.packed, key.settings, corpus_bytes,
           context.run, key.endless})
      .value_or(0);
}

std::optional<CursorRecord> LoadCursor(Database& db, CursorKey key) {
  std::optional<CursorRecord> cursor;
  db.Query(
      "SELECT position, total, probes, gaps, gaps_left_out FROM cursors WHERE lane = ? AND seed = "
      "?",
      {key.lane, key.seed}, [&](Row& row) {
        cursor = {static_cast<uint64_t>(row.Int()), static_cast<uint64_t>(row.Int()), row.Int(),
                  row.Int(), row.Int()};
      });
  if (!cursor) return cursor;
  db.Query("SELECT first, last FROM chunks WHERE lane = ? AND seed = ? AND first >= ?",
           {key.lane, key.seed, cursor->position}, [&](Row& row) {
             const uint64_t first = row.Int();
             cursor->done_ahead[first] = row.Int();
           });
  return cursor;
}

void CreateCursor(Database& db, CursorKey key, const CursorRecord& cursor) {
  db.Execute(
      R"(INSERT OR IGNORE INTO cursors (lane, seed, position, total, gaps, gaps_left_out)
                VALUES (?, ?, ?, ?, ?, ?))",
      {key.lane, key.seed, cursor.position, cursor.total, cursor.gaps, cursor.gaps_left_out});
}

uint64_t FarthestPosition(Database& db, const std::string& target, const std::string& lane,
                          const std::string& language) {
  return db
      .Int(R"(SELECT max(position) FROM lanes JOIN cursors ON lane = lanes.id
                   JOIN builds ON builds.id = build JOIN pins ON pins.id = pin
                   WHERE target = ? AND name = ? AND language = ? AND total = ?)",
           {target, lane, language, kEndless})
      .value_or(0);
}

bool StoreChunk(Database& db, const RunContext& context, const ChunkRecord& chunk,
                const ChunkResult& result) {
  const auto [lane, seed] = chunk.cursor;
  // Retention folds old chunks into one, so the same start is not the only way to overlap.
  const std::optional<int64_t> reached = db.Int(
      "SELECT last FROM chunks WHERE lane = ? AND seed = ? AND first < ? ORDER BY first DESC LIMIT "
      "1",
      {lane, seed, chunk.end});
  if (static_cast<uint64_t>(reached.value_or(0)) > chunk.begin) return false;
  db.Execute("INSERT INTO chunks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
             {lane, seed, chunk.begin, chunk.end, context.run, result.probes, result.skipped,
              result.hits.size(), chunk.time.count(), result.quarantined.size()});
  db.Execute("UPDATE cursors SET probes = probes + ? WHERE lane = ? AND seed = ?",
             {result.probes, lane, seed});
  while (db.Execute(R"(UPDATE cursors SET position = chunks.last FROM chunks
                       WHERE cursors.lane = ?1 AND cursors.seed = ?2 AND chunks.lane = ?1
                         AND chunks.seed = ?2 AND chunks.first = cursors.position)",
                    {lane, seed}) > 0) {
  }
  return true;
}

void StoreCoverage(Database& db, int64_t lane, const CoverageCell& cell) {
  db.Execute(
      "INSERT INTO coverage VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET failing = failing OR "
      "?4",
      {lane, cell.context, cell.kind, cell.failing});
}

void ForEachCovered(Database& db, int64_t lane,
                    const std::function<void(const CoverageCell&)>& visit) {
  db.Query("SELECT context, kind, failing FROM coverage WHERE lane = ?", {lane},
           [&](Row& row) { visit({row.Text(), row.Text(), row.Bool()}); });
}

void StoreVisit(Database& db, const RunContext& context, const std::string& lane,
                const std::string& path) {
  db.Execute("INSERT OR REPLACE INTO visits VALUES (?, ?, ?, ?)",
             {context.target, lane, path, context.run});
}

int64_t CountVisited(Database& db, const RunContext& context) {
  return db
      .Int("SELECT count(DISTINCT path) FROM visits WHERE target = ? AND run = ?",
           {context.target, context.run})
      .value_or(0);
}

std::map<uint64_t, int64_t> LoadVisits(Database& db, const std::string& target,
                                       const std::string& lane) {
  std::map<uint64_t, int64_t> visits;
  db.Query("SELECT path, run FROM visits WHERE target = ? AND lane = ?", {target, lane},
           [&](Row& row) {
             const uint64_t path = Hash64(row.Text());
             visits[path] = row.Int();
           });
  return visits;
}

}  // namespace fuzzd
