#include <sys/ioctl.h>
#include <unistd.h>

#include <charconv>
#include <cstdlib>
#include <cstring>

#include "service/cli/command_line.h"
#include "service/config/suites.h"
#include "service/report/conformance.h"
#include "service/system/state_folder.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

struct ConformRequest : Request {
  ConformOptions options;
  std::string suite;
  bool identical = false;
  bool index = false;
  std::string seeds;
  std::string catalogue;
  Strings requirements;
  Strings tests;
  Strings closed;
  std::string since;

  bool OnlyLists() const { return identical || index || !seeds.empty(); }
};

constexpr int kColumnsOfLog = 120;

struct ChosenSuite {
  Suite suite;
  Paths within;  // Empty for all of it.
};

// A path goes to each suite that it is within, or holds a part of. What is left makes up a suite
// without settings.
std::vector<ChosenSuite> MatchPaths(const ConformRequest& request, const Config& config) {
  const std::string& only = request.suite;
  if (!only.empty() && !config.suites.contains(only))
    Fail("there is no [suite.{}] in {}", only, config.file.string());
  Paths given;
  for (const Path path : request.operands) {
    if (!std::filesystem::exists(path)) Fail("{}: no such file or folder", path.string());
    given.push_back(path.lexically_normal());
  }
  const bool names_files = !given.empty() || (only.empty() && !request.tests.empty());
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

std::vector<ChosenSuite> ChooseSuites(const ConformRequest& request, const Config& config) {
  if (!request.catalogue.empty() && request.operands.size() != 1)
    Fail("--catalogue needs exactly one PATH, the folder of the pairs");
  std::vector<ChosenSuite> chosen = MatchPaths(request, config);
  for (auto& [suite, within] : chosen) {
    if (!request.catalogue.empty()) suite.catalogues[request.operands[0]] = request.catalogue;
    const bool needs_whole =
        !request.catalogue.empty() || !request.since.empty() || request.options.records;
    if (needs_whole && (!within.empty() || !request.options.filters.empty()))
      Fail(
          "--catalogue, --since and --record need a whole suite; give --suite {} and no PATH or "
          "filter",
          suite.name.empty() ? "NAME" : suite.name);
    // They may not have run yet.
    if (!within.empty() || request.OnlyLists()) suite.tests.clear();
    if (!request.since.empty()) suite.since = request.since;
    suite.requirements.insert(suite.requirements.end(), request.requirements.begin(),
                              request.requirements.end());
    suite.tests.insert(suite.tests.end(), request.tests.begin(), request.tests.end());
    suite.closed.insert(suite.closed.end(), request.closed.begin(), request.closed.end());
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

TargetSpec SpecOfSuite(const ConformRequest& request, const Config& config, const Suite& suite) {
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
int List(const ConformRequest& request, const Config& config, const Stop& stop) {
  Strings files;
  std::vector<IndexEntry> index;
  for (const auto& [suite, within] : ChooseSuites(request, config)) {
    if (suite.paths.empty()) continue;
    Collection all = Collect(suite, stop).value_or(Collection());
    if (request.index) std::ranges::move(IndexDecisions(suite, all), std::back_inserter(index));
    const ConformOptions options{request.options.filters, within};
    std::erase_if(all.fixtures, [&](const Fixture& one) { return !options.Chooses(one); });
    for (const Fixture& fixture : all.fixtures) {
      if (request.identical && fixture.is_identical) files.push_back(fixture.place.file);
    }
    if (request.seeds.empty()) continue;
    const auto target = Target::InPlace(SpecOfSuite(request, config, suite), stop);
    std::ranges::move(all.WriteInputs(*target, Path(request.seeds) / AsFileName(suite.name)),
                      std::back_inserter(files));
  }
  if (request.index) {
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

SuiteReport RunSuite(const ConformRequest& request, const Config& config, const ChosenSuite& chosen,
                     Collection collection, Stop& stop) {
  ConformOptions options = request.options;
  options.within = chosen.within;
  options.jobs = request.Jobs();
  std::unique_ptr<Target> target;
  const auto spec = [&] { return SpecOfSuite(request, config, chosen.suite); };
  const auto start = [&]() -> const Target& { return *(target = Target::InPlace(spec(), stop)); };
  return Conform(chosen.suite, std::move(collection), {spec, start}, options, stop);
}

int ConformCommand(const ConformRequest& request) {
  const Config config = request.LoadConfig();
  Stop stop;
  if (request.OnlyLists()) return List(request, config, stop);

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
  if (!request.options.only_checks && CountCases(reports, CaseStatus::kPass) == 0)
    Fail("every case was skipped, so nothing was checked");
  return kExitPassed;
}

}  // namespace

void AddConformCommand(CommandLine& line) {
  auto& r = line.NewRequest<ConformRequest>();
  Flags conform = line.Add(r, "conform", ConformCommand, "Check a target against expected results",
                           {"--target NAME tests/fixtures docs/", "--filter comments --bless"});
  conform.Operands("PATH", 0, CommandLine::kMany,
                   "Fixtures, pages or trees [every suite of the config]");
  conform.Target();
  conform.Jobs();
  conform.Value("--suite", r.suite, "NAME", "Only this suite of the config");
  conform.Value("--filter", r.options.filters, "TEXT",
                "Only the cases whose id, file or links hold this");
  conform.Switch("--strict", r.options.strict, "Warnings are errors");
  CLI::Option* bless =
      conform.Switch("--bless", r.options.blesses, "Rewrite the expectations that differ");
  CLI::Option* record =
      conform.Switch("--record", r.options.records, "Tighten the ratchets")->excludes("--filter");
  const std::array modes = {
      conform.Switch("--check", r.options.only_checks, "Only read the files and apply the gates"),
      conform.Switch("--identical", r.identical, "Only list the pairs whose files are the same"),
      conform.Switch("--index", r.index, "Only print the index of decisions"),
      conform.Value("--seeds", r.seeds, "DIR", "Only write the cases' inputs here")};
  for (CLI::Option* mode : modes) {
    mode->excludes(bless, record);
    for (CLI::Option* other : modes) {
      if (other != mode) mode->excludes(other);
    }
  }
  conform.Value("--catalogue", r.catalogue, "PAGE",
                "Hold the PATH to this page's numbered entries");
  conform.Value("--requirements", r.requirements, "FILE", "A file of [[req]] tables");
  conform.Value("--tests", r.tests, "PATH", "JUnit XML, or a folder of it");
  conform.Value("--close", r.closed, "MILESTONE", "Fail if it has a planned requirement");
  conform.Value("--since", r.since, "REVISION", "Goldens changed since then need a reason");
  conform.Value("-o,--out", r.out, "DIR", "The folder for the reports [.fuzzd/conform]");
  conform.Summary();
}

}  // namespace fuzzd
