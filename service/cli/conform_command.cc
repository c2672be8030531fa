#include <sys/ioctl.h>
#include <unistd.h>

#include <charconv>
#include <cstdlib>
#include <cstring>

#include "service/cli/commands.h"
#include "service/report/conformance.h"
#include "service/session/suites.h"
#include "service/system/state_folder.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

constexpr int kColumnsOfLog = 120;

struct ChosenSuite {
  Suite suite;
  Paths within;  // Empty for all of it.
};

// A path goes to each suite that it is within, or holds a part of. What is left makes up a suite
// without settings.
std::vector<ChosenSuite> MatchPaths(const Request& request, const Config& config) {
  const std::string& only = request.conform.suite;
  if (!only.empty() && !config.suites.contains(only))
    Fail("there is no [suite.{}] in {}", only, config.file.string());
  Paths given;
  for (const Path path : request.operands) {
    if (!std::filesystem::exists(path)) Fail("{}: no such file or folder", path.string());
    given.push_back(path.lexically_normal());
  }
  const bool names_files = !given.empty() || (only.empty() && !request.conform.tests.empty());
  std::vector<ChosenSuite> chosen;
  Suite rest = Suite::Read("", Table(), config.file);
  rest.paths = given;
  for (const auto& [name, suite] : config.suites) {
    if (!only.empty() && name != only) continue;
    const Paths& own = suite.paths;
    Paths within = given;
    std::erase_if(within, [&](const Path& path) { return !IsWithinAny(path, own); });
    std::erase_if(rest.paths, [&](const Path& path) { return Contains(within, path); });
    for (const Path& path : own) {
      if (IsWithinAny(path, given)) within.push_back(path);
    }
    if (names_files && within.empty()) continue;
    rest.left_out.insert(rest.left_out.end(), own.begin(), own.end());
    if (std::ranges::all_of(own, [&](const Path& path) { return IsWithinAny(path, within); }))
      within.clear();
    chosen.push_back({suite, within});
  }
  if (!only.empty() && chosen.empty())
    Fail("{} is not within the paths of the suite {}", rest.paths[0].string(), only);
  if (chosen.empty() && !names_files)
    Fail("give the PATH of some cases, or add a [suite.NAME] to {}", config.file.string());
  if (chosen.empty() || (only.empty() && !rest.paths.empty())) chosen.push_back({rest});
  return chosen;
}

std::vector<ChosenSuite> ChooseSuites(const Request& request, const Config& config) {
  const ConformRequest& flags = request.conform;
  if (!flags.catalogue.empty() && request.operands.size() != 1)
    Fail("--catalogue needs exactly one PATH, the folder of the pairs");
  std::vector<ChosenSuite> chosen = MatchPaths(request, config);
  for (auto& [suite, within] : chosen) {
    if (!flags.catalogue.empty()) suite.catalogues[request.operands[0]] = flags.catalogue;
    const bool needs_whole =
        !flags.catalogue.empty() || !flags.since.empty() || flags.options.records;
    if (needs_whole && (!within.empty() || !flags.options.filters.empty()))
      Fail(
          "--catalogue, --since and --record need a whole suite; give --suite {} and no PATH or "
          "filter",
          suite.name.empty() ? "NAME" : suite.name);
    // They may not have run yet.
    if (!within.empty() || flags.OnlyLists()) suite.tests.clear();
    if (!flags.since.empty()) suite.since = flags.since;
    suite.requirements.insert(suite.requirements.end(), flags.requirements.begin(),
                              flags.requirements.end());
    suite.tests.insert(suite.tests.end(), flags.tests.begin(), flags.tests.end());
    suite.closed.insert(suite.closed.end(), flags.closed.begin(), flags.closed.end());
  }
  return chosen;
}

// What is left of a path, once the suites have had their parts, may hold nothing.
std::optional<Collection> Collect(const Suite& suite, const Stop& stop) {
  try {
    return Collection::Read(suite, stop);
  } catch (const NotFound&) {
    if (suite.left_out.empty()) throw;
    return std::nullopt;
  }
}

TargetSpec SpecOf(const Request& request, const Config& config, const Suite& suite) {
  TargetChoice choice = request.target;
  if (choice.name.empty() && !suite.name.empty()) choice.name = TargetOfSuite(config, suite);
  // Each fixture says what language it is in.
  if (choice.name.empty() && !choice.command.empty() && choice.languages.empty()) {
    choice.languages = BundledLanguages();
    choice.languages.push_back(NoLanguage());
  }
  Database db = request.OpenState();
  return ChooseTarget(config, db, choice, Prefer::kConfig);
}

Terminal StandardOutput() {
  const char* wanted = std::getenv("COLUMNS");
  winsize size{};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
  int columns = size.ws_col;
  if (wanted != nullptr) std::from_chars(wanted, wanted + std::strlen(wanted), columns);
  return {columns > 0 ? columns : kColumnsOfLog, UsesColour()};
}

// --identical, --index and --seeds.
int List(const Request& request, const Config& config, const Stop& stop) {
  const ConformRequest& flags = request.conform;
  Strings files;
  std::vector<IndexEntry> index;
  for (const auto& [suite, within] : ChooseSuites(request, config)) {
    if (suite.paths.empty()) continue;
    Collection all = Collect(suite, stop).value_or(Collection());
    if (flags.index) std::ranges::move(IndexDecisions(suite, all), std::back_inserter(index));
    const ConformOptions options{flags.options.filters, within};
    std::erase_if(all.fixtures, [&](const Fixture& one) { return !options.Chooses(one); });
    for (const Fixture& fixture : all.fixtures) {
      if (flags.identical && fixture.is_identical) files.push_back(fixture.place.file);
    }
    if (flags.seeds.empty()) continue;
    const auto target = Target::InPlace(SpecOf(request, config, suite), stop);
    std::ranges::move(all.WriteInputs(*target, Path(flags.seeds) / AsFileName(suite.name)),
                      std::back_inserter(files));
  }
  if (flags.index) {
    Json json = Json::array();
    for (const IndexEntry& entry : index) {
      Json& links = json.emplace_back(Json{{"id", entry.id}, {"verdict", entry.verdict}})["links"];
      links = Json::array();
      for (const auto& [text, link] : entry.links)
        links.push_back({{"text", text}, {"link", link}});
    }
    Print(request.json ? Dump({{"decisions", json}}) : IndexMarkdown(index));
  } else if (request.json) {
    Print(Dump({{"files", files}}));
  } else {
    for (const std::string& file : files) Print(Printable(file) + "\n");
  }
  return kExitPassed;
}

SuiteReport RunSuite(const Request& request, const Config& config, const ChosenSuite& chosen,
                     Collection collection, Stop& stop) {
  ConformOptions options = request.conform.options;
  options.within = chosen.within;
  options.jobs = request.Jobs();
  std::unique_ptr<Target> target;
  const auto spec = [&] { return SpecOf(request, config, chosen.suite); };
  const auto start = [&]() -> const Target& { return *(target = Target::InPlace(spec(), stop)); };
  return Conform(chosen.suite, std::move(collection), {spec, start}, options, stop);
}

}  // namespace

int ConformCommand(const Request& request) {
  const ConformRequest& flags = request.conform;
  const Config config = request.LoadConfig();
  Stop stop;
  if (flags.OnlyLists()) return List(request, config, stop);

  const std::vector<ChosenSuite> suites = ChooseSuites(request, config);
  const Path folder = request.out.empty() ? Path(request.state) / "conform" : Path(request.out);
  if (request.out.empty()) ClaimStateFolder(request.state);
  ClearReportFolder(folder);
  std::vector<SuiteReport> reports;
  for (const ChosenSuite& chosen : suites) {
    if (std::optional<Collection> all = Collect(chosen.suite, stop))
      reports.push_back(RunSuite(request, config, chosen, std::move(*all), stop));
  }
  if (std::ranges::all_of(reports, [](const SuiteReport& one) { return one.cases.empty(); }))
    Fail("no case matches the given paths and filters");

  FillReportFolder(folder, reports);
  request.AppendSummary(ConformanceMarkdown(reports));
  PrintRaw(request.json ? Dump(ConformanceJson(reports))
                        : ConformanceText(reports, StandardOutput()));
  if (!AllPassed(reports)) {
    if (!request.json) Print(Printable(fmt::format("See {}\n", (folder / "report.md").string())));
    return kExitFindings;
  }
  if (!flags.options.only_checks && CountCases(reports, CaseStatus::kPass) == 0)
    Fail("every case was skipped, so nothing was checked");
  return kExitPassed;
}

}  // namespace fuzzd
