#include "service/store/status.h"

#include <algorithm>

#include "service/store/pins.h"
#include "service/store/search.h"

namespace fuzzd {
namespace {

std::vector<LaneStatus> LoadLanes(Database& db, int64_t build) {
  std::vector<LaneStatus> lanes;
  db.Query(
      R"(SELECT name, language, packed, sum(k.probes), sum(k.skipped), sum(k.hits), sum(c.seeds),
                sum(c.done), sum(c.position), sum(c.total), sum(k.quarantined), max(endless), sum(c.ahead),
                sum(k.seconds / jobs), sum(corpus_bytes), sum(c.bytes), min(complete)
         FROM lanes JOIN runs ON runs.id = last_run
         LEFT JOIN (SELECT lane, sum(probes) AS probes, sum(skipped) AS skipped, sum(hits) AS hits,
                           sum(quarantined) AS quarantined, sum(seconds) AS seconds FROM chunks
                    WHERE lane IN (SELECT id FROM lanes WHERE build = ?1) GROUP BY lane) k ON k.lane = lanes.id
         LEFT JOIN (SELECT lane, count(*) AS seeds, sum(position = total) AS done, sum(position) AS position,
                           sum(iif(total = ?2, position, total)) AS total, sum(iif(origin IN (0, 6), size + 1, 0)) AS bytes,
                           sum((SELECT sum(last - first) FROM chunks WHERE chunks.lane = cursors.lane
                                AND chunks.seed = cursors.seed AND first > position)) AS ahead
                    FROM cursors JOIN seeds ON seeds.id = seed
                    WHERE lane IN (SELECT id FROM lanes WHERE build = ?1) GROUP BY lane) c ON c.lane = lanes.id
         WHERE lanes.build = ?1 GROUP BY language, name, packed ORDER BY language, min(lanes.id))",
      {build, kEndless}, [&](Row& row) {
        LaneStatus lane{row.Text(), row.Text(), row.Bool(), row.Int(), row.Int(),
                        row.Int(),  row.Int(),  row.Int(),  row.Int(), row.Int(),
                        row.Int(),  row.Bool(), row.Int()};
        const double seconds = row.Real();
        const double corpus_bytes = row.Real();
        const double opened_bytes = row.Real();
        if (lane.endless) {
          lane.total = 0;
        } else if (row.Bool()) {
          lane.progress = 1;
          lane.time_left = Seconds(0);
        } else if (lane.position > 0) {
          // The files that have no cursor yet are taken to be like those that have.
          const double scale = std::max(1.0, corpus_bytes / std::max(1.0, opened_bytes));
          lane.progress =
              static_cast<double>(lane.position) / (scale * static_cast<double>(lane.total));
          lane.time_left = Seconds(seconds * (1 - lane.progress) / lane.progress);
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

// A daemon sweeps in many short runs, so those with under an hour between them count as one, up to
// a day.
double StartOfLastSweep(Database& db, const std::string& target, double last_start) {
  constexpr double kLongestPause = 3600;
  double start = last_start;
  db.Query(R"(SELECT started_at, coalesce(ended_at, active_at, started_at)
              FROM runs JOIN builds ON builds.id = build JOIN pins ON pins.id = pin
              WHERE target = ? AND started_at > ? ORDER BY started_at DESC)",
           {target, last_start - kSecondsPerDay}, [&](Row& row) {
             const double began = row.Real();
             if (start - row.Real() < kLongestPause) start = began;
           });
  return start;
}

void AddFindings(Database& db, TargetStatus& status) {
  FindingFilter open{.target = status.target, .standing = Standing::kOpen, .shrunk = false};
  status.unshrunk = CountFindings(db, open);
  open.shrunk = true;
  status.findings = CountFindings(db, open);
  open.since = status.new_since =
      StartOfLastSweep(db, status.target, status.last_started_at.value_or(0));
  status.new_findings = CountFindings(db, open);
}

const std::string kCells =
    " FROM lanes JOIN coverage ON lane = lanes.id WHERE build = ?1 AND language = ?2";

std::string OrFirst(const std::string& given, const Strings& all) {
  return given.empty() && !all.empty() ? all[0] : given;
}

}  // namespace

std::vector<TargetStatus> LoadStatus(Database& db, const HealthByTarget& health,
                                     const std::string& only) {
  std::vector<TargetStatus> targets;
  // With max(), SQLite takes the other columns from the row that has it.
  db.Query(R"(SELECT target, hash, version, count(*), started_at, complete, build, max(runs.id)
              FROM runs JOIN builds ON builds.id = build JOIN pins ON pins.id = pin
              WHERE ? IN ('', target) GROUP BY target)",
           {only}, [&](Row& row) {
             TargetStatus status{row.Text(), row.Text(), row.Text(),
                                 row.Int(),  row.Real(), row.Bool()};
             const int64_t build = row.Int();
             status.workers = LoadWorkers(db, row.Int());
             status.set_aside = LoadSetAside(db, build);
             AddFindings(db, status);
             status.lanes = LoadLanes(db, build);
             status.coverage = LoadCoverage(db, build);
             status.reach = LoadReachStatus(db, status.target, build);
             targets.push_back(std::move(status));
           });
  for (const auto& [name, one] : health) {
    if (!only.empty() && name != only) continue;
    auto status = std::ranges::find(targets, name, &TargetStatus::target);
    if (status == targets.end()) status = targets.insert(status, {name});
    status->health = one;
  }
  std::ranges::sort(targets, {}, &TargetStatus::target);
  return targets;
}

Strings ListLaneNames(Database& db) {
  return db.Texts("SELECT DISTINCT name FROM lanes ORDER BY 1");
}

CoverageMap LoadCoverageMap(Database& db, const CoverageFilter& filter, Paging paging) {
  CoverageMap map{OrFirst(filter.target, ListTargets(db))};
  const std::optional<int64_t> build = LastSweptBuild(db, map.target);
  map.languages =
      db.Texts("SELECT DISTINCT language FROM lanes WHERE build = ? ORDER BY 1", {build});
  map.language = OrFirst(filter.language, map.languages);
  map.kinds = db.Texts("SELECT kind" + kCells + " GROUP BY kind ORDER BY min(name), kind",
                       {build, map.language});
  const Strings contexts =
      db.Texts("SELECT context" + kCells + R"( AND instr(lower(context), lower(?3))
      GROUP BY context HAVING max(failing) >= ?4 ORDER BY count(DISTINCT iif(failing, kind, NULL)) DESC, context)",
               {build, map.language, filter.text, filter.only_failing});
  map.rows.total = std::ssize(contexts);
  for (int64_t i = paging.offset; i < map.rows.total && std::ssize(map.rows.items) != paging.limit;
       ++i) {
    CoverageRow& one = map.rows.items.emplace_back(CoverageRow{contexts[i]});
    db.Query("SELECT kind, failing" + kCells + " AND context = ?3",
             {build, map.language, one.context}, [&](Row& row) {
               bool& failing = one.failing[row.Text()];
               failing |= row.Bool();
             });
  }
  return map;
}

}  // namespace fuzzd
