#include "service/report/json.h"

#include "service/reduce/pattern.h"
#include "service/report/bug_report.h"
#include "service/report/fleet.h"
#include "service/report/markdown.h"
#include "service/report/plain_commands.h"
#include "service/report/reach.h"
#include "service/store/findings.h"
#include "service/store/hits.h"

namespace fuzzd {
namespace {

Json TwinJson(const Case& one) { return one.has_twin() ? Json(one.twin) : Json(); }

Json Ids(const std::vector<Finding>& findings) {
  Json ids = Json::array();
  for (const Finding& finding : findings) ids.push_back(finding.id);
  return ids;
}

Json ContrastJson(const Demonstration& shown) {
  const auto contrast = shown.contrast();
  if (!contrast) return {};
  return {{"before_name", contrast->before_name},
          {"before", contrast->before},
          {"after_name", contrast->after_name},
          {"after", contrast->after}};
}

Json OutputJson(const OutcomePtr& outcome) {
  return outcome && outcome->ok() ? Json(outcome->output) : Json();
}

}  // namespace

Json OwnFieldsJson(const Finding& finding) {
  const bool is_told = finding.novelty == Novelty::kOld || finding.novelty == Novelty::kRegression;
  return {
      {"id", finding.id},
      {"label", finding.label},
      {"target", finding.target},
      {"language", finding.language},
      {"oracle", NameOf(finding.oracle)},
      {"state", finding.StateName()},
      {"hits", finding.hits},
      {"minimal", finding.minimal.input},
      {"twin", TwinJson(finding.minimal)},
      {"args", finding.args},
      {"growth", Json()},
      {"shrunk", finding.shrunk},
      {"title", finding.Title()},
      {"family", finding.family.empty() ? std::string(NameOf(finding.oracle)) : finding.family},
      {"pattern", finding.pattern.empty() ? Json() : Json(Pattern::FromJson(finding.pattern).text)},
      {"suspects", Json::parse(finding.suspects)},
      {"located_on", OrNull(finding.located_on)},
      {"summary", finding.summary},
      {"signature", finding.signature},
      {"context", finding.context},
      {"validated", finding.validated},
      {"flaky_rate", OrNull(finding.flaky_rate)},
      {"fixed_in_part", finding.fixed_in_part},
      {"novelty", is_told ? Json(NameOf(*finding.novelty)) : Json()},
      {"found_at", OrNull(finding.found_at)},
      {"opened_at", OrNull(finding.opened_at)},
      {"new", finding.IsNew()},
      {"known", finding.known_because.has_value()},
      {"reason", OrNull(finding.ignored_because ? finding.ignored_because : finding.known_because)},
      {"note", finding.note},
      {"tags", finding.tags},
      {"merged_into", OrNull(finding.merged_into)}};
}

Json FindingJson(Database& db, const Finding& finding) {
  const Case reproduction = ReproductionOf(db, finding);
  Json json = OwnFieldsJson(finding);
  json["minimal"] = reproduction.input;
  json["twin"] = TwinJson(reproduction);
  if (reproduction.relation->is_timed && finding.original) {
    if (const std::string growth = LoadHit(db, *finding.original).growth; !growth.empty())
      json["growth"] = Json::parse(growth);
  }
  json["merged"] = Ids(MergedInto(db, finding.id));
  json["related"] = finding.shrunk ? RelatedTo(db, finding) : Strings();
  return json;
}

Json VerdictJson(const Verdict& verdict) {
  Json violations = Json::array();
  for (const Violation& violation : verdict.violations) {
    violations.push_back({{"oracle", NameOf(violation.oracle)},
                          {"summary", violation.note},
                          {"flipped", OrNull(violation.flipped)}});
  }
  return {{"violations", violations},
          {"skipped", verdict.skip == Skip::kNone ? Json() : Json(NameOf(verdict.skip))},
          {"validated", verdict.validated}};
}

Json ReproductionJson(Database& db, const Reproduction& reproduction) {
  return {{"label", reproduction.label},
          {"language", reproduction.language},
          {"args", reproduction.args},
          {"input", reproduction.input.input},
          {"twin", TwinJson(reproduction.input)},
          {"finding", reproduction.finding ? FindingJson(db, *reproduction.finding) : Json()}};
}

Json ReplayJson(Database& db, const Reproduction& reproduction, const Demonstration& shown) {
  const Verdict& verdict = shown.verdict;

  const OutcomePtr& last = verdict.second ? verdict.second : verdict.first;
  Json json = ReproductionJson(db, reproduction);
  json.update(
      {{"target", shown.target},
       {"pin", shown.pin},
       {"version", shown.version},
       {"args", shown.args},
       {"reproduces", shown.presence == Presence::kPresent},
       {"presence", std::array{"gone", "unknown", "present"}[static_cast<size_t>(shown.presence)]},
       {"kept_copy", shown.is_kept_copy},
       {"shrunk", reproduction.finding && reproduction.finding->shrunk &&
                      shown.input == reproduction.finding->minimal},
       {"oracle", shown.violation ? Json(NameOf(shown.violation->oracle)) : Json()},
       {"input", shown.input.input},
       {"twin", TwinJson(shown.input)},
       {"output", OutputJson(verdict.first)},
       {"second_output", OutputJson(verdict.second)},
       {"twin_output", OutputJson(verdict.of_twin)},
       {"reference_output", OutputJson(verdict.of_reference)},
       {"unchecked_output", OrNull(shown.unchecked_output)},
       {"stderr", last && !last->ok() ? Json(last->message) : Json()},
       {"diff", shown.Diff()},
       {"contrast", ContrastJson(shown)},
       {"report",
        shown.presence == Presence::kPresent ? Json(BugReport(reproduction, shown)) : Json()},
       {"dumps", shown.dumps},
       {"commands", PlainCommands(shown)},
       {"script", PlainScript(shown)}});
  json.update(VerdictJson(verdict));
  return json;
}

Json GateJson(const Gate& gate) {
  Json regressions = Json::array();
  for (const auto& [id, sighting] : gate.regressions)
    regressions.push_back({{"id", id}, {"repro", sighting.label}, {"args", sighting.args}});
  return {{"passed", gate.passed()},          {"failing", Ids(gate.failing)},
          {"regressions", regressions},       {"stale", Ids(gate.stale)},
          {"known", Ids(gate.known)},         {"in_reference", Ids(gate.in_reference)},
          {"undecided", Ids(gate.undecided)}, {"without_reason", gate.CountWithoutReason()}};
}

Json RunJson(const RunReport& report) {
  const SweepCounts& counts = report.counts;
  const FileCounts& files = counts.files;
  Json json = {
      {"target", report.context.target},
      {"pin", report.pin},
      {"version", report.version},
      {"probes", counts.probes},
      {"skipped", counts.skipped},
      {"quarantined", counts.quarantined},
      {"hits", counts.hits},
      {"findings", report.gate.CountPresent()},
      {"unshrunk", report.unshrunk},
      {"complete", report.complete},
      {"seconds", report.time.count()},
      {"shrinking_share", report.shrinking_share},
      {"reference_failed", counts.reference_failed},
      {"edges",
       {{"at_start", OrNull(counts.edges.at_start)}, {"at_end", OrNull(counts.edges.at_end)}}},
      {"files",
       {{"total", files.total},
        {"reached", report.files_reached},
        {"formatted", files.formatted},
        {"failing", files.failing},
        {"unparsable", files.unparsable},
        {"unusable", files.unusable},
        {"unvalidated", files.unvalidated}}},
      {"unvalidated", Json::array()}};
  for (const auto& [path, why] : files.why_unvalidated)
    json["unvalidated"].push_back({{"path", path}, {"reason", why}});
  json["idle_lanes"] = counts.idle_lanes;
  json["oracles_off"] = report.oracles_off;
  json["reach"] = report.reach ? ReachJson(*report.reach) : Json();
  json.update(GateJson(report.gate));
  json.update(FleetJson(report.workers, report.set_aside));
  return json;
}

}  // namespace fuzzd
