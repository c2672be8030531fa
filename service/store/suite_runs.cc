#include "service/store/suite_runs.h"

namespace fuzzd {
namespace {

constexpr int kKeptRuns = 20;

const std::string kRuns =
    " FROM suite_runs s JOIN builds b ON b.id = s.build JOIN pins p ON p.id = b.pin ";
const std::string kIdsOfSuite = "SELECT s.id" + kRuns + "WHERE s.suite = ?1 AND p.target = ?2";

}  // namespace

bool IsLatestSuiteRun(Database& db, const RunContext& context, const SuiteRun& run) {
  return db.Int("SELECT build = ?3 AND stamp = ?4 FROM suite_runs WHERE id = (" + kIdsOfSuite +
                    " ORDER BY s.id DESC LIMIT 1)",
                {run.suite, context.target, context.build, run.stamp}) == 1;
}

void StoreSuiteRun(Database& db, const RunContext& context, const SuiteRun& run) {
  db.Transact([&] {
    db.Execute("UPDATE suite_runs SET report = NULL WHERE id IN (" + kIdsOfSuite + ")",
               {run.suite, context.target});
    db.Execute(
        "INSERT INTO suite_runs (suite, build, stamp, ran_at, summary, report) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        {run.suite, context.build, run.stamp, WallTime(), run.summary, run.report});
    db.Execute("DELETE FROM suite_runs WHERE id IN (" + kIdsOfSuite +
                   " ORDER BY s.id DESC LIMIT -1 OFFSET ?3)",
               {run.suite, context.target, kKeptRuns});
  });
}

void KeepOnlySuites(Database& db, const std::string& target, const Strings& suites) {
  for (const std::string& suite :
       db.Texts("SELECT DISTINCT s.suite" + kRuns + "WHERE p.target = ?", {target})) {
    if (!Contains(suites, suite))
      db.Execute("DELETE FROM suite_runs WHERE id IN (" + kIdsOfSuite + ")", {suite, target});
  }
}

std::vector<SuiteRun> ListSuiteRuns(Database& db, const std::string& target, bool with_reports) {
  std::vector<SuiteRun> runs;
  db.Query(
      R"(SELECT s.suite, s.stamp, s.summary, iif(?2, s.report, NULL), p.target, p.hash, p.version, s.ran_at, b.key,
                (SELECT build = s.build OR started_at < s.ran_at
                 FROM runs CROSS JOIN builds ON builds.id = build JOIN pins ON pins.id = pin
                 WHERE target = p.target ORDER BY runs.id DESC LIMIT 1) IS NOT 0)" +
          kRuns + "WHERE ?1 IN ('', p.target) ORDER BY s.suite, p.target, s.id DESC",
      {target, with_reports}, [&](Row& row) {
        runs.push_back({row.Text(), row.Text(), row.Text(), row.MaybeText(), row.Text(), row.Text(),
                        row.Text(), row.Real(), row.Text(), row.Bool()});
      });
  return runs;
}

}  // namespace fuzzd
