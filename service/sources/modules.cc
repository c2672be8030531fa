// The lanes of numbered modules: fuzzd's random ones, and those of a user's command.
#include "generators/random/modules.h"

#include <fmt/core.h>

#include "generators/base/error.h"
#include "generators/base/hash.h"
#include "generators/random/shuffle.h"
#include "service/sources/sites.h"
#include "service/sources/sources.h"
#include "service/sources/written.h"
#include "service/target/command.h"

namespace fuzzd {
namespace {

// Each failing module is shrunk on its own, so a step must not get far ahead of the shrinking.
constexpr PacedSource::Pace kPace = {.work = 2000, .most = 48};
constexpr std::string_view kBare = ":bare";
constexpr Seconds kCommandTime(60);
constexpr size_t kMaxModuleBytes = 1 << 20;

// A shuffle, or if one swap fails as well, that swap.
void CheckOrder(Judge& judge, const Written& module, ChunkResult& result) {
  const Tree tree = judge.dialect().language().Parse(module.bare);
  for (const SortedList& list : FindSortedLists(tree, judge.dialect().spec().sorts)) {
    std::vector<Edits> orders = {Shuffle(tree, list)};
    if (orders[0].empty()) continue;
    const auto judged = [&](const Edits& edits) {
      return judge.RunOne({Splice(module.bare, edits), module.bare, Relation::kOrder});
    };
    const Verdict verdict = judged(orders[0]);
    ++(verdict.skip == Skip::kNone ? result.probes : result.skipped);
    const Violation* violation = TrustedViolation(judge, verdict);
    if (violation == nullptr) continue;
    for (size_t i = 1; i < list.size() && orders.size() == 1; ++i) {
      const Edits swap = Swap(tree, list[i - 1], list[i]);
      if (TrustedViolation(judge, judged(swap)) != nullptr) orders.push_back(swap);
    }
    Strings items;
    for (const Edit& edit : orders.back()) items.push_back(edit.text);
    std::ranges::sort(items);
    Label label = module.label;
    label.kind = label.kind.substr(0, label.kind.find(':')) + ":shuffled";
    label.offsets.push_back(tree[list[0]].span.begin);
    result.hits.push_back({.label = label,
                           .edits = orders.back(),
                           .relation = Relation::kOrder,
                           .violation = *violation,
                           .group = GroupKey(*violation, Join(items, " ")),
                           .seed = module.bare});
  }
}

class ModuleSource : public PacedSource {
 public:
  // The files are kept with the identity, each after a zero byte, so that any label can be rebuilt.
  ModuleSource(const SourceInput& input, const std::string& identity, const Strings& files = {})
      : PacedSource(input.dialect, kPace),
        settings_(input.settings),
        lane_(input.lane),
        identity_(fmt::format("{} {}; series {},{} count {}", lane_, identity, settings_.series(),
                              settings_.seed ? " from its start," : "", size())) {
    for (const std::string& file : files) identity_ += '\0' + file;
  }

  uint64_t size() const final { return settings_.count ? *settings_.count : kEndless; }
  std::string_view seed() const override { return identity_; }

  std::optional<Case> Rebuild(const Label& label) const override {
    const bool bare = label.kind == lane_ + std::string(kBare);
    if ((label.kind != lane_ && !bare) || label.offsets.size() < 2) return std::nullopt;
    Module module = Write(label.offsets[0], label.offsets[1], Stop());
    const Seed seed(dialect().language(), module.bare);
    const auto is_left_out = [&](const Site& site) {
      return bare ||
             (label.offsets.size() > 2 && seed.gaps()[site.gap].span.begin != label.offsets[2]);
    };
    module.comments.erase(std::ranges::remove_if(module.comments, is_left_out).begin(),
                          module.comments.end());
    return MakeCase(seed, module.comments);
  }

 protected:
  const LaneSettings& settings() const { return settings_; }
  const std::string& lane() const { return lane_; }

 private:
  virtual Module Write(uint32_t series, uint32_t index, const Stop& stop) const = 0;

  ChunkResult Run(Judge& judge, uint64_t begin, uint64_t end) const override {
    ChunkResult result;
    std::vector<Written> modules;
    for (auto index = static_cast<uint32_t>(begin); index < end; ++index) {
      judge.tools().stop.Check();
      Module module = Write(settings_.series(), index, judge.tools().stop);
      modules.push_back({{.kind = lane_, .offsets = {settings_.series(), index}},
                         std::move(module.bare),
                         std::move(module.comments)});
    }
    DropInvalid(judge, modules, result);
    // Comments are blamed only for what the module does not do without them.
    std::vector<Written> both;
    for (const Written& module : modules) {
      both.push_back(module);
      if (module.comments.empty()) continue;
      both.push_back({module.label, module.bare});
      both.back().label.kind += kBare;
    }
    const std::vector<Verdict> verdicts = JudgeWritten(judge, both, result);
    for (size_t i = 0; i < both.size() && !dialect().spec().sorts.empty(); ++i) {
      if (both[i].comments.empty() && verdicts[i].passed()) CheckOrder(judge, both[i], result);
    }
    return result;
  }

  const LaneSettings& settings_;
  const std::string lane_;
  std::string identity_;
};

class RandomSource : public ModuleSource {
 public:
  RandomSource(const SourceInput& input, std::shared_ptr<const Material> material)
      : ModuleSource(input,
                     fmt::format("from {}, depth {}, size {}, comments {}", material->hash(),
                                 input.settings.modules.depth, input.settings.modules.size,
                                 input.settings.modules.comment_rate),
                     material->stock().files()),
        material_(std::move(material)) {}

  bool CanWrite() const { return !material_->stock().declarations().empty(); }

 private:
  Module Write(uint32_t series, uint32_t index, const Stop& /*stop*/) const override {
    return ModuleAt(material_->mutator(), dialect().book(), settings().modules, series, index);
  }

  const std::shared_ptr<const Material> material_;
};

// The command, and the contents of the files that it names.
std::string IdentityOf(const Strings& command) {
  std::string text;
  for (const std::string& word : command) text += (IsFile(word) ? HashFile(word) : word) + '\0';
  return Sha256(text);
}

class CommandSource : public ModuleSource {
 public:
  explicit CommandSource(const SourceInput& input)
      : ModuleSource(input, IdentityOf(input.settings.commands.at(input.lane).command)) {}

 private:
  Module Write(uint32_t series, uint32_t index, const Stop& stop) const override {
    const std::string seed = std::to_string(uint64_t{series} << 32 | index);
    Strings argv = settings().commands.at(lane()).command;
    for (std::string& word : argv) word = ReplaceAll(word, "{seed}", seed);
    Exit exit = RunProcess(Expand(argv, {.spec = &dialect().spec()}).value_or(Invocation()), "",
                           {.time = kCommandTime, .output = kMaxModuleBytes}, stop);
    if (!exit.ok())
      Fail("the generator of the lane {} failed on the seed {} ({}): {}", lane(), seed,
           exit.Describe(), FirstLine(exit.err));
    if (!IsUtf8(exit.out) || Trim(exit.out).empty())
      Fail("the generator of the lane {} printed no UTF-8 text for the seed {}", lane(), seed);
    return {.bare = std::move(exit.out)};
  }
};

}  // namespace

std::unique_ptr<Source> MakeRandomSource(const SourceInput& input) {
  auto source = std::make_unique<RandomSource>(input, input.material(true));
  return source->CanWrite() ? std::move(source) : nullptr;
}

std::unique_ptr<Source> MakeCommandSource(const SourceInput& input) {
  return std::make_unique<CommandSource>(input);
}

}  // namespace fuzzd
