#include "service/store/activity.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include "service/store/search.h"

namespace fuzzd {
namespace {

constexpr int64_t kSecondsPerRow = 10;
constexpr int64_t kMostPoints = 200;
constexpr const char* kRunsOfTarget =
    " FROM runs JOIN builds ON builds.id = build JOIN pins ON pins.id = pin WHERE ?1 IN ('', "
    "target)";
constexpr const char* kEventsOfTarget =
    R"( FROM finding_events e CROSS JOIN findings ON id = finding
    WHERE ?1 IN ('', target) AND shrunk AND merged_into IS NULL AND ignored_because IS NULL)";

}  // namespace

void StartRun(Database& db, RunContext& context, int jobs) {
  context.run = db.Int(R"(INSERT INTO runs (build, reference, jobs, started_at)
                          VALUES (?, (SELECT pin FROM builds WHERE id = ?), ?, ?) RETURNING id)",
                       {context.build, context.reference, jobs, WallTime()});
}

void RecordActivity(Database& db, const RunContext& context, int64_t probes, int64_t hits,
                    Seconds time) {
  const double now = WallTime();
  db.Execute(
      "UPDATE runs SET probes = probes + ?, hit_count = hit_count + ?, active_at = ? WHERE id = ?",
      {probes, hits, now, context.run});
  const double start = now - time.count();
  // Spread over the rows that the time touches, or the rate would be all peaks.
  const auto until = [&](int64_t count, int64_t at) {
    const double share = (static_cast<double>(at) - start) / std::max(time.count(), 1e-6);
    return std::llround(static_cast<double>(count) * std::clamp(share, 0.0, 1.0));
  };
  for (int64_t at = static_cast<int64_t>(start) / kSecondsPerRow * kSecondsPerRow;
       static_cast<double>(at) <= now; at += kSecondsPerRow) {
    db.Execute(R"(INSERT INTO activity VALUES (?1, ?2, ?3, ?4)
                  ON CONFLICT DO UPDATE SET probes = probes + ?3, hits = hits + ?4)",
               {at, context.target, until(probes, at + kSecondsPerRow) - until(probes, at),
                until(hits, at + kSecondsPerRow) - until(hits, at)});
  }
}

void EndRun(Database& db, const RunContext& context, bool complete) {
  db.Execute("UPDATE runs SET ended_at = ?, complete = ? WHERE id = ?",
             {WallTime(), complete, context.run});
}

Page<RunRecord> ListRuns(Database& db, const std::string& target, Paging paging) {
  Page<RunRecord> page{
      db.Int(std::string("SELECT count(*)") + kRunsOfTarget, {target}).value_or(0)};
  db.Query(std::string("SELECT runs.id, target, hash, version, jobs, started_at, ended_at, "
                       "complete, probes, hit_count") +
               kRunsOfTarget + " ORDER BY runs.id DESC LIMIT ?2 OFFSET ?3",
           {target, paging.limit, paging.offset}, [&](Row& row) {
             page.items.push_back({row.Int(), row.Text(), row.Text(), row.Text(), row.Int(),
                                   row.Real(), row.MaybeReal(), row.Bool(), row.Int(), row.Int()});
           });
  return page;
}

Seconds TimeSwept(Database& db, const std::string& target, double since) {
  Seconds time{};
  db.Query(std::string("SELECT total(coalesce(ended_at, active_at) - started_at)") + kRunsOfTarget +
               " AND started_at >= ?2",
           {target, since}, [&](Row& row) { time = Seconds(row.Real()); });
  return time;
}

Timeline LoadTimeline(Database& db, const std::string& target, double since) {
  const std::optional<int64_t> first = db.Int(
      "SELECT at FROM activity WHERE at > 0 AND at >= ?2 AND ?1 IN ('', target) ORDER BY at LIMIT "
      "1",
      {target, since});
  if (!first) return {kSecondsPerRow};
  const int64_t last = std::max(*first, static_cast<int64_t>(WallTime()));
  Timeline timeline{((last - *first) / kSecondsPerRow / kMostPoints + 1) * kSecondsPerRow};
  std::vector<Moment>& points = timeline.points;
  for (int64_t at = *first; at <= last; at += timeline.step) points.push_back({at});
  // A sweep may have added rows since `last` was read.
  const auto point = [&](Row& row) -> Moment& {
    return points[std::min(row.Int(), std::ssize(points) - 1)];
  };
  db.Query(R"(SELECT (at - ?2) / ?3, sum(probes), sum(hits) FROM activity
              WHERE at >= ?2 AND ?1 IN ('', target) GROUP BY 1)",
           {target, *first, timeline.step}, [&](Row& row) {
             Moment& moment = point(row);
             moment.probes += row.Int();
             moment.hits += row.Int();
           });
  db.Query(std::string(R"(SELECT CAST((at - ?2) / ?3 AS INTEGER),
                     sum(iif(e.state = 'fixed', -1, e.state IN ('open', 'reopened'))))") +
               kEventsOfTarget + " AND at >= ?2 GROUP BY 1",
           {target, *first, timeline.step}, [&](Row& row) {
             Moment& moment = point(row);
             moment.open += row.Int();
           });
  // So far `open` holds the change. The count is known for now, and is worked backwards.
  int64_t open = CountFindings(db, {.target = target, .standing = Standing::kOpen, .shrunk = true});
  for (size_t i = points.size(); i-- > 0;)
    open -= std::exchange(points[i].open, std::max<int64_t>(open, 0));
  return timeline;
}

std::vector<Totals> LoadTotals(Database& db) {
  std::vector<Totals> totals;
  db.Query("SELECT target, sum(probes), sum(hits) FROM activity GROUP BY target", {},
           [&](Row& row) { totals.push_back({row.Text(), row.Int(), row.Int()}); });
  return totals;
}

}  // namespace fuzzd
