#include "service/report/listings.h"

#include "service/report/fleet.h"
#include "service/report/reach.h"
#include "service/report/text.h"
#include "service/store/findings.h"

namespace fuzzd {
namespace {

std::string Percent(int64_t part, int64_t whole) {
  return fmt::format(
      "{:.1f}%", whole == 0 ? 0 : 100.0 * static_cast<double>(part) / static_cast<double>(whole));
}

std::string CursorsOf(const LaneStatus& lane) {
  return std::to_string(lane.position) + (lane.endless ? "" : fmt::format("/{}", lane.total)) +
         (lane.ahead > 0 ? fmt::format(" +{}", lane.ahead) : "");
}

std::string StatusText(const TargetStatus& target) {
  std::vector<Strings> lanes = {{"LANE", "LANGUAGE", "MODE", "PROBES", "SKIPPED", "HITS", "CURSORS",
                                 "SEEDS DONE", "TIME LEFT"}};
  Seconds left{};
  for (const LaneStatus& lane : target.lanes) {
    left += lane.time_left.value_or(Seconds());
    lanes.push_back({lane.name, lane.language, lane.packed ? "packed" : "exact",
                     std::to_string(lane.probes), std::to_string(lane.skipped),
                     std::to_string(lane.hits), CursorsOf(lane),
                     fmt::format("{}/{}", lane.seeds_done, lane.seeds),
                     lane.time_left ? FormatDuration(*lane.time_left)
                     : lane.endless ? "no end"
                                    : "unknown"});
  }
  std::vector<Strings> coverage = {
      {"LANGUAGE", "CONTEXTS TRIED", "WITH --exact", "FAILING", "GAPS THAT DID NOT PARSE"}};
  for (const CoverageStatus& one : target.coverage) {
    coverage.push_back({one.language, std::to_string(one.contexts_tried),
                        std::to_string(one.contexts_tried_alone),
                        std::to_string(one.contexts_failing),
                        Percent(one.gaps_left_out, one.gaps + one.gaps_left_out)});
  }
  std::string health;
  if (target.health) {
    const std::string& reason = target.health->reason;
    health = fmt::format("in the daemon: {}{}\n", NameOf(target.health->phase),
                         reason.empty() ? "" : ": " + reason);
  }
  for (const std::string& line : SetAsideLines(target.set_aside)) health += line + "\n";
  if (target.runs == 0) return Printable(target.target + ": not swept yet\n" + health);
  return Printable(fmt::format(
             "{}: {}, {}, {}\n{}\n", NameBuild(target.target, target.version, target.pin),
             Count(target.runs, "run"), Count(target.findings, "open finding"),
             target.complete ? "complete" : "about " + FormatDuration(left) + " left", health)) +
         TextTable(lanes) + "\n" + TextTable(coverage) +
         (target.reach ? "\n" + ReachText(*target.reach, false) : "") +
         (target.workers.empty() ? "" : "\n") + WorkersTable(target.workers);
}

Json TargetJson(const TargetStatus& target) {
  Json lanes = Json::array();
  for (const LaneStatus& lane : target.lanes) lanes.push_back(LaneJson(lane));
  Json coverage = Json::array();
  for (const CoverageStatus& one : target.coverage) coverage.push_back(CoverageJson(one));
  Json json = {{"target", target.target},
               {"pin", UnlessEmpty(target.pin)},
               {"version", target.runs > 0 ? Json(target.version) : Json()},
               {"runs", target.runs},
               {"last_started_at", OrNull(target.last_started_at)},
               {"complete", target.complete},
               {"findings", target.findings},
               {"unshrunk", target.unshrunk},
               {"regressions", target.regressions},
               {"new_findings", target.new_findings},
               {"new_since", OrNull(target.new_since)},
               {"new_until", OrNull(target.new_until)},
               {"health", target.health ? HealthJson(*target.health) : Json()},
               {"lanes", lanes},
               {"coverage", coverage},
               {"reach", target.reach ? ReachJson(*target.reach) : Json()}};
  json.update(FleetJson(target.workers, target.set_aside));
  return json;
}

std::string PlaceOf(const PinRecord& record) {
  if (record.pruned) return "pruned";
  return std::string(record.pin.files[0].kept ? "kept" : "in place") +
         (record.held ? ", held" : "");
}

}  // namespace

Json HealthJson(const Health& health) {
  return {{"state", NameOf(health.phase)},
          {"reason", health.reason},
          {"since", health.since},
          {"requested", health.requested}};
}

Json CoverageJson(const CoverageStatus& coverage) {
  return {{"language", coverage.language},
          {"contexts_tried", coverage.contexts_tried},
          {"contexts_tried_exactly", coverage.contexts_tried_alone},
          {"contexts_failing", coverage.contexts_failing},
          {"gaps", coverage.gaps},
          {"gaps_left_out", coverage.gaps_left_out}};
}

Json LaneJson(const LaneStatus& lane) {
  return {{"name", lane.name},
          {"language", lane.language},
          {"packed", lane.packed},
          {"probes", lane.probes},
          {"skipped", lane.skipped},
          {"quarantined", lane.quarantined},
          {"hits", lane.hits},
          {"findings", lane.findings},
          {"endless", lane.endless},
          {"seeds", lane.seeds},
          {"seeds_done", lane.seeds_done},
          {"position", lane.position},
          {"ahead", lane.ahead},
          {"total", lane.total},
          {"progress", lane.progress},
          {"seconds_left", lane.time_left ? Json(lane.time_left->count()) : Json()}};
}

Listing StatusListing(Database& db, const DaemonStatus& daemon, const Json& suites,
                      const std::string& target) {
  Json targets = Json::array();
  Strings texts;
  if (!daemon.config_error.empty())
    texts.push_back(Printable("the old config stays in force: " + daemon.config_error + "\n"));
  for (const TargetStatus& one : LoadStatus(db, daemon.health, target)) {
    targets.push_back(TargetJson(one));
    texts.push_back(StatusText(one));
  }
  for (const Json& suite : suites) {
    if (suite["state"] != "fail" && suite["state"] != "error") continue;
    texts.push_back(Printable(
        fmt::format("the suite {} {} on {}{}\n", suite.value("suite", ""),
                    suite["state"] == "fail" ? "fails" : "could not run", suite.value("target", ""),
                    suite["reason"].is_null() ? "" : ": " + suite.value("reason", ""))));
  }

  return {{{"version", FUZZD_VERSION},
           {"sweeping", daemon.sweeping},
           {"config_error", UnlessEmpty(daemon.config_error)},
           {"oracles", AllNames<Oracle>()},
           {"lanes", LaneNames(db)},
           {"targets", targets},
           {"suites", suites}},
          Join(texts, "\n")};
}

Listing FindingListing(Database& db, const std::string& id) {
  const Finding finding = LoadFinding(db, id);
  Json json = FindingJson(db, finding);
  std::vector<Strings> rows;
  for (const auto& [key, value] : json.items()) {
    const std::string text =
        value.is_string() ? OneLine(value.get<std::string>(), 400) : value.dump();
    if (!value.empty() && !text.empty() && key != "suspects") rows.push_back({key, text});
  }
  json["history"] = Json::array();
  for (const Event& event : HistoryOf(db, json["id"])) {
    json["history"].push_back(
        {{"state", event.state}, {"pin", event.pin}, {"version", event.version}, {"at", event.at}});
    rows.push_back({"history", fmt::format("{} {} on {}", FormatTime(event.at), event.state,
                                           NameBuild(json["target"].get<std::string>(),
                                                     event.version, event.pin))});
  }
  const std::string suspects = SuspectsText(finding);
  return {json, TextTable(rows) + (suspects.empty() ? "" : "\nSuspects:\n" + suspects)};
}

std::string FindingsPageText(Database& db, FindingFilter filter, Order order, Paging paging) {
  FindingFilter waiting = filter;
  waiting.shrunk = false;
  if (!filter.unconfirmed) waiting.standing = filter.standing.value_or(Standing::kOpen);
  if (filter.shrunk == false) return GroupsTable(ListFindings(db, waiting, order, paging));
  filter.shrunk = true;
  std::vector<Finding> findings = ListFindings(db, filter, order, paging);
  const std::string folded = filter.unconfirmed || !filter.texts.empty() || !filter.family.empty()
                                 ? ""
                                 : FoldFamilies(findings);
  const std::string text =
      FindingsTable(findings) + folded + Count(CountFindings(db, filter), "finding") + "\n";
  if (!filter.unconfirmed) return text + UnshrunkNote(CountFindings(db, waiting));
  const std::string groups = GroupsTable(ListFindings(db, waiting, order, paging));
  return groups.empty() ? text : text + "\n" + groups;
}

Json PinJson(const PinRecord& record) {
  return {{"pin", record.pin.hash},
          {"target", record.spec.name},
          {"version", record.pin.version},
          {"exe", record.pin.files[0].name},
          {"files", record.pin.files.size()},
          {"added_at", record.added_at},
          {"kept", record.pin.files[0].kept && !record.pruned},
          {"held", record.held},
          {"pruned", record.pruned}};
}

Listing PinsListing(const std::vector<PinRecord>& pins) {
  Json list = Json::array();
  std::vector<Strings> rows = {{"PIN", "TARGET", "VERSION", "ADDED", "COPY", "EXECUTABLE"}};
  for (const PinRecord& record : pins) {
    list.push_back(PinJson(record));
    rows.push_back({record.pin.ShortHash(), record.spec.name, record.pin.version,
                    FormatTime(record.added_at), PlaceOf(record), record.pin.files[0].name});
  }
  return {{{"pins", list}}, TextTable(rows)};
}

Listing BaselineListing(const Baseline& baseline) {
  Json list = Json::array();
  std::vector<Strings> rows = {{"ID", "TARGET", "ORACLE", "TITLE", "REPRODUCTION", "REASON"}};
  for (const auto& [id, entry] : baseline.entries()) {
    const Finding& finding = entry.finding;
    list.push_back({{"id", id},
                    {"target", finding.target},
                    {"oracle", NameOf(finding.oracle)},
                    {"title", finding.Title()},
                    {"minimal", finding.minimal.input},
                    {"reason", entry.reason}});
    rows.push_back({id, finding.target, std::string(NameOf(finding.oracle)),
                    OneLine(finding.Title(), 72), OneLine(finding.minimal.input, 40),
                    entry.reason.empty() ? "(none)" : OneLine(entry.reason, 200)});
  }
  return {{{"total", list.size()}, {"entries", list}}, TextTable(rows)};
}

Strings LaneNames(Database& db) {
  Strings names;
  for (const auto& lane : MakeLanes({})) names.push_back(lane->name);
  for (std::string& name : ListLaneNames(db)) {
    if (!Contains(names, name)) names.push_back(std::move(name));
  }
  return names;
}

}  // namespace fuzzd
