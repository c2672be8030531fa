// The project lane: a target's writing modes on a real folder, against what it prints for each
// file. An index is one trial.
#include <absl/strings/numbers.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "generators/base/error.h"
#include "generators/random/dice.h"
#include "service/lanes/lane.h"
#include "service/lanes/project_folder.h"
#include "service/lanes/written.h"
#include "service/oracle/failure.h"
#include "service/system/guardian.h"
#include "service/system/log.h"
#include "service/system/terminal.h"
#include "service/target/arguments.h"
#include "service/target/command.h"

namespace fuzzd {
namespace {

constexpr PacedSource::Pace kTrialPace = {.work = 20'000, .most = 1};
constexpr std::array<std::string_view, 5> kPlaces = {"m", "inner/m", "inner/deeper/m",
                                                     "with space/m", "größe/m"};
constexpr size_t kLeastModules = 3;
constexpr size_t kMostModuleBytes = 4000;

// One at a time, so that none hides another.
enum class Hazard : uint8_t { kNone, kUnparsable, kCrlf, kCount };

class FolderCheck {
 public:
  FolderCheck(const Judge& judge, Project project, const AskOptions& ask)
      : judge_(judge), spec_(judge.lang.spec()), before_(std::move(project)), expected_(before_) {
    for (auto& [path, text] : expected_.files) {
      if (!before_.Covers(judge.lang, path)) continue;
      const OutcomePtr outcome = judge.formatter->AskOne(text, ask);
      if (!outcome->ok()) {
        unparsable_.push_back(path);
        continue;
      }
      changed_ += static_cast<int>(outcome->output != text);
      text = outcome->output;
      if (judge.formatter->AskOne(text, ask)->output != text) unstable_.push_back(path);
    }
  }

  Verdict Run(const Path& keep) && {
    before_.WriteInto(scratch_.path(), spec_.project);
    const Exit exit = Launch();
    const Project after = Look();
    verdict_.first = std::make_shared<Outcome>(Outcome{.output = after.ToText()});
    verdict_.of_twin = std::make_shared<Outcome>(Outcome{.output = expected_.ToText()});
    for (const auto& [path, text] : after.files) CheckFile(path, text);
    // With a wrong file, these would only follow from that.
    if (verdict_.violations.empty()) {
      CheckCount(exit);
      CheckSecondRun(after);
    }
    CheckExit(exit);
    std::erase_if(verdict_.violations, [this](const Violation& one) {
      return !before_.rule.empty() && one.detail != before_.rule;
    });
    if (!keep.empty()) {
      std::filesystem::remove_all(keep);
      MakeFolders(keep);
      std::filesystem::copy(scratch_.path(), keep, std::filesystem::copy_options::recursive);
    }
    return std::move(verdict_);
  }

 private:
  Exit Launch() const {
    const std::optional<Invocation> command = Expand(
        before_.Command(judge_.lang), {&spec_, &judge_.target.pin(), judge_.lang.FileName(), true});
    if (!command) Fail("{} cannot be run in the project mode '{}'", spec_.name, before_.mode);
    Invocation invocation = *command;
    for (const std::string& path : before_.Paths(judge_.lang)) invocation.argv.push_back(path);
    Limits limits = judge_.programs.formatter.limits;
    limits.time *= static_cast<double>(before_.files.size() + 1);
    return RunProcess(invocation, "", limits, judge_.stop, scratch_.path());
  }

  Project Look() const {
    Project now = before_;
    for (auto& [path, text] : now.files)
      text = IsFile(scratch_.path() / path) ? ReadFile(scratch_.path() / path)
                                            : "(the file is gone)\n";
    return now;
  }

  void Report(const std::string& detail, const std::string& more) {
    const auto is_same = [&](const Violation& known) { return known.detail == detail; };
    if (std::ranges::any_of(verdict_.violations, is_same)) return;
    verdict_.violations.push_back({.oracle = Oracle::kProject,
                                   .detail = detail,
                                   .note = fmt::format("{}: {}", detail, OneLine(more, 200)),
                                   .detail_names_cause = true});
  }

  void CheckExit(const Exit& exit) {
    const Outcome outcome = Outcome::Of(exit, {});
    if (outcome.ok() || (!unparsable_.empty() && outcome.kind == Outcome::Kind::kRejected)) return;
    Report("it does not exit with 0", ViolationOf(outcome, spec_.errors).note);
  }

  void CheckFile(const std::string& path, const std::string& text) {
    const std::string& was = before_.files.at(path);
    if (text == expected_.files.at(path)) return;
    if (!before_.Covers(judge_.lang, path)) {
      Report("another file is touched", path);
    } else if (Contains(unparsable_, path)) {
      Report("a file that does not parse is changed", path);
    } else if (HasText(was, "\r\n")) {
      Report("a CRLF file differs from its result on standard input", path);
    } else if (!unparsable_.empty()) {
      Report("a file that does not parse harms another", path);
    } else {
      Report("a file differs from its result on standard input", path);
    }
  }

  void CheckCount(const Exit& exit) {
    if (spec_.project.count.empty() || !unparsable_.empty()) return;
    int reported = 0;
    for (const std::string& number :
         spec_.project.count.Captures(WithoutTerminalCodes(exit.out + "\n" + exit.err))) {
      if (int part = 0; absl::SimpleAtoi(number, &part)) reported += part;
    }
    if (reported != changed_)
      Report("the reported count is wrong",
             fmt::format("it says {}, and changed {}", reported, changed_));
  }

  void CheckSecondRun(const Project& after) {
    Launch();
    for (const auto& [path, text] : Look().files) {
      if (text != after.files.at(path) && !Contains(unstable_, path))
        Report("a second run changes a file", path);
    }
  }

  const Judge& judge_;
  const TargetSpec& spec_;
  const Project before_;
  Project expected_;
  Strings unparsable_;
  Strings unstable_;  // On standard input too, which is another lane's finding.
  int changed_ = 0;
  const Scratch scratch_;
  Verdict verdict_;
};

// A verdict's first outcome holds the folder as it was left, and its twin's how it should be.
std::vector<Verdict> JudgeProjects(const Judge& judge, std::span<const Case> cases,
                                   const JudgeOptions& options) {
  std::vector<Verdict> verdicts;
  for (const Case& one : cases) {
    Project project = Project::Parse(one.input);
    const auto is_covered = [&](const auto& file) {
      return project.Covers(judge.lang, file.first);
    };
    const bool can_run =
        !project.Command(judge.lang).empty() && std::ranges::any_of(project.files, is_covered);
    verdicts.push_back(can_run
                           ? FolderCheck(judge, std::move(project), options.ask).Run(options.keep)
                           : Verdict{.skip = Skip::kSeedFails});
  }
  return verdicts;
}

Strings ProjectCommands(const Judge& judge, const Case& one) {
  const Project project = Project::Parse(one.input);
  const Target& target = judge.target;
  Strings commands = {R"sh(cd "$(mktemp -d)")sh"};
  for (const auto* files : {&target.spec().project.manifest, &project.files}) {
    for (const auto& [path, text] : *files)
      commands.push_back(fmt::format("{} | install -D -m 644 /dev/stdin {}", PrintfCommand(text),
                                     ShellQuote({"./" + path})));
  }
  Strings argv = InsertArguments(project.Command(judge.lang), target.spec().args);
  std::ranges::replace(argv, std::string("{exe}"), target.pin().files[0].name);
  for (const std::string& path : project.Paths(judge.lang)) argv.push_back(path);
  commands.push_back(ShellQuote(argv));
  return commands;
}

std::string ShrinkProject(Judge& judge, const std::string& text, const Violation& goal);

constexpr Relation kProjectRelation{.name = "project",
                                    .form = Relation::Form::kFolder,
                                    .judge = JudgeProjects,
                                    .is_shrunk_by_lane = true,
                                    .shrink = ShrinkProject,
                                    .commands = ProjectCommands};

// Leaves out files, and puts the language's sample in place of those that have to stay.
std::string ShrinkProject(Judge& judge, const std::string& text, const Violation& goal) {
  const Project original = Project::Parse(text);
  Project best = original;
  const auto take_if_it_fails = [&](Project candidate) {
    if (ShowsSameBug(judge.RunOne({.input = candidate.ToText(), .relation = &kProjectRelation}),
                     goal))
      best = std::move(candidate);
  };
  for (const auto& [path, bytes] : original.files) {
    Project fewer = best;
    fewer.files.erase(path);
    take_if_it_fails(std::move(fewer));
  }
  const std::string sample = judge.lang.Sample();
  for (const auto& [path, bytes] : original.files) {
    for (const std::string& small :
         {sample, ReplaceAll(sample, "\n", "\r\n"), std::string(") \"\n")}) {
      if (!best.files.contains(path) || best.files[path] != bytes || small.size() >= bytes.size())
        continue;
      Project smaller = best;
      smaller.files[path] = small;
      take_if_it_fails(std::move(smaller));
    }
  }
  return best.ToText();
}

class ProjectSource : public PacedSource {
 public:
  ProjectSource(const SourceInput& input, const LaneSettings& settings, uint32_t trials)
      : PacedSource(input.lang, kTrialPace),
        settings_(settings),
        trials_(trials),
        state_(input.state) {
    const std::shared_ptr<const SeedPieces> seeds = input.pieces(false);
    const ProjectRules& rules = lang().spec().project;
    for (const std::string& file : seeds->files()) {
      const std::string text = ReplaceAll(file, "\r", "") + (file.ends_with('\n') ? "" : "\n");
      if (text.size() <= kMostModuleBytes && !rules.avoid.Finds(text) && !HasText(text, "==> "))
        modules_.push_back(text);
    }
    for (const auto& [mode, command] : rules.modes) modes_.push_back(mode);
    // To leave the folders, the trials have to be run again.
    identity_ = fmt::format(
        "project from {}, seed {}, {} trials{}", seeds->Hash(), settings_.series(), trials_,
        settings_.keeps_folders
            ? fmt::format(", kept at {}", Clock::now().time_since_epoch().count())
            : "");
  }

  uint64_t size() const override { return modules_.empty() ? 0 : trials_; }
  std::string_view seed() const override { return identity_; }

 private:
  // Empty if the target formats none of the modules that were drawn.
  Project Draw(Judge& judge, uint32_t trial) const {
    Dice dice(settings_.series(), trial);
    const ProjectRules& rules = lang().spec().project;
    const std::string& extension = lang().language().profile().extensions[0];
    const auto hazard =
        static_cast<Hazard>(trial / modes_.size() % static_cast<size_t>(Hazard::kCount));
    Project project{modes_[trial % modes_.size()]};
    const auto add = [&](std::string_view name, const std::string& text) {
      project.files[fmt::format("{}/{}{}", rules.sources, name, extension)] = text;
    };
    std::string last;
    for (size_t count = kLeastModules + dice.Below(kLeastModules); count > 0; --count) {
      const std::string& text = dice.OneOf(modules_);
      const OutcomePtr outcome = judge.formatter->AskOne(text);
      if (!outcome->ok() || !outcome->output.ends_with('\n')) continue;
      // All but the one that is formatted already have something to change.
      last = text + "\n\n\n";
      const std::string crlf = ReplaceAll(last, "\n", "\r\n");
      add(fmt::format("{}{}", dice.OneOf(kPlaces), count), count == 2 ? outcome->output
                                                           : hazard == Hazard::kCrlf && count == 1
                                                               ? crlf
                                                               : last);
    }
    if (last.empty()) return {};
    // It comes first by name, so that the others come after it.
    if (hazard == Hazard::kUnparsable && rules.goes_on) add("broken", last + ") } ] ( \"\n");
    if (project.mode == "files") add(kNotNamed, last);
    if (project.mode == "folder") project.files["elsewhere/m" + extension] = last;
    project.files[rules.sources + "/notes.data"] = last;
    project.files[fmt::format("{}/m{}.orig", rules.sources, extension)] = last;
    return project;
  }

  ChunkResult Run(const JudgeOf& judge_of, uint64_t begin, uint64_t end) const override {
    Judge& judge = judge_of(lang());
    ChunkResult result;
    for (auto trial = static_cast<uint32_t>(begin); trial < end; ++trial) {
      Project project = Draw(judge, trial);
      const auto as_case = [&] {
        return Case{.input = project.ToText(), .relation = &kProjectRelation};
      };
      JudgeOptions options;
      if (settings_.keeps_folders && !project.files.empty()) {
        options.keep = state_ / "projects" /
                       AsFileName(fmt::format("{}-{}-{}", lang().spec().name,
                                              lang().language().name(), trial));
        Log("trial {} is left in {}", trial, options.keep.string());
      }
      const Verdict verdict = judge.RunOne(as_case(), options);
      ++(verdict.skip == Skip::kNone ? result.probes : result.skipped);
      for (const Violation& violation : verdict.violations) {
        project.rule = violation.detail;
        result.hits.push_back(
            WrittenHit({.kind = "project:" + project.mode, .offsets = {settings_.series(), trial}},
                       as_case(), violation, ""));
      }
    }
    return result;
  }

  const LaneSettings& settings_;
  const uint32_t trials_;
  const Path state_;
  Strings modules_;
  Strings modes_;
  std::string identity_;
};

class ProjectLane : public Lane {
 public:
  explicit ProjectLane(const LaneSettings& all)
      : Lane("project", all), trials_(table.Int("trials", 12, 1, INT32_MAX)) {
    table.AllowOnly({"weight", "vary", "trials"});
    version = 2;
    is_slow_to_start = true;
    relations = {&kProjectRelation};
  }

  std::string Objection(const TargetLanguage& lang) const override {
    if (lang.spec().parser) return "it is a parser, which writes no files";
    return lang.spec().project.modes.empty() ? "it has neither `batch` nor [project]" : "";
  }

  std::unique_ptr<Source> Open(const SourceInput& input) const override {
    return std::make_unique<ProjectSource>(input, settings, trials_);
  }

 private:
  const uint32_t trials_;
};

}  // namespace

std::unique_ptr<Lane> MakeProjectLane(const LaneSettings& settings) {
  return std::make_unique<ProjectLane>(settings);
}

}  // namespace fuzzd
