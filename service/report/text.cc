#include "service/report/text.h"

#include <absl/time/time.h>

#include <algorithm>

#include <map>
#include "generators/base/text.h"
#include "service/report/fleet.h"
#include "service/report/json.h"
#include "service/report/plain_commands.h"
#include "service/report/reach.h"
#include "service/system/git.h"

namespace fuzzd {
namespace {

constexpr size_t kReproductionWidth = 72;
constexpr size_t kTitleWidth = 72;

std::string Block(std::string_view title, std::string_view text, bool colour) {
  const bool ends_line = text.empty() || text.ends_with('\n');
  return fmt::format("{}\n{}{}\n", Painted("== " + Printable(title), "1", colour), text,
                     ends_line ? "" : "\n");
}

std::string StateOf(const Json& finding) {
  const bool is_present =
      Contains(Strings{"open", "reopened", "ignored"}, finding.value("state", ""));
  Strings words = {finding.value("known", false) && is_present ? "known"
                                                               : finding.value("state", "")};
  if (!finding.value("shrunk", true)) words.emplace_back("unshrunk");
  if (finding.value("fixed_in_part", false)) words.emplace_back("fixed-in-part");
  if (const Json& novelty = finding.value("novelty", Json()); !novelty.is_null())
    words.push_back(novelty);
  if (const Json& rate = finding.at("flaky_rate"); !rate.is_null())
    words.push_back(fmt::format("flaky({:.0f}%)", 100 * rate.get<double>()));
  for (const Json& tag : finding.at("tags")) words.push_back(tag);
  return Join(words, ",");
}

std::string CountsLine(std::initializer_list<std::pair<int64_t, std::string_view>> counts) {
  std::string line;
  for (const auto& [count, what] : counts) {
    if (count > 0) line += fmt::format("{}{} {}", line.empty() ? ": " : ", ", count, what);
  }
  return line;
}

std::string GrowthTable(const std::string& json) {
  const Json growth = Json::parse(json);
  std::vector<Strings> rows = {{"size", "bytes"}};
  for (const Json& stage : growth["stages"]) rows[0].push_back(stage);
  for (const Json& row : growth["rows"]) {
    Strings& cells = rows.emplace_back(Strings{row["size"].dump(), row["bytes"].dump()});
    for (const Json& time : row["seconds"])
      cells.push_back(time.is_null() ? "-" : fmt::format("{:.3f} s", time.get<double>()));
    if (!row["failure"].is_null()) cells.push_back(row["failure"]);
  }
  const Json& exponent = growth["exponent"];
  return TextTable(rows) +
         (exponent.is_null()
              ? ""
              : fmt::format("It grows with the power {:.1f} of the bytes read and written.\n",
                            exponent.get<double>()));
}

void AddOutcome(const std::string& title, const OutcomePtr& outcome, std::vector<Panel>& panels) {
  if (!outcome) return;
  panels.push_back(outcome->ok()
                       ? Panel{title, outcome->output}
                       : Panel{title + " failed: " + outcome->ending, outcome->message, false});
}

}  // namespace

std::string Abridged(std::string_view text) {
  constexpr size_t kEnd = 600;
  if (text.size() <= 3 * kEnd) return std::string(text);
  return fmt::format("{}\n[{} more bytes]\n{}", text.substr(0, kEnd), text.size() - 2 * kEnd,
                     text.substr(text.size() - kEnd));
}

std::string NameBuild(std::string_view target, std::string_view version, std::string_view pin) {
  const std::string name =
      HasText(version, target) ? std::string(version) : fmt::format("{} {}", target, version);
  return fmt::format("{} (pin {})", Trim(name), pin.substr(0, 12));
}

std::string FormatTime(double time) {
  return absl::FormatTime("%Y-%m-%d %H:%M", absl::FromUnixSeconds(static_cast<int64_t>(time)),
                          absl::LocalTimeZone());
}

std::string TextTable(const std::vector<Strings>& rows) {
  std::vector<size_t> widths;
  for (const Strings& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const Strings& row : rows) {
    for (size_t i = 0; i + 1 < row.size(); ++i) text += fmt::format("{:{}}  ", row[i], widths[i]);
    text += row.back() + "\n";
  }
  return Printable(text);
}

std::string FindingsTable(const Json& findings) {
  if (findings.empty()) return "";
  std::vector<Strings> rows = {
      {"ID", "TARGET", "ORACLE", "STATE", "HITS", "TITLE", "REPRODUCTION"}};
  for (const Json& finding : findings) {
    rows.push_back({finding.at("id"), finding.at("target"), finding.at("oracle"), StateOf(finding),
                    finding.at("hits").dump(), OneLine(finding.value("title", ""), kTitleWidth),
                    finding.value("shrunk", true)
                        ? OneLine(finding.value("minimal", ""), kReproductionWidth)
                        : OneLine(finding.value("label", ""), 1000)});
  }
  return TextTable(rows);
}

std::string FindingsTable(std::span<const Finding> findings) {
  Json list = Json::array();
  for (const Finding& finding : findings) list.push_back(OwnFieldsJson(finding));
  return FindingsTable(list);
}

std::string GroupsTable(std::span<const Finding> groups) {
  if (groups.empty()) return "";
  std::vector<Strings> rows = {
      {"WAITING GROUP", "TARGET", "ORACLE", "STATE", "HITS", "OPTIONS", "FIRST HIT"}};
  for (const Finding& group : groups) {
    rows.push_back({group.id, group.target, std::string(NameOf(group.oracle)),
                    StateOf(OwnFieldsJson(group)), std::to_string(group.hits),
                    group.args.empty() ? "-" : ShellQuote(group.args), OneLine(group.label, 1000)});
  }
  return TextTable(rows);
}

std::string FoldFamilies(std::vector<Finding>& findings) {
  constexpr int kShownOfFamily = 3;
  std::map<std::pair<std::string, std::string>, int> sizes;
  std::vector<std::pair<std::string, std::string>> folded;
  std::erase_if(findings, [&](const Finding& one) {
    if (one.family.empty() || one.novelty == Novelty::kRegression) return false;
    const int size = ++sizes[{one.target, one.family}];
    if (size == kShownOfFamily + 1) folded.emplace_back(one.target, one.family);
    return size > kShownOfFamily;
  });
  if (folded.empty()) return "";
  std::vector<Strings> rows = {{"MORE", "TARGET", "OF THE FAMILY"}};
  for (const auto& family : folded)
    rows.push_back({std::to_string(sizes[family] - kShownOfFamily), family.first,
                    OneLine(family.second, 2 * kTitleWidth)});
  return "\n" + TextTable(rows) + "`fuzzctl findings --all` lists those too\n";
}

std::string UnshrunkNote(int64_t open) {
  if (open == 0) return "";
  return fmt::format(
      "{} of hits not shrunk yet: `fuzzctl shrink` finishes them, and `fuzzctl findings --all` "
      "lists them\n",
      Count(open, "group"));
}

std::string LeaveOutUnshrunk(std::vector<Finding>& findings) {
  const int64_t open = std::ranges::count_if(
      findings, [](const Finding& one) { return !one.shrunk && one.IsPresent(); });
  std::erase_if(findings, [](const Finding& one) { return !one.shrunk; });
  return UnshrunkNote(open);
}

Strings SummaryLines(const RunReport& report) {
  const SweepCounts& counts = report.counts;
  const FileCounts& files = counts.files;
  const Gate& gate = report.gate;
  const auto is_new = [&](const Finding& finding) {
    return finding.shrunk && finding.opened_run == report.context.run;
  };
  const auto is_fixed = [](const Rechecked& one) {
    return one.finding.IsPresent() && one.presence == Presence::kGone;
  };
  Strings lines = {fmt::format("{}: {} in {}, {} skipped, {}",
                               NameBuild(report.context.target, report.version, report.pin),
                               Count(counts.probes, "probe"), FormatDuration(report.time),
                               counts.skipped, Count(counts.hits, "hit")),
                   Count(files.total, "file") +
                       CountsLine({{files.formatted, "formatted"},
                                   {files.failing, "failing as they are"},
                                   {files.unparsable, "that do not parse"},
                                   {files.unusable, "unreadable, binary, oversized or too deep"},
                                   {files.total - files.formatted - files.failing -
                                        files.unparsable - files.unusable,
                                    "not reached"}}),
                   Count(gate.CountPresent(), "open finding") +
                       CountsLine({{std::ranges::count_if(gate.failing, is_new), "new"},
                                   {gate.known.size(), "known"},
                                   {gate.in_reference.size(), "in the reference too"},
                                   {report.unshrunk, "not shrunk yet"},
                                   {gate.undecided.size(), "undecided"}})};
  if (files.total == 0) lines.erase(lines.begin() + 1);
  if (report.files_reached < files.total && !report.complete)
    lines.push_back(
        fmt::format("This run probed {} of {}", report.files_reached, Count(files.total, "file")));
  const auto count_failing = [&](Novelty novelty) {
    return std::ranges::count(gate.failing, novelty, &Finding::novelty);
  };
  const std::string novelties =
      CountsLine({{count_failing(Novelty::kRegression), "that it passes (regressions)"},
                  {count_failing(Novelty::kOld), "that it has too"}});
  if (!novelties.empty()) {
    lines.push_back(fmt::format("Failing findings, replayed on the {}{}",
                                report.context.reference ? "reference" : "pin before", novelties));
  }
  if (gate.is_unfinished)
    lines.emplace_back("Not every hit was replayed on the reference, so the run cannot pass.");
  if (files.unvalidated > 0) {
    lines.push_back(fmt::format(
        "{} lost validation, in whole or in part{}", Count(files.unvalidated, "seed"),
        files.unvalidated > std::ssize(files.why_unvalidated) ? "; the first are:" : ":"));
    for (const auto& [path, why] : files.why_unvalidated)
      lines.push_back(fmt::format("  {}: {}", path, why));
  }
  if (counts.quarantined > 0) {
    lines.push_back(fmt::format("The language rejects {} of fuzzd's own programs; {} has a sample",
                                counts.quarantined, report.quarantine.string()));
  }
  std::map<std::string, Strings> idle_by_reason;
  for (const auto& [lane, why] : counts.idle_lanes) idle_by_reason[why].push_back(lane);
  for (const auto& [why, lanes] : idle_by_reason)
    lines.push_back(fmt::format("No probes from {}: {}", Join(lanes, ", "), why));
  for (const auto& [oracle, why] : report.oracles_off)
    lines.push_back(fmt::format("The oracle {} is off: {}", oracle, OneLine(why, 200)));
  if (report.reach) std::ranges::move(ReachLines(*report.reach), std::back_inserter(lines));
  if (const auto& [at_start, at_end] = counts.edges; at_start && at_end)
    lines.push_back(fmt::format("The corpus covered {} at the start, and covers {}",
                                Count(*at_start, "edge"), *at_end));
  const std::string others =
      CountsLine({{std::ranges::count_if(report.rechecked, is_fixed), "fixed"},
                  {std::ranges::count(report.rechecked, Presence::kUnknown, &Rechecked::presence),
                   "could not be rechecked"},
                  {std::ranges::count_if(report.rechecked, &Rechecked::is_fixed_in_part),
                   "fixed only in part"},
                  {gate.ignored.size(), "ignored"}});
  if (!others.empty()) lines.push_back("Other findings" + others);
  if (counts.reference_failed > 0)
    lines.push_back(
        fmt::format("Only the reference failed on {}", Count(counts.reference_failed, "probe")));
  for (const std::string& line : SetAsideLines(report.set_aside)) lines.push_back(line);
  if (report.interrupted) lines.emplace_back("A signal stopped the run.");
  lines.emplace_back(report.complete
                         ? "The sweep is complete."
                         : "The sweep is not finished; the next run goes on from here.");
  return lines;
}

std::string BaselineNotes(const Gate& gate, const Path& file) {
  std::string text;
  for (const Finding& finding : gate.stale) {
    text += fmt::format(
        "stale: {} ({}) no longer reproduces; remove it from {}, or run `fuzzctl baseline "
        "update`\n",
        finding.id, NameOf(finding.oracle), file.string());
  }
  if (const int64_t count = gate.CountWithoutReason(); count > 0) {
    text += fmt::format("Baseline entries without a reason: {}\n", count);
  }
  return text;
}

std::vector<Panel> PanelsOf(const Demonstration& shown) {
  const Verdict& verdict = shown.verdict;
  const Relation* relation = shown.input.relation;
  std::vector<Panel> panels = {{"Input", shown.input.input}};
  if (relation->form == Relation::Form::kFolder) return panels;
  if (relation->is_timed) {
    panels[0].text = Abridged(shown.input.input);
    if (verdict.first && !verdict.first->ok()) AddOutcome("First pass", verdict.first, panels);
    if (!shown.growth.empty())
      panels.push_back({"CPU time by size, net of start-up", GrowthTable(shown.growth), false});
    return panels;
  }
  AddOutcome("First pass", verdict.refusal ? verdict.refusal : verdict.first, panels);
  if (shown.unchecked_output)
    panels.push_back({"First pass, without the target's own check", *shown.unchecked_output});
  AddOutcome("Second pass", verdict.second, panels);
  if (shown.input.has_twin() && (!shown.is_long() || relation != &Relation::kComments)) {
    panels.push_back({relation->is_shrunk_by_lane
                          ? "Twin"
                          : fmt::format("Twin, which differs only in {}", relation->name),
                      shown.input.twin});
    AddOutcome("The twin's output", verdict.of_twin, panels);
  }
  AddOutcome("The reference's output", verdict.of_reference, panels);
  for (size_t pass = 0; pass < shown.dumps.size(); ++pass) {
    panels.push_back(
        {fmt::format("The target's tree in pass {}", pass + 1), shown.dumps[pass], false});
  }
  return panels;
}

std::string VerdictText(const Verdict& verdict, std::string_view prefix) {
  if (verdict.skip != Skip::kNone)
    return Printable(fmt::format("{}skipped: {}\n", prefix, NameOf(verdict.skip)));
  std::string text;
  for (const Violation& violation : verdict.violations) {
    text += fmt::format("{}{}: {}{}\n", prefix, NameOf(violation.oracle), violation.note,
                        verdict.validated ? "" : " (not checked by the language's own parser)");
  }
  return Printable(text.empty() ? fmt::format("{}every oracle passes\n", prefix) : text);
}

std::string ReplayText(const Reproduction& reproduction, const Demonstration& shown, bool colour) {
  std::string text = Printable(
      fmt::format("{}\non {}\n\n", shown.label, NameBuild(shown.target, shown.version, shown.pin)));
  for (const Panel& panel : PanelsOf(shown))
    text += Block(panel.title, Printable(panel.text), colour);
  if (const auto contrast = shown.contrast(); contrast && contrast->before != contrast->after) {
    text += Block(
        fmt::format("Diff from the {} to the {}", contrast->before_name, contrast->after_name),
        PaintedDiff(UnifiedDiff(contrast->before, contrast->after), colour), colour);
  }
  if (const std::string suspects =
          SuspectsText(reproduction.finding.value_or(Finding()), shown.pin);
      !suspects.empty() && shown.presence == Presence::kPresent)
    text += Block("Suspects", suspects, colour);
  text += Block("Without fuzzd", Printable(PlainScript(shown)), colour);
  if (shown.presence == Presence::kGone && shown.violation)
    text += "The bug is gone, but the input breaks another oracle.\n";
  text += VerdictText(shown.verdict, "");
  if (reproduction.finding && !reproduction.by_id)
    text += fmt::format("For the shrunk input: fuzzctl repro {}\n", reproduction.finding->id);
  return text;
}

std::string Painted(std::string_view text, std::string_view code, bool colour) {
  return colour && !code.empty() ? fmt::format("\033[{}m{}\033[0m", code, text) : std::string(text);
}

std::string PaintedDiff(std::string_view diff, bool colour) {
  Strings lines = Split(Printable(diff), '\n');
  for (std::string& line : lines) {
    if (line.starts_with('-')) line = Painted(line, "31", colour);
    if (line.starts_with('+')) line = Painted(line, "32", colour);
    if (line.starts_with('@')) line = Painted(line, "36", colour);
  }
  return Join(lines, "\n");
}

}  // namespace fuzzd
