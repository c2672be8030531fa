#include "generators/base/error.h"
#include "service/cli/client.h"
#include "service/cli/command_line.h"
#include "service/config/suites.h"
#include "service/fleet/coordinator.h"
#include "service/report/failures.h"
#include "service/report/fleet.h"
#include "service/report/json.h"
#include "service/report/junit.h"
#include "service/report/markdown.h"
#include "service/report/sarif.h"
#include "service/report/text.h"
#include "service/store/activity.h"
#include "service/store/hits.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

struct SweepRequest : Request {
  bool exact = false;
  std::string half;
  Strings vary;
  bool keeps_folders = false;
  std::optional<int> shrink_percent;
  bool only_new = false;
  bool passes_unchanged = false;
  std::string junit;
  std::string sarif;
  std::string lease;
};

constexpr size_t kRowsAfterRun = 20;

void PrintSome(std::vector<Finding> findings) {
  const std::string unshrunk = LeaveOutUnshrunk(findings);
  Print(FindingsTable(std::span(findings).first(std::min(findings.size(), kRowsAfterRun))));
  if (findings.size() > kRowsAfterRun)
    Print(fmt::format("... and {} more: `fuzzctl findings` lists all\n",
                      findings.size() - kRowsAfterRun));
  if (!findings.empty() || !unshrunk.empty()) Print(unshrunk + "\n");
}

// The outputs are mostly still in the cache.
void PrintFailures(Session& session, const Gate& gate) {
  constexpr Seconds kTimeForOutputs(20);
  session.stop().SetDeadline(After(kTimeForOutputs));
  Judges judges(session.target(), session.stop());
  Print(FailuresText(session.db().alone(), judges, gate));
}

void WriteHits(const SweepRequest& request, Session& session) {
  MakeFolders(request.out);
  for (const std::string& lane : request.lanes) {
    ForEachHitOfLane(session.db().alone(), session.context(), lane, [&](const Hit& hit) {
      const Label& label = hit.label;
      WriteFile(Path(request.out) / (AsFileName(label.Suffix() + "-" + label.hash) +
                                     Path(label.path).extension().string()),
                hit.ToCase().input);
    });
  }
}

std::string_view ChangeOf(const Rechecked& one) {
  if (one.presence == Presence::kUnknown) return "could not run";
  if (one.presence == Presence::kGone) return "fixed";
  if (!one.finding.IsPresent()) return "reopened";
  return one.is_fixed_in_part() ? "fixed in part" : "open";
}

// A target of the config forgets `--exe` with the end of the command.
Strings ReproCommandOf(const SweepRequest& request, const Config& config, const Finding& finding) {
  Strings argv = {"fuzzctl", "repro", finding.id};
  if (!request.target.exe.empty() && config.targets.contains(finding.target))
    argv.insert(argv.end(), {"--exe", request.target.exe});
  return argv;
}

SarifPlaces PlacesOf(const Config& config, const Target& target) {
  SarifPlaces places{std::filesystem::current_path(), {}, config.baseline, config.file};
  for (const PinnedFile& file : target.pin().files) places.build.push_back(file.path);
  return places;
}

int PassUnchanged(const SweepRequest& request, std::string_view note) {
  Print(request.json ? Dump({{"passed", true}, {"unchanged", true}})
                     : fmt::format("passed: {}\n", note));
  request.AppendSummary(
      fmt::format("## fuzzd: passed, as the build is unchanged\n\n{}\n\n", MarkdownCode(note)));
  if (!request.junit.empty()) ReplaceFile(request.junit, JUnitOfNote(note));
  if (!request.sarif.empty()) ReplaceFile(request.sarif, SarifOfNote(note));
  return kExitPassed;
}

int Sweep(const SweepRequest& request, bool& has_reports) {
  Config config = request.LoadConfig();
  config.shrink_percent = request.shrink_percent.value_or(config.shrink_percent);
  RunOptions options{config.sweep, request.start, request.Budget(), request.Jobs(),
                     request.only_new};
  options.sweep.exact = request.exact;
  options.sweep.vary = request.vary;
  options.sweep.settings.keeps_folders = request.keeps_folders;
  if (!request.half.empty()) options.sweep.half = ParseName<Half>(request.half);
  FleetSettings fleet = request.fleet;
  if (!request.lease.empty()) fleet.lease = ParseDuration(request.lease);
  if (!fleet.url.empty()) fleet.Check();
  if (!request.baseline.empty() && !std::filesystem::exists(config.baseline)) {
    Fail("there is no baseline {}; `fuzzctl baseline update` writes one", request.baseline);
  }
  Stop stop;
  Session session(StateLock::ForCommand(request.state), config,
                  request.Spec(config, Prefer::kConfig), request.against, stop);
  options.sweep.paths = SweepRoots(config, session, request.operands);
  options.executor = WorkersFor(fleet, session.target());
  const RunReport report = Run(session, options);
  const Gate& gate = report.gate;
  if (request.json) {
    Print(Dump(RunJson(report)));
  } else {
    if (!report.workers.empty()) Print(WorkersTable(report.workers) + "\n");
    PrintSome(gate.known);
    PrintFailures(session, gate);
    Print(
        Printable(Join(SummaryLines(report), "\n") + "\n" + BaselineNotes(gate, config.baseline)));
    const auto first = std::ranges::max_element(gate.failing, {}, &Finding::shrunk);
    if (first != gate.failing.end())
      Print(fmt::format("To see one: {}\n", ShellQuote(ReproCommandOf(request, config, *first))));
  }
  request.AppendSummary(JobSummary(report));
  if (!request.out.empty()) WriteHits(request, session);
  if (!request.junit.empty()) ReplaceFile(request.junit, JUnitReport(report));
  if (!request.sarif.empty())
    ReplaceFile(request.sarif, SarifReport(report, PlacesOf(config, session.target())));
  has_reports = true;
  const bool has_failures = !gate.failing.empty() || !gate.stale.empty();
  if (!has_failures && report.interrupted)
    Fail("stopped by a signal; the next run goes on from here");
  if (!has_failures && gate.is_unfinished)
    Fail("there was no time to replay every hit on the reference; the next run goes on with them");
  if (gate.passed() && !report.set_aside.empty()) {
    Fail("{} could not be swept, as workers kept dying; a run without --nats tries again",
         Count(std::ssize(report.set_aside), "chunk"));
  }
  return gate.passed() ? kExitPassed : kExitFindings;
}

int Steer(const SweepRequest& request, const std::string& verb, const Json& body) {
  const std::string& target = request.target.name;
  if (target.empty()) Fail("name one of the daemon's targets with --target");
  const Reply reply = Client(request).Post("/targets/*/" + verb, target, body);
  Print(request.json ? Dump(JsonOf(reply))
                     : fmt::format("asked the daemon to {} {}\n", verb, target));
  return kExitPassed;
}

int StopCommand(const SweepRequest& request) {
  if (request.server.empty()) Fail("`stop` is for a daemon's sweep; give its --server URL");
  return Steer(request, "stop", Json::object());
}

int RunCommand(const SweepRequest& request) {
  if (!request.server.empty())
    return Steer(request, "run",
                 request.budget.empty() ? Json::object() : Json{{"for", request.budget}});
  bool has_reports = false;
  try {
    return Sweep(request, has_reports);
  } catch (const std::exception& error) {
    if (request.passes_unchanged && dynamic_cast<const SameBuild*>(&error) != nullptr)
      return PassUnchanged(request, error.what());
    if (has_reports) throw;
    if (!request.junit.empty()) ReplaceFile(request.junit, JUnitOfError(error.what()));
    if (!request.sarif.empty()) ReplaceFile(request.sarif, SarifOfError(error.what()));
    throw;
  }
}

int RecheckCommand(const SweepRequest& request) {
  const Config config = request.LoadConfig();
  Stop stop;
  Session session(StateLock::ForCommand(request.state), config,
                  request.Spec(config, Prefer::kState), request.against, stop, request.UseOfPin());
  std::vector<Rechecked> results = session.Recheck(true, request.Jobs());
  FinishShrinking(session, request.Jobs(), Backlogs::kOutdated, &results);
  Gate gate = session.DecideGate();
  if (session.context().reference) {
    RegressionFinder finder(session.db(), session.context());
    Judges judges(session.target(), stop);
    while (finder.CompareSomeHits(judges)) judges.Trim();
    ConsultReference(session.db().alone(), session.context(), finder, judges, false, gate);
  }
  stop.Check();
  const Pin& pin = session.target().pin();
  Json list = Json::array();
  std::vector<Strings> rows;
  std::map<std::string_view, int> counts;
  for (const Rechecked& one : results) {
    // To a script, one that is fixed in part is open.
    const bool in_part = one.is_fixed_in_part();
    list.push_back({{"id", one.finding.id},
                    {"result", in_part && one.finding.IsPresent() ? "open" : ChangeOf(one)},
                    {"fixed_in_part", in_part}});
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
    for (const auto& [id, sighting] : gate.regressions)
      line += fmt::format("\nregression: {} has an input that passes on the reference; see {}", id,
                          ShellQuote({"fuzzctl", "repro", sighting.label}));
    Print(TextTable(rows) + Printable(line + "\n" + BaselineNotes(gate, config.baseline)));
  }
  if (!results.empty() && std::ranges::count(results, Presence::kUnknown, &Rechecked::presence) ==
                              std::ssize(results)) {
    Fail("no finding could be replayed, as the target fails on all of them in another way");
  }
  return gate.passed() ? kExitPassed : kExitFindings;
}

int StatusCommand(const SweepRequest& request) {
  Client client(request);
  client.Show("/status", "", {{"target", request.target.name}});
  if (request.server.empty() && ListRuns(client.db(), request.target.name, {.limit = 0}).total == 0)
    Log("nothing has been swept in {} yet; start with `fuzzctl run`", request.state);
  return kExitPassed;
}

}  // namespace

void AddSweepCommands(CommandLine& line) {
  auto& r = line.NewRequest<SweepRequest>();
  Flags run = line.Add(
      r, "run", RunCommand, "Sweep a target, going on from the last run",
      {"--target NAME --for 5m src/", "--target NAME --exe build/myfmt --against old/myfmt",
       "--for 5m src/ -- ./myfmt --stdin", "--lane gaps --seed 1 --for 2m --junit fuzzd.xml"});
  run.Operands("PATH", 0, CommandLine::kMany, "Files or trees [the bundled corpus]");
  run.Session();
  run.Budget();
  Strings lanes;
  for (const auto& bundled : MakeLanes({})) lanes.push_back(bundled->name);
  CLI::Option* lane = run.Value("--lane", r.lanes, "NAME",
                                "Only this lane: " + Join(lanes, ", ") + ", or one of the config");
  run.Value("-o,--out", r.out, "DIR", "Write the input of each of that lane's hits here")
      ->needs(lane);
  run.Value("--vary", r.vary, "OPTION", "Also sweep under other values of this option, or of all");
  run.Programs();
  run.Switch("--keep", r.keeps_folders, "Leave the project lane's folders in the state folder");
  run.Switch("--exact", r.exact, "Run each probe alone, without packing");
  run.LaneKey<int64_t>("--pairs-cap", "pairs", "cap", "N",
                       "Pairs for each declaration; 0 for all [400]")
      ->check(CLI::Range(0, INT32_MAX));
  run.Value("--half", r.half, "HALF", "Probe files as written, as formatted, or both");
  run.Value("--seed", r.seed, "N",
            "Fix the order of the files and the random modules, as for a pull-request gate");
  run.Value("--shrink-percent", r.shrink_percent, "N", "Shrinking's share of the budget")
      ->check(CLI::Range(0, 90));
  CLI::Option* against = run.Against();
  run.Switch("--only-new", r.only_new, "Fail only on what the other build does not do")
      ->needs(against);
  run.Switch("--pass-unchanged", r.passes_unchanged,
             "Pass with a note if the other build is the same")
      ->needs(against);
  // An earlier run's file must not speak for this one, however it ends.
  const auto outdate = [](CLI::Option* option, std::string (*of_error)(std::string_view)) {
    option->trigger_on_parse()->each([of_error](const std::string& file) {
      if (IsFile(file)) ReplaceFile(file, of_error("the run did not finish"));
    });
  };
  outdate(run.Value("--junit", r.junit, "FILE", "Write JUnit XML"), JUnitOfError);
  outdate(run.Value("--sarif", r.sarif, "FILE", "Write SARIF, which points at the suspects"),
          SarifOfError);
  run.Summary();
  run.Value("--lease", r.lease, "DURATION", "How long a silent worker keeps its chunks [15s]")
      ->needs(run.Broker()->excludes("--keep"));

  line.AllowInference(run);
  line.AllowServer(run, {"--target", "--for"});

  Flags recheck = line.Add(r, "recheck", RecheckCommand, "Replay the findings on the current build",
                           {"--target NAME --exe build/myfmt"});
  recheck.Session();
  recheck.Against();

  Flags status = line.Add(r, "status", StatusCommand, "Show how far each target has been swept",
                          {"--target NAME", "--server http://127.0.0.1:8471"});
  status.TargetName();
  line.AllowServer(status, {"--target"});

  Flags stop = line.Add(r, "stop", StopCommand, "Make a daemon stop sweeping a target",
                        {"--target NAME --server http://127.0.0.1:8471"});
  stop.TargetName();
  line.AllowServer(stop, {"--target"});
}

}  // namespace fuzzd
