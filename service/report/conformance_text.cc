#include "service/report/conformance.h"
#include "service/report/markdown.h"
#include "service/report/text.h"
#include "service/system/git.h"

namespace fuzzd {
namespace {

// A job's summary may hold 1 MiB. Whatever is left out is in diffs/ and report.json.
constexpr size_t kMostMarkdownOfFailures = 600 << 10;
constexpr size_t kLongestMarkdownDiff = 16 << 10;
constexpr size_t kStatementWidth = 90;

// Some messages start with their place already.
std::string PlacedMessage(const Location& place, const std::string& kind,
                          std::string_view message) {
  if (place.file.empty()) return fmt::format("{}: {}", kind, message);
  if (const std::string own = place.ToString() + ": "; message.starts_with(own))
    message.remove_prefix(own.size());
  return fmt::format("{}: {}: {}", place.ToString(), kind, message);
}

std::string LineOf(const Fixture& fixture, const Failure& failure) {
  return PlacedMessage({fixture.place.file, failure.line}, failure.check, failure.message);
}

std::string LineOf(const Problem& problem) {
  return PlacedMessage(problem.place, fmt::format("{} ({})", problem.level(), problem.gate),
                       problem.message);
}

std::string TitleOf(const Fixture& fixture) {
  return fixture.heading.empty() ? fixture.id
                                 : fmt::format("{}, under \"{}\"", fixture.id, fixture.heading);
}

std::string LineOf(const RatchetReading& reading) {
  return fmt::format("{} is {}; its {} is {}", reading.name, reading.value, reading.keep(),
                     reading.recorded ? fmt::format("{}", *reading.recorded) : "not recorded");
}

std::string SuiteSummary(const SuiteReport& report) {
  std::string line = report.suite.empty() ? "" : report.suite + ": ";
  line += fmt::format("{} passed, {} failed", report.Count(CaseStatus::kPass),
                      report.Count(CaseStatus::kFail));
  if (const int64_t skipped = report.Count(CaseStatus::kSkip); skipped > 0)
    line += fmt::format(", {} skipped", skipped);
  if (const int64_t errors = report.CountErrors(); errors > 0)
    line += "; the gates found " + Count(errors, "error");
  return line;
}

Strings NoteLines(const SuiteReport& report) {
  Strings lines;
  for (const Problem& problem : report.problems) lines.push_back(LineOf(problem));
  for (const RatchetReading& reading : report.ratchets) lines.push_back(LineOf(reading));
  std::map<std::string, int> skips;  // Each reason once.
  for (const CaseResult& one : report.cases) {
    if (one.status() == CaseStatus::kSkip) ++skips[one.skip_reason];
  }
  for (const auto& [reason, count] : skips)
    lines.push_back(fmt::format("skipped {}: {}", Count(count, "case"), reason));
  return lines;
}

std::string FailureText(const CaseResult& one, Terminal terminal) {
  std::string text = fmt::format("{} {}\n", Painted("FAIL", "1;31", terminal.colour),
                                 Painted(Printable(TitleOf(one.fixture)), "1", terminal.colour));
  for (const Failure& failure : one.failures) {
    text += Printable(LineOf(one.fixture, failure)) + "\n";
    if (const std::optional<Mismatch>& texts = failure.mismatch) {
      text += Boxes(*texts, terminal) +
              PaintedDiff(UnifiedDiff(texts->expected, texts->actual), terminal.colour);
    }
  }
  return text + "\n";
}

std::string FailureMarkdown(const CaseResult& one) {
  std::string text = fmt::format("#### {}\n\n", MarkdownCode(TitleOf(one.fixture)));
  for (const Failure& failure : one.failures) {
    text += MarkdownCode(LineOf(one.fixture, failure)) + "\n\n";
    if (!failure.mismatch) continue;
    std::string diff = UnifiedDiff(failure.mismatch->expected, failure.mismatch->actual);
    if (diff.size() > kLongestMarkdownDiff)
      diff = diff.substr(0, LineStart(diff, kLongestMarkdownDiff)) + "[the rest is in diffs/]\n";
    text += MarkdownFence(diff, "diff");
  }
  return text;
}

std::string MatrixText(const SuiteReport& report) {
  if (report.matrix.empty()) return "";
  std::vector<Strings> rows = {{"REQUIREMENT", "LEVEL", "STATUS", "RESULT", "CASES", "STATEMENT"}};
  for (const MatrixRow& row : report.matrix) {
    const Requirement& one = row.requirement;
    rows.push_back({one.id, one.level, std::string(NameOf(one.status)),
                    std::string(row.result_name()), std::to_string(row.cases.size()),
                    OneLine(one.statement, kStatementWidth)});
  }
  return TextTable(rows) + "\n";
}

std::string MatrixMarkdown(const SuiteReport& report) {
  if (report.matrix.empty()) return "";
  std::string text = fmt::format(
      "### Requirements{}\n\n| Id | Level | Milestone | Status | Result | Cases | Statement |\n"
      "|---|---|---|---|---|--:|---|\n",
      report.suite.empty() ? "" : " of " + MarkdownCode(report.suite));
  for (const MatrixRow& row : report.matrix) {
    const Requirement& one = row.requirement;
    text += fmt::format("| {} | {} | {} | {} | {} | {} | {} |\n", MarkdownCell(one.id),
                        MarkdownWords(one.level), MarkdownWords(one.milestone), NameOf(one.status),
                        row.result == CaseStatus::kFail ? "**fail**" : row.result_name(),
                        row.cases.size(), MarkdownWords(one.statement));
  }
  return text + "\n";
}

}  // namespace

std::string ConformanceText(SuiteReports reports, Terminal terminal) {
  std::string text;
  for (const SuiteReport& report : reports) {
    for (const CaseResult& one : report.cases) {
      if (one.status() == CaseStatus::kFail) text += FailureText(one, terminal);
    }
  }
  for (const SuiteReport& report : reports) text += MatrixText(report);
  for (const SuiteReport& report : reports) {
    for (const std::string& line : NoteLines(report)) text += Printable(line) + "\n";
    text +=
        Painted(Printable(SuiteSummary(report)), report.ok() ? "32" : "31", terminal.colour) + "\n";
  }
  return text;
}

std::string ConformanceMarkdown(SuiteReports reports) {
  std::string text =
      fmt::format("## fuzzd conform: {}\n\n", AllPassed(reports) ? "passed" : "failed");
  for (const SuiteReport& report : reports)
    text += "- " + MarkdownCode(SuiteSummary(report)) + "\n";
  text += CountCases(reports, CaseStatus::kFail) > 0 ? "\n### Failures\n\n" : "\n";
  int64_t left_out = 0;
  Strings notes;
  for (const SuiteReport& report : reports) {
    for (const CaseResult& one : report.cases) {
      if (one.status() != CaseStatus::kFail) continue;
      if (text.size() < kMostMarkdownOfFailures) {
        text += FailureMarkdown(one);
      } else {
        ++left_out;
      }
    }
    for (const std::string& line : NoteLines(report)) notes.push_back("- " + MarkdownCode(line));
  }
  if (left_out > 0) text += fmt::format("And {} more, in report.json.\n\n", left_out);
  if (!notes.empty()) text += "### Gates and notes\n\n" + Join(notes, "\n") + "\n\n";
  for (const SuiteReport& report : reports) text += MatrixMarkdown(report);
  return text;
}

std::string IndexMarkdown(const std::vector<IndexEntry>& index) {
  std::string text = "| Decision | Verdict | Shown in |\n|---|---|---|\n";
  for (const IndexEntry& entry : index) {
    Strings links;
    for (const auto& [words, target] : entry.links) links.push_back(MarkdownLink(words, target));
    text += fmt::format("| {} | {} | {} |\n", MarkdownWords(entry.id), MarkdownWords(entry.verdict),
                        Join(links, ", "));
  }
  return text;
}

}  // namespace fuzzd
