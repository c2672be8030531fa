#include "service/api/routes.h"

#include "service/api/replays.h"

#include "service/report/listings.h"
#include "service/report/reach.h"
#include "service/store/activity.h"

#include "service/api/findings.h"
#include "service/store/pins.h"
#include "service/store/status.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

DaemonStatus StatusOfDaemon(const Service& service, Database& db) {
  if (service.daemon != nullptr)
    return {true, service.daemon->config_error(), service.daemon->agenda().Survey()};
  return HasDaemon(service.state) ? DaemonStatus{.sweeping = true, .health = LoadHealth(db)}
                                  : DaemonStatus{.health = LoadFaults(db)};
}

Json SuitesOf(const Service& service, Database& db, const Call& call, bool with_runs) {
  std::shared_ptr<const Config> config;
  try {
    config = service.config();
  } catch (const Error& error) {
    LogOnce(fmt::format("warning: {}", error.what()));
  }
  SuiteQuery query{.target = call.Text("target"), .with_runs = with_runs};
  if (config && (service.daemon != nullptr || IsFile(config->file))) query.config = config.get();
  if (query.config != nullptr)
    query.inputs = service.daemon != nullptr ? service.daemon->suite_inputs()
                                             : service.suite_watch->Look(*config);
  return SuitesJson(db, query);
}

Reply GetHealth(const Service& /*service*/, Database& db, const Call& /*call*/) {
  db.Int("SELECT 1 FROM findings LIMIT 1");
  return Reply::OfJson({{"status", "ok"}});
}

Reply GetStatus(const Service& service, Database& db, const Call& call) {
  const Json suites = SuitesOf(service, db, call, false);
  return call.Show(StatusListing(db, StatusOfDaemon(service, db), suites, call.Text("target")));
}

Reply GetMetrics(const Service& service, Database& db, const Call& /*call*/) {
  return {200, "text/plain; version=0.0.4; charset=utf-8",
          MetricsText(db, StatusOfDaemon(service, db))};
}

Reply GetRuns(const Service& /*service*/, Database& db, const Call& call) {
  const Page<RunRecord> page = ListRuns(db, call.Text("target"), call.Page());
  Json json = PageJson(page.total, call.Page());
  json["runs"] = Json::array();
  for (const RunRecord& run : page.items) {
    json["runs"].push_back({{"id", run.id},
                            {"target", run.target},
                            {"pin", run.pin},
                            {"version", run.version},
                            {"jobs", run.jobs},
                            {"started_at", run.started_at},
                            {"ended_at", OrNull(run.ended_at)},
                            {"complete", run.complete},
                            {"probes", run.probes},
                            {"hits", run.hits}});
  }
  return Reply::OfJson(json);
}

Reply GetLanes(const Service& /*service*/, Database& db, const Call& call) {
  Json lanes = Json::array();
  for (const TargetStatus& target : LoadStatus(db, {}, call.Text("target"))) {
    for (const LaneStatus& lane : target.lanes)
      lanes.emplace_back(Json{{"target", target.target}}).update(LaneJson(lane));
  }
  return Reply::OfJson({{"lanes", lanes}});
}

Reply GetPins(const Service& /*service*/, Database& db, const Call& call) {
  std::vector<PinRecord> pins = ListPins(db, call.Text("target"));
  if (call.Flag("all") != true) std::erase_if(pins, std::mem_fn(&PinRecord::pruned));
  return call.Show(PinsListing(pins));
}

Reply GetTimeline(const Service& /*service*/, Database& db, const Call& call) {
  const Timeline timeline = LoadTimeline(db, call.Text("target"), call.Time("since").value_or(0));
  Json points = Json::array();
  for (const Moment& one : timeline.points)
    points.push_back(
        {{"at", one.at}, {"probes", one.probes}, {"hits", one.hits}, {"open", one.open}});
  return Reply::OfJson({{"step", timeline.step}, {"points", points}});
}

Reply GetCoverage(const Service& /*service*/, Database& db, const Call& call) {
  const CoverageFilter filter{call.Text("target"), call.Text("language"), call.Text("q"),
                              call.Flag("failing") == true, call.Flag("untried") == true};
  CoverageMap map;
  db.Read([&] { map = LoadCoverageMap(db, filter, call.Page()); });
  Json contexts = Json::array();
  for (const CoverageRow& row : map.rows.items) {
    Json cells = Json::object();
    Json findings = Json::object();
    for (const auto& [kind, count] : row.findings) {
      cells[kind] = count > 0 ? "failing" : "clean";
      if (count > 0) findings[kind] = count;
    }
    contexts.push_back({{"context", row.context}, {"cells", cells}, {"findings", findings}});
  }
  Json summary = CoverageJson(map.status);
  summary.erase("language");
  summary["kinds_untried"] = map.kinds_untried;
  Json json = PageJson(map.rows.total, call.Page());
  json.update({{"target", UnlessEmpty(map.target)},
               {"language", UnlessEmpty(map.status.language)},
               {"languages", map.languages},
               {"summary", summary},
               {"kinds", map.kinds},
               {"contexts", contexts}});
  return Reply::OfJson(json);
}

Reply GetReach(const Service& /*service*/, Database& db, const Call& call) {
  Strings targets = call.Text("target").empty() ? ListTargets(db) : Strings{call.Text("target")};
  const auto build_of = [&](const std::string& target) {
    return LastSweptBuild(db, target).value_or(0);
  };
  std::erase_if(targets, [&](const std::string& target) {
    return !LoadReachStatus(db, target, build_of(target));
  });
  if (targets.empty())
    Fail<NotFound>("no coverage of {} has been read; docs/formatters.md says which targets have it",
                   call.Text("target").empty() ? "any target" : call.Text("target"));
  if (targets.size() > 1) Fail("say which target: {}", Join(targets, ", "));
  const std::string format = call.Choice("format", {"json", "text", "lcov"});
  if (format == "lcov") return Reply::OfText(ReachAsLcov(db, build_of(targets[0])));
  const ReachStatus reach =
      LoadReachStatus(db, targets[0], build_of(targets[0])).value_or(ReachStatus());
  if (format == "text") return Reply::OfText(ReachText(reach, true));
  Json json = {{"target", targets[0]}};
  json.update(ReachJson(reach));
  return Reply::OfJson(json);
}

Reply GetConformance(const Service& service, Database& db, const Call& call) {
  return Reply::OfJson({{"suites", SuitesOf(service, db, call, true)}});
}

Agenda& AgendaOf(const Service& service) {
  if (service.daemon == nullptr)
    throw Refusal(409, "this fuzzd only serves; it has no config, or was given --no-sweep");
  return service.daemon->agenda();
}

Reply Accepted(const Service& service, Database& db, const std::string& target) {
  service.daemon->Save(db);
  return Reply::OfJson(
      {{"target", target}, {"health", HealthJson(AgendaOf(service).Survey()[target])}}, 202);
}

Reply PostRun(const Service& service, Database& db, const Call& call) {
  const std::optional<std::string> time = StringIn(call.Object({"for"}), "for");
  AgendaOf(service).RequestRun(call.name,
                               time ? std::optional(ParseDuration(*time)) : std::nullopt);
  return Accepted(service, db, call.name);
}

Reply PostStop(const Service& service, Database& db, const Call& call) {
  call.Object({});
  AgendaOf(service).RequestStop(call.name);
  return Accepted(service, db, call.name);
}

}  // namespace

const std::vector<Route>& Routes() {
  static const std::vector<Route> kRoutes = {
      {"GET", "/healthz", {}, GetHealth},
      {"GET", "/status", {"target", "format"}, GetStatus},
      {"GET", "/metrics", {}, GetMetrics},
      {"GET", "/findings", FilterParametersAnd({"sort", "limit", "offset", "format"}), GetFindings},
      {"GET", "/families", FilterParametersAnd({"limit", "offset"}), GetFamilies},
      {"GET", "/findings/*", {"format"}, GetFinding},
      {"GET", "/repro", {"label", "target", "pin", "format"}, GetRepro},
      {"GET", "/runs", {"target", "limit", "offset"}, GetRuns},
      {"GET", "/lanes", {"target"}, GetLanes},
      {"GET", "/pins", {"target", "all", "format"}, GetPins},
      {"GET", "/baseline", {"format"}, GetBaseline},
      {"GET", "/timeline", {"target", "since"}, GetTimeline},
      {"GET",
       "/coverage",
       {"target", "language", "q", "failing", "untried", "limit", "offset"},
       GetCoverage},
      {"GET", "/reach", {"target", "format"}, GetReach},
      {"GET", "/conformance", {"target"}, GetConformance},
      {"POST", "/findings/*/replay", {}, PostReplay},
      {"POST", "/findings/*/triage", {}, PostTriage},
      {"POST", "/targets/*/seen", {}, PostSeen},
      {"POST", "/targets/*/run", {}, PostRun},
      {"POST", "/targets/*/stop", {}, PostStop}};
  return kRoutes;
}

}  // namespace fuzzd
