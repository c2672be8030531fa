#include "generators/base/error.h"
#include "service/cli/client.h"
#include "service/cli/command_line.h"
#include "service/reduce/reducer.h"
#include "service/report/text.h"
#include "service/store/findings.h"
#include "service/store/hits.h"
#include "service/store/search.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

struct BaselineChanges {
  std::vector<Finding> added;
  std::vector<Finding> dropped;
  // What the budget left.
  int64_t unshrunk = 0;
  int64_t unchecked = 0;
};

int PrintChanges(const Request& request, const Baseline& baseline, const BaselineChanges& changes) {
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
  json["unshrunk"] = changes.unshrunk;
  json["unchecked"] = changes.unchecked;
  if (changes.unshrunk + changes.unchecked > 0) {
    Log("the budget ended with {} not shrunk and {} not rechecked; another update goes on with "
        "them",
        Count(changes.unshrunk, "group"), Count(changes.unchecked, "finding"));
  }
  Print(request.json
            ? Dump(json)
            : TextTable(rows) +
                  fmt::format("{}: {} added, {} dropped, {} in all, {} without a reason\n",
                              baseline.file().string(), changes.added.size(),
                              changes.dropped.size(), baseline.entries().size(), without_reason));
  return kExitPassed;
}

// A fresh state has only the entry's input to go by, so that has to be one that still fails.
Finding Revive(Database& db, Judges& judges, const Finding& listed, Finding stored) {
  const auto fails = [&](const Finding& finding) {
    return Replay(judges, std::array{Sighting::Of(db, finding)})[0] == Presence::kPresent;
  };
  if (!stored.IsPresent() || fails(listed)) return listed;
  if (stored.outdated && stored.original) {
    const Hit hit = LoadHit(db, *stored.original);
    stored.language = hit.language;
    stored.args = hit.args;
    stored.minimal = hit.ToCase();
    stored.signing.clear();
  }
  return fails(stored) ? stored : listed;
}

void Update(const Request& request, const Config& config, const std::string& target,
            Clock::time_point end, BaselineChanges& changes) {
  Request one = request;
  one.target.name = target;
  Stop stop;
  Session session(StateLock::ForCommand(request.state), config, one.Spec(config, Prefer::kState),
                  request.against, stop, request.UseOfPin());
  Database& db = session.db().alone();
  stop.SetDeadline(end);
  session.Recheck(false, request.Jobs());
  const bool rechecked_all = !stop.Requested();
  changes.unshrunk += FinishShrinking(session, request.Jobs());
  stop.SetDeadline(kNever);
  stop.Check();
  Judges judges(session.target(), stop);
  const Reviver revive = std::bind_front(Revive, std::ref(db), std::ref(judges));
  Baseline::Change(config.baseline, db, [&](Baseline& baseline) {
    for (const Finding& finding : ListFindings(db, {.target = session.context().target})) {
      const bool listed = baseline.entries().contains(finding.id);
      const bool is_checked = finding.checked_build == session.context().build;
      if (!is_checked && !rechecked_all) {
        ++changes.unchecked;
      } else if (finding.state == State::kFixed && is_checked) {
        if (baseline.Remove(finding.id)) changes.dropped.push_back(finding);
      } else if (listed || (finding.IsPresent() && finding.shrunk && !finding.ignored_because)) {
        baseline.Put(db, finding, listed ? "" : finding.known_because.value_or(request.reason),
                     revive);
        if (!listed) changes.added.push_back(finding);
      }
    }
  });
}

int BaselineListCommand(const Request& request) {
  Client(request).Show("/baseline");
  return kExitPassed;
}

int BaselineAddCommand(const Request& request) {
  Database db = request.OpenState();
  BaselineChanges changes;
  const auto add = [&](Baseline& baseline) {
    for (const std::string& id : request.operands) {
      const Finding named = LoadFinding(db, id);
      changes.added.push_back(LoadFinding(db, named.merged_into.value_or(named.id)));
      baseline.Put(db, changes.added.back(), request.reason);
    }
  };
  return PrintChanges(request, Baseline::Change(request.LoadConfig().baseline, db, add), changes);
}

int BaselineRemoveCommand(const Request& request) {
  Database db = request.OpenState();
  BaselineChanges changes;
  const auto remove = [&](Baseline& baseline) {
    baseline.Import(db);
    for (const std::string& id : request.operands) {
      changes.dropped.push_back(LoadFinding(db, id));
      if (!baseline.Remove(changes.dropped.back().id))
        Fail("{} is not an entry of {}", id, baseline.file().string());
    }
  };
  return PrintChanges(request, Baseline::Change(request.LoadConfig().baseline, db, remove),
                      changes);
}

int BaselineUpdateCommand(const Request& request) {
  const Config config = request.LoadConfig();
  Database db = request.OpenState();
  Strings targets = ListTargets(db);
  const TargetChoice& choice = request.target;
  if (targets.empty() || !choice.name.empty() || !choice.exe.empty() || !choice.command.empty())
    targets = {choice.name};
  BaselineChanges changes;
  const std::optional<Seconds> budget = request.Budget();
  for (size_t i = 0; i < targets.size(); ++i) {
    const double share = static_cast<double>(i + 1) / static_cast<double>(targets.size());
    Update(request, config, targets[i], budget ? After(*budget * share, request.start) : kNever,
           changes);
  }
  return PrintChanges(request, Baseline(config.baseline), changes);
}

}  // namespace

void AddBaselineCommands(CommandLine& line) {
  auto& r = line.NewRequest<Request>();
  Flags baseline =
      line.Add(r, "baseline", BaselineListCommand, "List or change the accepted findings",
               {"update --reason 'before 1.0'", "list"});
  for (Flags list : {baseline, line.Add(r, "baseline list", BaselineListCommand, "List the entries",
                                        {"--baseline ci/fuzzd.baseline"})}) {
    list.Baseline();
    line.AllowServer(list, {});
  }

  Flags update = line.Add(r, "baseline update", BaselineUpdateCommand,
                          "Add the open findings that are not ignored, and drop the fixed",
                          {"--target NAME --reason 'before 1.0'"});
  update.Session();
  update.Against();
  update.Budget();
  update.Value("--reason", r.reason, "TEXT", "The reason for the new entries");

  Flags add = line.Add(r, "baseline add", BaselineAddCommand,
                       "Accept findings, or set their reason", {"ID --reason 'issue 123'"});
  add.Operands("ID", 1, CommandLine::kMany, "Findings");
  add.Baseline();
  add.Value("--reason", r.reason, "TEXT", "A reason, or an upstream link");

  Flags remove = line.Add(r, "baseline remove", BaselineRemoveCommand, "Drop entries", {"ID"});
  remove.Operands("ID", 1, CommandLine::kMany, "Findings");
  remove.Baseline();
}

}  // namespace fuzzd
