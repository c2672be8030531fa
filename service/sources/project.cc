// The project lane. An index is one trial.
#include "service/oracle/project.h"

#include <fmt/core.h>

#include <array>

#include "generators/random/dice.h"
#include "service/sources/sources.h"
#include "service/sources/written.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

constexpr PacedSource::Pace kPace = {.work = 20'000, .most = 1};
constexpr std::array<std::string_view, 5> kPlaces = {"m", "inner/m", "inner/deeper/m",
                                                     "with space/m", "größe/m"};
constexpr size_t kLeastModules = 3;
constexpr size_t kMostModuleBytes = 4000;

// One at a time, so that none hides another.
enum class Hazard : uint8_t { kNone, kUnparsable, kCrlf, kCount };

class ProjectSource : public PacedSource {
 public:
  explicit ProjectSource(const SourceInput& input)
      : PacedSource(input.dialect, kPace), settings_(input.settings), state_(input.state) {
    const std::shared_ptr<const Material> material = input.material(false);
    const ProjectRules& rules = dialect().spec().project;
    for (const std::string& file : material->stock().files()) {
      const std::string text = ReplaceAll(file, "\r", "") + (file.ends_with('\n') ? "" : "\n");
      if (text.size() <= kMostModuleBytes && !rules.avoid.Finds(text) && !HasText(text, "==> "))
        modules_.push_back(text);
    }
    for (const auto& [mode, command] : rules.modes) modes_.push_back(mode);
    // To leave the folders, the trials have to be run again.
    identity_ =
        fmt::format("project from {}, seed {}, {} trials{}", material->hash(), settings_.series(),
                    settings_.trials,
                    settings_.keeps_projects
                        ? fmt::format(", kept at {}", Clock::now().time_since_epoch().count())
                        : "");
  }

  uint64_t size() const override { return modules_.empty() ? 0 : settings_.trials; }
  std::string_view seed() const override { return identity_; }

 private:
  // Empty if the target formats none of the modules that were drawn.
  Project Draw(Judge& judge, uint32_t trial) const {
    Dice dice(rc::Random(rc::Random::Key{settings_.series(), trial, 0, 0}));
    const ProjectRules& rules = dialect().spec().project;
    const std::string& extension = dialect().language().profile().extensions[0];
    const auto hazard =
        static_cast<Hazard>(trial / modes_.size() % static_cast<size_t>(Hazard::kCount));
    Project project{modes_[trial % modes_.size()]};
    const auto add = [&](std::string_view name, const std::string& text) {
      project.files[fmt::format("{}/{}{}", rules.sources, name, extension)] = text;
    };
    std::string last;
    for (size_t count = kLeastModules + dice.Below(kLeastModules); count > 0; --count) {
      const std::string& text = dice.OneOf(modules_);
      const OutcomePtr outcome = judge.tools().formatter->AskOne(text);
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

  ChunkResult Run(Judge& judge, uint64_t begin, uint64_t end) const override {
    ChunkResult result;
    for (auto trial = static_cast<uint32_t>(begin); trial < end; ++trial) {
      Project project = Draw(judge, trial);
      const auto as_case = [&] {
        return Case{.input = project.ToText(), .relation = Relation::kProject};
      };
      JudgeOptions options;
      if (settings_.keeps_projects && !project.files.empty()) {
        options.keep = state_ / "projects" /
                       AsFileName(fmt::format("{}-{}-{}", dialect().spec().name,
                                              dialect().language().name(), trial));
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
  const Path state_;
  Strings modules_;
  Strings modes_;
  std::string identity_;
};

}  // namespace

std::unique_ptr<Source> MakeProjectSource(const SourceInput& input) {
  return std::make_unique<ProjectSource>(input);
}

}  // namespace fuzzd
