#include <algorithm>
#include <limits>
#include <set>

#include "service/conformance/gates.h"
#include "service/system/git.h"

namespace fuzzd {
namespace {

// Each file with a reason for a change to it.
std::set<std::pair<Path, std::string>> ReasonsIn(const Table& root, const Path& file) {
  root.AllowOnly({"change"});
  std::set<std::pair<Path, std::string>> reasons;
  for (const Table& entry : root.Children("change")) {
    entry.AllowOnly({"file", "reason"});
    if (Trim(entry.String("reason")).empty()) entry.Reject("reason", "say why it changed");
    reasons.emplace(Absolute(Beside(file, entry.RequiredString("file"))), entry.String("reason"));
  }
  return reasons;
}

std::set<Path> NewlyExplained(const Suite& suite) {
  std::set<Path> files;
  if (suite.reasons.empty() || !std::filesystem::exists(suite.reasons)) return files;
  auto reasons = ReasonsIn(ReadToml(suite.reasons), suite.reasons);
  const Table old = Table::Parse(ReadAtRevision(suite.reasons, suite.since).value_or(""),
                                 suite.since + ":" + suite.reasons.string());
  for (const auto& reason : ReasonsIn(old, suite.reasons)) reasons.erase(reason);
  for (const auto& [file, reason] : reasons) files.insert(file);
  return files;
}

}  // namespace

std::vector<Deviation> ReadDeviations(const Path& file) {
  constexpr double kHuge = std::numeric_limits<double>::max();
  std::vector<Deviation> deviations;
  if (file.empty()) return deviations;
  const Table root = ReadToml(file);
  root.AllowOnly({"deviation"});
  for (const Table& entry : root.Children("deviation")) {
    entry.AllowOnly({"case", "metric", "value", "reason"});
    entry.RequiredString("reason");
    if (!entry.Has("value")) entry.Reject("value", "this key is required");
    deviations.push_back({entry.RequiredString("case"),
                          entry.RequiredString("metric"),
                          entry.Real("value", 0, -kHuge, kHuge),
                          {file, entry.Line()}});
  }
  return deviations;
}

void CheckDeviations(const SuiteGate& gate) {
  for (const Deviation& deviation : ReadDeviations(gate.suite.deviations)) {
    const auto found = std::ranges::find(gate.collection.fixtures, deviation.case_id, &Fixture::id);
    if (found == gate.collection.fixtures.end()) {
      gate.Report(deviation.place, "unknown case {}", deviation.case_id);
    } else if (!Contains(found->metrics, deviation.metric)) {
      gate.Report(deviation.place, "{} has no metric {}", deviation.case_id, deviation.metric);
    }
  }
}

void CheckOrigins(const SuiteGate& gate) {
  const Suite& suite = gate.suite;
  if (suite.origins.empty()) return;
  const Table root = ReadToml(suite.origins);
  root.AllowOnly({"fixture"});
  std::set<Path> indexed;
  for (const Table& entry : root.Children("fixture")) {
    entry.AllowOnly({"path", "origin", "licence", "license"});
    entry.RequiredString("origin");
    entry.RequiredString(entry.Has("license") ? "license" : "licence");
    const Path path = Beside(suite.origins, entry.RequiredString("path"));
    indexed.insert(Absolute(path / ""));
    if (!std::filesystem::exists(path))
      gate.Report({suite.origins, entry.Line()}, "there is no {}", path.string());
  }
  for (const Fixture& fixture : gate.collection.fixtures) {
    for (const Path& file : fixture.files) {
      Path above = Absolute(file);
      while (!indexed.contains(above / "") && above.has_relative_path())
        above = above.parent_path();
      if (!indexed.contains(above / "") && IsFile(file))
        gate.Report({file}, "{} has no origin and licence in {}", file.filename().string(),
                    suite.origins.string());
    }
  }
}

void CheckReasons(const SuiteGate& gate) {
  const Suite& suite = gate.suite;
  if (suite.since.empty()) return;
  const std::set<Path> explained = NewlyExplained(suite);
  for (const Fixture& fixture : gate.collection.fixtures) {
    const auto taken = [&](const std::string& text) {
      return fixture.form == CaseForm::kPair && !suite.exact_bytes ? WithPlainEncoding(text) : text;
    };
    for (const Path& golden : fixture.goldens) {
      if (!IsFile(golden)) continue;
      const std::optional<std::string> old = ReadAtRevision(golden, suite.since);
      if (!old || taken(*old) == taken(ReadFile(golden)) || explained.contains(Absolute(golden)))
        continue;
      gate.Report(
          {golden}, "{} has changed since {}; give a new reason in {}", golden.filename().string(),
          suite.since,
          suite.reasons.empty() ? "a file named by the suite's `reasons`" : suite.reasons.string());
    }
  }
}

}  // namespace fuzzd
