#include "service/store/workers.h"

#include "generators/base/names.h"

namespace fuzzd {
namespace {

// A coordinator stores its workers every second, for as long as it lives.
constexpr double kSecondsToStale = 10;

// Of a row `a` of set_aside.
const std::string kIsStillAside = R"(NOT EXISTS (
    SELECT 1 FROM chunks k WHERE k.lane = a.lane AND k.seed = a.seed AND k.first < a.last
                             AND k.last > a.first))";

}  // namespace

void StoreWorkers(Database& db, const RunContext& context, std::span<const WorkerStatus> workers) {
  db.Transact([&] {
    db.Execute("DELETE FROM workers WHERE target = ?", {context.target});
    int64_t threads = 0;
    for (const WorkerStatus& one : workers) {
      db.Execute("INSERT INTO workers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                 {context.target, context.run, WallTime(), one.name, one.version, one.threads,
                  NameOf(one.state), one.reason, one.probes, one.chunks, one.shrunk,
                  one.probes_per_second, one.busy, one.seen_at});
      threads += one.state == WorkerState::kWorking ? one.threads : 0;
    }
    // The estimates of the time left go by this.
    if (threads > 0) db.Execute("UPDATE runs SET jobs = ? WHERE id = ?", {threads, context.run});
  });
}

std::vector<WorkerStatus> LoadWorkers(Database& db, int64_t run) {
  std::vector<WorkerStatus> workers;
  db.Query(
      R"(SELECT name, version, threads,
                     iif(stored_at < ? AND state IN ('preparing', 'working'), 'idle', state),
                     reason, probes, chunks, shrunk, probes_per_second, busy, seen_at
              FROM workers WHERE run = ? ORDER BY name)",
      {WallTime() - kSecondsToStale, run}, [&](Row& row) {
        workers.push_back({row.Text(), row.Text(), row.Int(), ParseName<WorkerState>(row.Text()),
                           row.Text(), row.Int(), row.Int(), row.Int(), row.Real(), row.Real(),
                           row.Real()});
      });
  return workers;
}

void StoreSetAside(Database& db, const ChunkRecord& chunk, const Strings& workers) {
  db.Execute("INSERT OR REPLACE INTO set_aside VALUES (?, ?, ?, ?, ?)",
             {chunk.cursor.lane, chunk.cursor.seed, chunk.begin, chunk.end, EncodeList(workers)});
}

bool SkipSetAside(Database& db, CursorKey key, CursorRecord& cursor) {
  bool any = false;
  db.Query("SELECT first, last FROM set_aside a WHERE lane = ? AND seed = ? AND " + kIsStillAside,
           {key.lane, key.seed}, [&](Row& row) {
             const uint64_t first = row.Int();
             cursor.done_ahead[first] = row.Int();
             any = true;
           });
  return any;
}

std::vector<SetAsideChunk> LoadSetAside(Database& db, int64_t build) {
  std::vector<SetAsideChunk> chunks;
  db.Query(
      R"(SELECT name, lanes.language, iif(origin = ?, NULL, path), first, last, workers
              FROM set_aside a JOIN lanes ON lanes.id = lane JOIN seeds ON seeds.id = seed
              WHERE build = ? AND )" +
          kIsStillAside + " ORDER BY 1, 2, 3, 4",
      {static_cast<int>(Origin::kStandIn), build}, [&](Row& row) {
        chunks.push_back({row.Text(), row.Text(), row.MaybeText(), static_cast<uint64_t>(row.Int()),
                          static_cast<uint64_t>(row.Int()), DecodeList(row.Text())});
      });
  return chunks;
}

}  // namespace fuzzd
