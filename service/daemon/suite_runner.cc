#include "service/daemon/suite_runner.h"

#include "service/config/suites.h"
#include "service/report/conformance.h"
#include "service/store/suite_runs.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

Json SummaryOf(const SuiteReport& report, const std::string& error) {
  Strings failing;
  for (const CaseResult& one : report.cases) {
    if (one.status() == CaseStatus::kFail) failing.push_back(one.fixture.id);
  }
  return {{"ok", error.empty() && report.ok()},         {"error", UnlessEmpty(error)},
          {"passed", report.Count(CaseStatus::kPass)},  {"failed", failing.size()},
          {"skipped", report.Count(CaseStatus::kSkip)}, {"failing", failing}};
}

void RunSuite(Session& session, const Suite& suite, int jobs) {
  Database& db = session.db().alone();
  const Target& target = session.target();
  SuiteRun run{.suite = suite.name};
  SuiteReport report;
  std::string error;
  try {
    Collection collection = Collection::Read(suite, session.stop());
    run.stamp = collection.stamp;
    if (IsLatestSuiteRun(db, session.context(), run)) return;
    report = Conform(suite, std::move(collection),
                     {[&] { return target.spec(); }, [&]() -> const Target& { return target; }},
                     {.jobs = jobs}, session.stop());
    run.report = Dump(ConformanceJson({&report, 1}));
  } catch (const Error& cause) {
    error = cause.what();
    run.stamp += error;  // So it is tried again in each turn.
    if (IsLatestSuiteRun(db, session.context(), run)) return;
  }
  run.summary = Dump(SummaryOf(report, error));
  StoreSuiteRun(db, session.context(), run);
  Log("{}: the suite {} {}", session.context().target, suite.name,
      !error.empty() ? "could not run: " + error
      : report.ok()  ? "passes"
                     : "fails");
}

}  // namespace

Suite AsTheDaemonRuns(Suite suite) {
  suite.ratchets.clear();
  suite.since.clear();
  return suite;
}

void RunSuites(const Config& config, Session& session, int jobs) {
  const std::string& target = session.context().target;
  Strings names;
  for (const Suite& suite : SuitesOfTarget(config, target)) {
    names.push_back(suite.name);
    RunSuite(session, AsTheDaemonRuns(suite), jobs);
  }
  KeepOnlySuites(session.db().alone(), target, names);
}

}  // namespace fuzzd
