#include "service/report/markdown.h"

#include "generators/base/error.h"
#include "service/coverage/code_file.h"
#include "service/report/text.h"
#include "service/system/git.h"

namespace fuzzd {
namespace {

constexpr size_t kMaxSummaryRows = 50;

// Longer than any run of backticks in the text.
std::string Backticks(std::string_view text, size_t least) {
  std::string fence(least, '`');
  while (HasText(text, fence)) fence += '`';
  return fence;
}

std::string FindingTable(std::string_view title, const std::vector<Finding>& findings) {
  if (findings.empty()) return "";
  std::string text = fmt::format(
      "### {}\n\n| Id | Oracle | Hits | Title | Reproduction | First suspect "
      "|\n|---|---|--:|---|---|---|\n",
      title);
  for (const Finding& finding :
       std::span(findings).first(std::min(findings.size(), kMaxSummaryRows))) {
    const std::vector<CodePlace> suspects = PlacesFromJson(finding.suspects);
    text += fmt::format("| {} | {} | {} | {} | {} | {} |\n", finding.id, NameOf(finding.oracle),
                        finding.hits, MarkdownWords(finding.Title()),
                        MarkdownCell(finding.shrunk ? finding.minimal.input : finding.label),
                        suspects.empty() ? "" : MarkdownCell(suspects[0].ToString()));
  }
  if (findings.size() > kMaxSummaryRows)
    text += fmt::format("\nAnd {} more.\n", findings.size() - kMaxSummaryRows);
  return text + "\n";
}

}  // namespace

std::string MarkdownCode(std::string_view text) {
  const std::string line = OneLine(text, 300);
  return fmt::format("{0} {1} {0}", Backticks(line, 1), line);
}

std::string MarkdownCell(std::string_view text) {
  return ReplaceAll(MarkdownCode(text), "|", "\\|");
}

std::string MarkdownWords(std::string_view text) {
  std::string words;
  for (const char c : Printable(text)) {
    if (HasText("\\`*_[]<>|&~$@", {&c, 1})) words += '\\';
    words += IsSpace(c) ? ' ' : c;
  }
  return words;
}

std::string EscapePath(std::string_view path) {
  std::string link;
  for (const char c : path) {
    const bool is_plain = IsWordByte(c) || HasText("/#.-~+,=", {&c, 1});
    link += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<uint8_t>(c));
  }
  return link;
}

std::string MarkdownLink(std::string_view words, std::string_view path) {
  return fmt::format("[{}]({})", MarkdownWords(words), EscapePath(path));
}

std::string MarkdownFence(std::string_view text, std::string_view language) {
  return fmt::format("{0}{1}\n{2}{3}{0}\n\n", Backticks(text, 3), language, Printable(text),
                     text.ends_with('\n') ? "" : "\n");
}

std::string MarkdownSection(std::string_view title, std::string_view text,
                            std::string_view language) {
  return fmt::format("### {}\n\n{}", title, MarkdownFence(text, language));
}

std::string JobSummary(const RunReport& report) {
  std::string text =
      fmt::format("## fuzzd: {} {}\n\n", MarkdownCode(report.context.target),
                  report.gate.passed() && report.WhyUnfinished().empty() ? "passed" : "failed");
  for (const std::string& line : SummaryLines(report)) text += "- " + MarkdownCode(line) + "\n";
  std::vector<Finding> regressions;
  std::vector<Finding> others;
  for (const Finding& finding : report.gate.failing)
    (finding.novelty == Novelty::kRegression ? regressions : others).push_back(finding);
  return text + "\n" + FindingTable("Regressions", regressions) +
         FindingTable("Findings outside the baseline", others) +
         FindingTable("Baseline entries to remove", report.gate.stale);
}

}  // namespace fuzzd
