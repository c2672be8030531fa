#include "service/api/routes.h"

#include "service/api/replays.h"
#include "service/finding/by_hand.h"
#include "service/report/listings.h"
#include "service/report/reach.h"
#include "service/store/activity.h"
#include "service/store/findings.h"
#include "service/store/pins.h"
#include "service/store/status.h"
#include "service/store/suite_runs.h"

namespace fuzzd {
namespace {

Json PageJson(int64_t total, Paging paging) {
  return {{"total", total}, {"limit", paging.limit}, {"offset", paging.offset}};
}

DaemonStatus StatusOfDaemon(const Service& service, Database& db) {
  if (service.daemon != nullptr)
    return {true, service.daemon->config_error(), service.daemon->agenda().Survey()};
  return HasDaemon(service.state) ? DaemonStatus{.sweeping = true, .health = LoadHealth(db)}
                                  : DaemonStatus();
}

Reply GetHealth(const Service& /*service*/, Database& db, const Call& /*call*/) {
  db.Int("SELECT 1 FROM findings LIMIT 1");
  return Reply::OfJson({{"status", "ok"}});
}

Reply GetStatus(const Service& service, Database& db, const Call& call) {
  return call.Show(StatusListing(db, StatusOfDaemon(service, db), call.Text("target")));
}

Reply GetMetrics(const Service& service, Database& db, const Call& /*call*/) {
  return {200, "text/plain; version=0.0.4; charset=utf-8",
          MetricsText(db, StatusOfDaemon(service, db))};
}

Reply GetFindings(const Service& /*service*/, Database& db, const Call& call) {
  FindingFilter filter{.target = call.Text("target"),
                       .unconfirmed = call.Flag("all") == true,
                       .shrunk = call.Flag("shrunk"),
                       .language = call.Text("language"),
                       .since = call.Time("since"),
                       .until = call.Time("until"),
                       .text = call.Text("q"),
                       .lane = call.Text("lane"),
                       .context = call.Text("context"),
                       .kind = call.Text("kind")};
  if (!filter.lane.empty() && filter.lane != kShrinkLane && !Contains(LaneNames(db), filter.lane))
    Fail("there is no lane '{}'; the lanes are {}", filter.lane, Join(LaneNames(db), ", "));
  if (!call.Text("oracle").empty()) filter.oracle = ParseName<Oracle>(call.Text("oracle"));
  if (!call.Text("state").empty()) filter.standing = ParseName<Standing>(call.Text("state"));
  const Order order =
      call.Text("sort").empty() ? Order::kSeverity : ParseName<Order>(call.Text("sort"));
  if (call.WantsText()) return Reply::OfText(FindingsPageText(db, filter, order, call.Page()));
  if (!filter.shrunk && !filter.unconfirmed && call.Flag("waiting") != true) filter.shrunk = true;
  Json json;
  db.Read([&] {
    json = PageJson(CountFindings(db, filter), call.Page());
    FindingFilter waiting = filter;
    waiting.shrunk = false;
    waiting.standing = filter.standing.value_or(Standing::kOpen);
    json["waiting"] = CountFindings(db, waiting);
    Json& list = json["findings"] = Json::array();
    for (const Finding& finding : ListFindings(db, filter, order, call.Page()))
      list.push_back(FindingJson(db, finding));
  });
  return Reply::OfJson(json);
}

Reply GetFinding(const Service& /*service*/, Database& db, const Call& call) {
  return call.Show(FindingListing(db, call.name));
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

Baseline BaselineOf(const Service& service) {
  try {
    return Baseline(service.config()->baseline);
  } catch (const Error& error) {
    throw Refusal(500, error.what());
  }
}

Reply GetBaseline(const Service& service, Database& /*db*/, const Call& call) {
  return call.Show(BaselineListing(BaselineOf(service)));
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
  const CoverageMap map = LoadCoverageMap(
      db,
      {call.Text("target"), call.Text("language"), call.Text("q"), call.Flag("failing") == true},
      call.Page());
  Json contexts = Json::array();
  for (const CoverageRow& row : map.rows.items) {
    Json cells = Json::object();
    for (const auto& [kind, failing] : row.failing) cells[kind] = failing ? "failing" : "clean";
    contexts.push_back({{"context", row.context}, {"cells", cells}});
  }
  Json json = PageJson(map.rows.total, call.Page());
  json.update({{"target", UnlessEmpty(map.target)},
               {"language", UnlessEmpty(map.language)},
               {"languages", map.languages},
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
    Fail<NotFound>("no coverage of {} has been read; docs/coverage.md says which targets have it",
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

Reply GetConformance(const Service& /*service*/, Database& db, const Call& call) {
  Json suites = Json::array();
  for (const SuiteRun& run : ListSuiteRuns(db, call.Text("target"))) {
    if (suites.empty() || suites.back()["suite"] != run.suite ||
        suites.back()["target"] != run.target) {
      suites.push_back({{"suite", run.suite},
                        {"target", run.target},
                        {"runs", Json::array()},
                        {"latest", Json::parse(run.report.value_or("null"))}});
    }
    suites.back()["runs"]
        .emplace_back(Json{{"pin", run.pin}, {"version", run.version}, {"ran_at", run.ran_at}})
        .update(Json::parse(run.summary));
  }
  return Reply::OfJson({{"suites", suites}});
}

// They are compared as JSON shows them, as a note from the command line need not be UTF-8.
void CheckOldNote(Database& db, const std::string& id, const Json& change) {
  const std::optional<std::string> old_note = StringIn(change, "old_note");
  if (!old_note) return;
  if (!change.contains("note")) Fail("old_note: it needs note, the text to replace it with");
  if (Dump(Json(LoadFinding(db, id).note)) != Dump(Json(*old_note)))
    throw Refusal(409, "the note has changed since it was read, so nothing was saved");
}

Reply PostTriage(const Service& service, Database& db, const Call& call) {
  const Json change =
      call.Object({"ignore", "note", "old_note", "add_note", "merge_into", "unmerge", "split"});
  if (change.empty())
    Fail("the body asks for no change; give ignore, note, add_note, merge_into, unmerge or split");
  if (change.value("unmerge", Json(true)) != true) Fail("unmerge: expected true");
  Strings changed;
  db.Transact([&] {
    CheckOldNote(db, call.name, change);
    if (change.contains("ignore"))
      changed = {IgnoreFinding(
          db, call.name, change["ignore"].is_null() ? std::nullopt : StringIn(change, "ignore"))};
    if (const auto note = StringIn(change, "note"))
      changed = {NoteFinding(db, call.name, *note, true)};
    if (const auto note = StringIn(change, "add_note"))
      changed = {NoteFinding(db, call.name, *note, false)};
    if (const auto into = StringIn(change, "merge_into")) {
      Merge(db, LoadFinding(db, *into), LoadFinding(db, call.name));
      changed = {RootOf(db, *into)};
    }
    // Last, as it may write the baseline, which no rollback undoes.
    if (const auto parts = StringIn(change, "split"); parts || change.contains("unmerge"))
      changed = SplitFinding(db, BaselineOf(service).file(), call.name,
                             parts ? Split(*parts, '\n') : Strings());
  });
  Reply reply = Reply::OfJson(FindingListing(db, call.name).json);
  reply.headers[kFindingsHeader] = Join(changed, " ");
  return reply;
}

Agenda& AgendaOf(const Service& service) {
  if (service.daemon == nullptr)
    throw Refusal(409, "this fuzzd only serves; it has no config, or was given --no-sweep");
  return service.daemon->agenda();
}

Reply Accepted(Agenda& agenda, const std::string& target) {
  return Reply::OfJson({{"target", target}, {"health", HealthJson(agenda.Survey()[target])}}, 202);
}

Reply PostRun(const Service& service, Database& /*db*/, const Call& call) {
  const std::optional<std::string> time = StringIn(call.Object({"for"}), "for");
  AgendaOf(service).RequestRun(call.name,
                               time ? std::optional(ParseDuration(*time)) : std::nullopt);
  return Accepted(AgendaOf(service), call.name);
}

Reply PostStop(const Service& service, Database& /*db*/, const Call& call) {
  call.Object({});
  AgendaOf(service).RequestStop(call.name);
  return Accepted(AgendaOf(service), call.name);
}

}  // namespace

const std::vector<Route>& Routes() {
  static const std::vector<Route> kRoutes = {
      {"GET", "/healthz", {}, GetHealth},
      {"GET", "/status", {"target", "format"}, GetStatus},
      {"GET", "/metrics", {}, GetMetrics},
      {"GET",
       "/findings",
       {"target", "oracle", "state", "lane", "language", "since", "until", "q", "context", "kind",
        "shrunk", "waiting", "all", "sort", "limit", "offset", "format"},
       GetFindings},
      {"GET", "/findings/*", {"format"}, GetFinding},
      {"GET", "/repro", {"label", "target", "format"}, GetRepro},
      {"GET", "/runs", {"target", "limit", "offset"}, GetRuns},
      {"GET", "/lanes", {"target"}, GetLanes},
      {"GET", "/pins", {"target", "all", "format"}, GetPins},
      {"GET", "/baseline", {"format"}, GetBaseline},
      {"GET", "/timeline", {"target", "since"}, GetTimeline},
      {"GET", "/coverage", {"target", "language", "q", "failing", "limit", "offset"}, GetCoverage},
      {"GET", "/reach", {"target", "format"}, GetReach},
      {"GET", "/conformance", {"target"}, GetConformance},
      {"POST", "/findings/*/replay", {}, PostReplay},
      {"POST", "/findings/*/triage", {}, PostTriage},
      {"POST", "/targets/*/run", {}, PostRun},
      {"POST", "/targets/*/stop", {}, PostStop}};
  return kRoutes;
}

}  // namespace fuzzd
