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

void AddFindingsOfLanes(Database& db, TargetStatus& status) {
  db.Query(fmt::format(R"(SELECT lane, t.language, count(DISTINCT coalesce(f.merged_into, f.id))
                          FROM {} AND f.target = ? GROUP BY 1, 2)",
                       kLatestTallies),
           {status.target}, [&](Row& row) {
             const std::string name = row.Text();
             const std::string language = row.Text();
             const int64_t findings = row.Int();
             for (LaneStatus& lane : status.lanes) {
               if (lane.name == name && lane.language == language) lane.findings = findings;
             }
           });
}

void AddFindings(Database& db, TargetStatus& status) {
  FindingFilter open{.target = status.target, .standing = Standing::kOpen, .shrunk = false};
  status.unshrunk = CountFindings(db, open);
  open.shrunk = true;
  status.findings = CountFindings(db, open);
  open.novelty = Novelty::kRegression;
  status.regressions = CountFindings(db, open);
  const FindingFilter unseen{.target = status.target, .only_new = true};
  status.new_findings = CountFindings(db, unseen);
  std::tie(status.new_since, status.new_until) = OpeningTimes(db, unseen);
  AddFindingsOfLanes(db, status);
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
             status.lanes = LoadLanes(db, build);
             AddFindings(db, status);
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

}  // namespace fuzzd
