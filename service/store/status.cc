#include "service/store/status.h"

#include <algorithm>
#include "service/store/findings.h"

namespace fuzzd {
namespace {

std::vector<LaneStatus> LoadLanes(Database& db, int64_t build) {
  std::vector<LaneStatus> lanes;
  db.Query(
      R"(SELECT name, language, packed, k.probes, k.skipped, k.hits, c.seeds, c.done, c.position, c.total,
                k.seconds / jobs, corpus_bytes, c.bytes, complete
         FROM lanes JOIN runs ON runs.id = last_run
         LEFT JOIN (SELECT lane, sum(probes) AS probes, sum(skipped) AS skipped, sum(hits) AS hits,
                           sum(seconds) AS seconds FROM chunks GROUP BY lane) k ON k.lane = lanes.id
         LEFT JOIN (SELECT lane, count(*) AS seeds, sum(position = total) AS done, sum(position) AS position,
                           sum(total) AS total, sum(iif(origin = 0, size, 0)) AS bytes
                    FROM cursors JOIN seeds ON seeds.id = seed GROUP BY lane) c ON c.lane = lanes.id
         WHERE lanes.build = ? ORDER BY language, lanes.id)",
      {build}, [&](Row& row) {
        LaneStatus lane{row.Text(), row.Text(), row.Bool(), row.Int(), row.Int(),
                        row.Int(),  row.Int(),  row.Int(),  row.Int(), row.Int()};
        const double seconds = row.Real();
        const double corpus_bytes = row.Real();
        const double opened_bytes = row.Real();
        if (row.Bool()) {
          lane.time_left = Seconds(0);
        } else if (lane.position > 0) {
          // The files that have no cursor yet are taken to be like those that have.
          const double scale = std::max(1.0, corpus_bytes / std::max(1.0, opened_bytes));
          const auto done = static_cast<double>(lane.position);
          lane.time_left =
              Seconds(seconds * (scale * static_cast<double>(lane.total) - done) / done);
        }
        lanes.push_back(std::move(lane));
      });
  return lanes;
}

std::vector<CoverageStatus> LoadCoverage(Database& db, int64_t build) {
  std::vector<CoverageStatus> all;
  db.Query(R"(SELECT language, count(DISTINCT context), count(DISTINCT iif(packed, NULL, context)),
                     count(DISTINCT iif(failing, context, NULL))
              FROM lanes LEFT JOIN coverage ON lane = lanes.id WHERE build = ? GROUP BY language)",
           {build},
           [&](Row& row) { all.push_back({row.Text(), row.Int(), row.Int(), row.Int()}); });
  for (CoverageStatus& status : all) {
    db.Query(R"(SELECT sum(gaps), sum(gaps_left_out) FROM (
                  SELECT DISTINCT seed, gaps, gaps_left_out FROM cursors JOIN lanes ON lanes.id = lane
                  WHERE build = ? AND language = ?))",
             {build, status.language}, [&](Row& row) {
               status.gaps = row.Int();
               status.gaps_left_out = row.Int();
             });
  }
  return all;
}

}  // namespace

std::vector<TargetStatus> LoadStatus(Database& db) {
  std::vector<TargetStatus> targets;
  // With max(), SQLite takes the other columns from the row that has it.
  db.Query(R"(SELECT target, hash, version, count(*), started_at, complete, build, max(runs.id)
              FROM runs JOIN builds ON builds.id = build JOIN pins ON pins.id = pin
              GROUP BY target ORDER BY target)",
           {}, [&](Row& row) {
             TargetStatus status{row.Text(), row.Text(), row.Text(),
                                 row.Int(),  row.Real(), row.Bool()};
             const int64_t build = row.Int();
             status.findings = CountShrunk(db, status.target);
             status.lanes = LoadLanes(db, build);
             status.coverage = LoadCoverage(db, build);
             targets.push_back(std::move(status));
           });
  return targets;
}

}  // namespace fuzzd
