#include "service/report/suite_status.h"

#include "service/config/suites.h"
#include "service/store/suite_runs.h"

namespace fuzzd {
namespace {

using RunsBySuite = std::map<std::pair<std::string, std::string>, std::vector<SuiteRun>>;

RunsBySuite LoadRunsBySuite(Database& db, const SuiteQuery& query) {
  RunsBySuite all;
  if (query.config != nullptr) {
    for (const auto& [name, suite] : query.config->suites) {
      const std::string target = TargetOfSuite(*query.config, suite);
      if (query.target.empty() || target == query.target) all[{name, target}];
    }
  }
  for (SuiteRun& run : ListSuiteRuns(db, query.target, query.with_runs)) {
    const std::pair key(run.suite, run.target);
    if (query.config == nullptr || all.contains(key)) all[key].push_back(std::move(run));
  }
  return all;
}

std::string WhyStale(const SuiteRun& run, const SuiteQuery& query) {
  const auto found = query.inputs.find(run.target);
  const SuiteInputs now = found == query.inputs.end() ? SuiteInputs() : found->second;
  if (now.build == "") return "the target's build cannot be found";
  if (now.build ? now.build != run.build : !run.is_of_last_sweep)
    return "the target's build has changed since it ran";
  if (now.stamps.contains(run.suite) && !run.stamp.starts_with(now.stamps.at(run.suite)))
    return "its files or keys have changed since it ran";
  return "";
}

Json VerdictOf(const std::string& target, const std::vector<SuiteRun>& runs,
               const SuiteQuery& query) {
  const auto without_run = [](std::string_view state, const std::string& reason) {
    return Json{{"state", state}, {"failed", 0}, {"stale", false}, {"reason", reason}};
  };
  if (target.empty())
    return without_run("no-target",
                       "it needs a `target` key, as the config does not have exactly one target");
  if (query.config != nullptr && !query.config->targets.contains(target))
    return without_run(
        "no-target",
        fmt::format("the config has no target '{}', so the daemon does not run it", target));
  if (runs.empty())
    return without_run("not-run", "the daemon runs it at the start of the target's next turn");
  const Json summary = Json::parse(runs[0].summary);
  const std::string stale = WhyStale(runs[0], query);
  return {{"state", !summary["error"].is_null() ? "error"
                    : summary["ok"] == true     ? "pass"
                                                : "fail"},
          {"failed", summary["failed"]},
          {"stale", !stale.empty()},
          {"reason", stale.empty() ? summary["error"] : Json(stale)}};
}

}  // namespace

Json SuitesJson(Database& db, const SuiteQuery& query) {
  Json suites = Json::array();
  for (const auto& [key, runs] : LoadRunsBySuite(db, query)) {
    Json& suite =
        suites.emplace_back(Json{{"suite", key.first}, {"target", UnlessEmpty(key.second)}});
    suite.update(VerdictOf(key.second, runs, query));
    if (!query.with_runs) continue;
    suite["runs"] = Json::array();
    for (const SuiteRun& run : runs) {
      suite["runs"]
          .emplace_back(Json{{"pin", run.pin}, {"version", run.version}, {"ran_at", run.ran_at}})
          .update(Json::parse(run.summary));
    }
    suite["latest"] = runs.empty() ? Json() : Json::parse(runs[0].report.value_or("null"));
  }
  return suites;
}

}  // namespace fuzzd
