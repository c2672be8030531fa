#include "generators/base/error.h"
#include "service/cli/commands.h"
#include "service/report/json.h"
#include "service/report/listings.h"
#include "service/report/text.h"
#include "service/store/findings.h"
#include "service/store/hits.h"
#include "service/store/search.h"
#include "service/triage/reducer.h"

namespace fuzzd {
namespace {

struct Changes {
  std::vector<Finding> added;
  std::vector<Finding> dropped;
};

int Report(const Request& request, const Baseline& baseline, const Changes& changes) {
  Json json = {{"file", baseline.file()}, {"entries", baseline.entries().size()}};
  std::vector<Strings> rows;
  for (const auto& [verb, findings] :
       {std::pair("added", &changes.added), {"dropped", &changes.dropped}}) {
    json[verb] = Json::array();
    for (const Finding& finding : *findings) {
      json[verb].push_back(finding.id);
      rows.push_back({verb, finding.id, std::string(NameOf(finding.oracle)),
                      OneLine(finding.minimal.input, 72)});
    }
  }
  const int64_t without_reason = std::ranges::count_if(
      baseline.entries(), [](const auto& entry) { return entry.second.reason.empty(); });
  json["without_reason"] = without_reason;
  Print(request.json
            ? Dump(json)
            : TextTable(rows) +
                  fmt::format("{}: {} added, {} dropped, {} in all, {} without a reason\n",
                              baseline.file().string(), changes.added.size(),
                              changes.dropped.size(), baseline.entries().size(), without_reason));
  return kExitPassed;
}

// A fresh state has only the entry's input to go by, so that has to be one that still fails.
Finding Revive(Database& db, Workbench& bench, const Finding& listed, const Finding& stored) {
  if (!stored.IsPresent() || !bench.variants().CanJudge(stored.language, stored.oracle) ||
      Reproduces(bench, listed))
    return listed;
  if (Reproduces(bench, stored)) return stored;
  if (!stored.original) return listed;
  const StoredHit hit = LoadHit(db, *stored.original);
  Judge& judge = bench.For(hit.language, hit.args);
  const Specimen specimen =
      Specimen::Of(judge.dialect().language(), hit.seed, hit.edits, hit.relation);
  Finding revived = stored;
  revived.args = hit.args;
  for (const Case& input : {Reduce(judge, {specimen})[0].specimen.ToCase(), hit.ToCase()}) {
    revived.minimal = input;
    if (Reproduces(bench, revived)) return revived;
  }
  return listed;
}

void Update(const Request& request, const Config& config, const std::string& target,
            Changes& changes) {
  Request one = request;
  one.target.name = target;
  Stop stop;
  Session session(StateLock::ForCommand(request.state), config, one.Spec(config, Prefer::kState),
                  request.against, stop, request.UseOfPin());
  Database& db = session.db().alone();
  Recheck(session.db(), session.context(), session.variants(), false, request.Jobs(), stop);
  FinishShrinking(session, request.Jobs());
  stop.Check();
  Workbench bench(session.variants(), stop);
  const Reviver revive = std::bind_front(Revive, std::ref(db), std::ref(bench));
  Baseline::Change(config.baseline, db, [&](Baseline& baseline) {
    for (const Finding& finding : ListFindings(db, {.target = session.context().target})) {
      const bool listed = baseline.entries().contains(finding.id);
      if (finding.state == State::kFixed && finding.checked_build == session.context().build) {
        if (baseline.Remove(finding.id)) changes.dropped.push_back(finding);
      } else if (listed || (finding.IsPresent() && finding.shrunk && !finding.ignored_because)) {
        baseline.Put(db, finding, listed ? "" : request.reason, revive);
        if (!listed) changes.added.push_back(finding);
      }
    }
  });
}

}  // namespace

int BaselineListCommand(const Request& request) {
  return PrintListing(request, BaselineListing(Baseline(request.LoadConfig().baseline)));
}

int BaselineAddCommand(const Request& request) {
  Database db = request.OpenState();
  Changes changes;
  const auto add = [&](Baseline& baseline) {
    for (const std::string& id : request.operands) {
      const Finding named = LoadFinding(db, id);
      changes.added.push_back(LoadFinding(db, named.merged_into.value_or(named.id)));
      baseline.Put(db, changes.added.back(), request.reason);
    }
  };
  return Report(request, Baseline::Change(request.LoadConfig().baseline, db, add), changes);
}

int BaselineRemoveCommand(const Request& request) {
  Database db = request.OpenState();
  Changes changes;
  const auto remove = [&](Baseline& baseline) {
    baseline.Import(db);
    for (const std::string& id : request.operands) {
      changes.dropped.push_back(LoadFinding(db, id));
      if (!baseline.Remove(changes.dropped.back().id))
        Fail("{} is not an entry of {}", id, baseline.file().string());
    }
  };
  return Report(request, Baseline::Change(request.LoadConfig().baseline, db, remove), changes);
}

int BaselineUpdateCommand(const Request& request) {
  const Config config = request.LoadConfig();
  Database db = request.OpenState();
  Strings targets = ListTargets(db);
  const TargetChoice& choice = request.target;
  if (targets.empty() || !choice.name.empty() || !choice.exe.empty() || !choice.command.empty())
    targets = {choice.name};
  Changes changes;
  for (const std::string& target : targets) Update(request, config, target, changes);
  return Report(request, Baseline(config.baseline), changes);
}

}  // namespace fuzzd
