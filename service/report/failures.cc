#include "service/report/failures.h"

#include <algorithm>
#include "service/report/text.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

constexpr size_t kSightingsPerBatch = 32;
constexpr size_t kMostLines = 24;
constexpr size_t kLineWidth = 200;

std::string Indented(std::string_view title, std::string_view text) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  const Strings lines = Split(text, '\n');
  std::string block = fmt::format("  {}:\n", title);
  for (size_t i = 0; i < std::min(lines.size(), kMostLines); ++i)
    block +=
        "    " + (lines[i].size() > kLineWidth ? OneLine(lines[i], kLineWidth) : lines[i]) + "\n";
  if (lines.size() > kMostLines)
    block += fmt::format("    [{} more]\n", Count(std::ssize(lines) - kMostLines, "line"));
  return block;
}

std::string OptionsOf(const Strings& args) { return args.empty() ? "-" : ShellQuote(args); }

std::string Describe(const Finding& finding, const Sighting& sighting, const Verdict& verdict) {
  Demonstration shown{.input = sighting.input, .verdict = verdict};
  if (const Violation* violation = verdict.Find(finding.oracle)) shown.violation = *violation;
  // A regression's hit may be another bug than the one that its finding was shrunk to.
  std::string text = fmt::format(
      "{} {}: {}\n", finding.id, NameOf(finding.oracle),
      shown.violation && sighting.label != finding.id ? shown.violation->note : finding.Title());
  if (finding.novelty == Novelty::kRegression && (finding.known_because || finding.ignored_because))
    text += "  The finding is accepted, but this input passes on the reference.\n";
  text += fmt::format("  Options: {}\n", OptionsOf(sighting.args));
  // The reference's output is beside the point, unless the finding rests on it.
  if (finding.novelty != Novelty::kRegression && finding.oracle != Oracle::kDrift)
    shown.verdict.of_reference = nullptr;
  for (const Panel& panel : PanelsOf(shown)) {
    if (!shown.is_long() || !panel.is_source) text += Indented(panel.title, panel.text);
  }
  if (shown.is_long() && verdict.first && verdict.first->ok()) {
    const OutcomePtr& old = shown.verdict.of_reference;
    if (old && old->ok() && old->output != verdict.first->output) {
      text += Indented("Diff from the reference's output to the first pass",
                       UnifiedDiff(old->output, verdict.first->output));
    } else if (const auto contrast = shown.contrast()) {
      text += Indented(
          fmt::format("Diff from the {} to the {}", contrast->before_name, contrast->after_name),
          shown.Diff());
    }
  }
  return Printable(text +
                   fmt::format("  {}\n\n", ShellQuote({"fuzzctl", "repro", sighting.label})));
}

// Empty for those that take too long.
std::vector<Verdict> VerdictsOf(Judges& judges, const std::vector<Sighting>& sightings) {
  std::vector<Verdict> verdicts(sightings.size());
  try {
    for (size_t next = 0; next < sightings.size(); judges.Trim()) {
      std::vector<size_t> indices;
      std::vector<Sighting> batch;
      for (; next < sightings.size() && batch.size() < kSightingsPerBatch; ++next) {
        if (sightings[next].is_slow()) continue;
        indices.push_back(next);
        batch.push_back(sightings[next]);
      }
      const std::vector<Verdict> judged = JudgeSightings(judges, batch);
      for (size_t i = 0; i < indices.size(); ++i) verdicts[indices[i]] = judged[i];
    }
  } catch (const Stopped&) {
    Log("there was no time for every output; `fuzzctl repro` shows each");
  }
  return verdicts;
}

}  // namespace

std::string FailuresText(Database& db, Judges& judges, const Gate& gate) {
  std::vector<Finding> failing = gate.failing;
  std::ranges::stable_partition(
      failing, [](const Finding& one) { return one.novelty == Novelty::kRegression; });
  std::vector<Finding> shrunk;
  std::vector<Finding> waiting;
  std::vector<const Finding*> described;
  std::vector<Sighting> sightings;
  for (const Finding& finding : failing) {
    (finding.shrunk ? shrunk : waiting).push_back(finding);
    const auto regression = gate.regressions.find(finding.id);
    if (!finding.shrunk && regression == gate.regressions.end()) continue;
    described.push_back(&finding);
    sightings.push_back(regression == gate.regressions.end() ? Sighting::Of(db, finding)
                                                             : regression->second);
  }
  std::string text;
  const std::vector<Verdict> verdicts = VerdictsOf(judges, sightings);
  for (size_t i = 0; i < described.size(); ++i)
    text += Describe(*described[i], sightings[i], verdicts[i]);
  if (!shrunk.empty()) text += FindingsTable(shrunk) + "\n";
  if (!waiting.empty()) text += GroupsTable(waiting) + UnshrunkNote(std::ssize(waiting)) + "\n";
  return text;
}

}  // namespace fuzzd
