#include <set>

#include "service/report/conformance.h"
#include "service/system/git.h"

namespace fuzzd {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kReportsMarker = ".fuzzd-reports";
constexpr size_t kLongestDiffName = 150;

}  // namespace

void ClearReportFolder(const Path& folder) {
  MakeFolders(folder);
  if (!fs::is_empty(folder) && !IsFile(folder / kReportsMarker)) {
    Fail("{} holds files that fuzzd did not write; give -o a new or empty folder", folder.string());
  }
  for (const char* name : {"diffs", "report.md", "report.json"}) fs::remove_all(folder / name);
  WriteFile(folder / kReportsMarker,
            "`fuzzctl conform` clears this folder's reports on each run.\n");
}

void FillReportFolder(const Path& folder, SuiteReports reports) {
  ReplaceFile(folder / "report.md", ConformanceMarkdown(reports));
  ReplaceFile(folder / "report.json", Dump(ConformanceJson(reports)));
  std::set<std::string> taken;  // In lower case, as the folder may be unpacked anywhere.
  const auto write = [&](const std::string& id, const Mismatch& texts) {
    const std::string stem = AsFileName(id).substr(0, kLongestDiffName);
    std::string name = stem;
    for (int n = 2; name.empty() || !taken.insert(Lower(name)).second; ++n)
      name = fmt::format("{}-{}", stem, n);
    const Path diffs = folder / "diffs";
    ReplaceFile(diffs / (name + ".expected"), texts.expected);
    ReplaceFile(diffs / (name + ".actual"), texts.actual);
    ReplaceFile(diffs / (name + ".diff"), fmt::format("--- {0}.expected\n+++ {0}.actual\n{1}", name,
                                                      UnifiedDiff(texts.expected, texts.actual)));
  };
  for (const SuiteReport& report : reports) {
    for (const CaseResult& one : report.cases) {
      for (const Failure& failure : one.failures) {
        if (failure.mismatch) write(one.fixture.id, *failure.mismatch);
      }
    }
  }
}

}  // namespace fuzzd
