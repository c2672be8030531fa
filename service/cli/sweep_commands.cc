#include "generators/base/error.h"
#include "service/cli/commands.h"
#include "service/report/fleet.h"
#include "service/report/json.h"
#include "service/report/junit.h"
#include "service/report/listings.h"
#include "service/report/markdown.h"
#include "service/report/text.h"
#include "service/store/hits.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

constexpr size_t kRowsAfterRun = 20;

void PrintSome(std::vector<Finding> findings) {
  const std::string unshrunk = LeaveOutUnshrunk(findings);
  Print(FindingsTable(std::span(findings).first(std::min(findings.size(), kRowsAfterRun))));
  if (findings.size() > kRowsAfterRun)
    Print(fmt::format("... and {} more: `fuzzctl findings` lists all\n",
                      findings.size() - kRowsAfterRun));
  if (!findings.empty() || !unshrunk.empty()) Print(unshrunk + "\n");
}

void WriteHits(const Request& request, Session& session) {
  MakeFolders(request.out);
  for (const std::string& lane : request.lanes) {
    ForEachHitOfLane(session.db().alone(), session.context(), lane, [&](const StoredHit& hit) {
      const Label label = Label::Parse(hit.label).value_or(Label());
      WriteFile(Path(request.out) / (AsFileName(label.Suffix() + "-" + label.hash) +
                                     Path(label.path).extension().string()),
                hit.ToCase().input);
    });
  }
}

std::string_view ChangeOf(const Rechecked& one) {
  if (one.presence == Presence::kUnknown) return "could not run";
  if (one.presence == Presence::kGone) return "fixed";
  return one.finding.IsPresent() ? "open" : "reopened";
}

// A target of the config forgets `--exe` with the end of the command.
Strings ReproCommandOf(const Request& request, const Config& config, const Finding& finding) {
  Strings argv = {"fuzzctl", "repro", finding.id};
  if (!request.target.exe.empty() && config.targets.contains(finding.target))
    argv.insert(argv.end(), {"--exe", request.target.exe});
  return argv;
}

int Sweep(const Request& request, bool& has_junit) {
  const Config config = request.LoadConfig();
  const RunOptions options{config.sweep,   request.start,    request.Budget(),
                           request.Jobs(), request.only_new, request.Fleet()};
  if (!request.baseline.empty() && !std::filesystem::exists(config.baseline)) {
    Fail("there is no baseline {}; `fuzzctl baseline update` writes one", request.baseline);
  }
  Stop stop;
  Session session(StateLock::ForCommand(request.state), config,
                  request.Spec(config, Prefer::kConfig), request.against, stop);
  const RunReport report = Run(session, options);
  const Gate& gate = report.gate;
  if (request.json) {
    Print(Dump(RunJson(report)));
  } else {
    if (!report.workers.empty()) Print(WorkersTable(report.workers) + "\n");
    PrintSome(gate.known);
    PrintSome(gate.failing);
    Print(
        Printable(Join(SummaryLines(report), "\n") + "\n" + BaselineNotes(gate, config.baseline)));
    const auto first = std::ranges::max_element(gate.failing, {}, &Finding::shrunk);
    if (first != gate.failing.end())
      Print(fmt::format("To see one: {}\n", ShellQuote(ReproCommandOf(request, config, *first))));
  }
  request.AppendSummary(JobSummary(report));
  if (!request.out.empty()) WriteHits(request, session);
  if (!request.junit.empty()) ReplaceFile(request.junit, JUnitReport(report));
  has_junit = true;
  if (gate.passed() && report.interrupted)
    Fail("stopped by a signal; the next run goes on from here");
  if (gate.passed() && !report.set_aside.empty()) {
    Fail("{} could not be swept, as workers kept dying; a run without --nats tries again",
         Count(std::ssize(report.set_aside), "chunk"));
  }
  return gate.passed() ? kExitPassed : kExitFindings;
}

}  // namespace

int RunCommand(const Request& request) {
  // An earlier run's file must not speak for this one, however it ends.
  if (IsFile(request.junit)) ReplaceFile(request.junit, JUnitOfError("the run did not finish"));
  bool has_junit = false;
  try {
    return Sweep(request, has_junit);
  } catch (const std::exception& error) {
    if (!request.junit.empty() && !has_junit)
      ReplaceFile(request.junit, JUnitOfError(error.what()));
    throw;
  }
}

int RecheckCommand(const Request& request) {
  const Config config = request.LoadConfig();
  Stop stop;
  Session session(StateLock::ForCommand(request.state), config,
                  request.Spec(config, Prefer::kState), request.against, stop, request.UseOfPin());
  const std::vector<Rechecked> results =
      Recheck(session.db(), session.context(), session.variants(), true, request.Jobs(), stop);
  stop.Check();
  const Gate gate = DecideGate(session.db().alone(), session.context(), session.variants());
  const Pin& pin = session.target().pin();
  Json list = Json::array();
  std::vector<Strings> rows;
  std::map<std::string_view, int> counts;
  for (const Rechecked& one : results) {
    list.push_back({{"id", one.finding.id}, {"result", ChangeOf(one)}});
    ++counts[ChangeOf(one)];
    rows.push_back(
        {one.finding.id, std::string(NameOf(one.finding.oracle)), std::string(ChangeOf(one))});
  }
  if (request.json) {
    Json json = {{"target", session.context().target}, {"pin", pin.hash}, {"findings", list}};
    json.update(GateJson(gate));
    Print(Dump(json));
  } else {
    std::string line =
        fmt::format("{}: replayed {}", NameBuild(session.context().target, pin.version, pin.hash),
                    Count(std::ssize(results), "finding"));
    for (const auto& [change, count] : counts) line += fmt::format(", {} {}", count, change);
    Print(TextTable(rows) + Printable(line + "\n" + BaselineNotes(gate, config.baseline)));
  }
  if (!results.empty() && std::ranges::count(results, Presence::kUnknown, &Rechecked::presence) ==
                              std::ssize(results)) {
    Fail("no finding could be replayed, as the target fails on all of them in another way");
  }
  return gate.passed() ? kExitPassed : kExitFindings;
}

int StatusCommand(const Request& request) {
  Database db = request.OpenState();
  request.CheckTargetName(db);
  const Listing listing =
      StatusListing(db, StoredDaemonStatus(request.state, db), request.target.name);
  if (listing.text.empty())
    Log("nothing has been swept in {} yet; start with `fuzzctl run`", request.state);
  return PrintListing(request, listing);
}

}  // namespace fuzzd
