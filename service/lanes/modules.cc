// The lanes of numbered modules: fuzzd's random ones, and those of a user's command.
#include <fmt/core.h>

#include "generators/base/error.h"
#include "generators/base/hash.h"
#include "generators/random/modules.h"
#include "generators/random/shuffle.h"
#include "service/lanes/lane.h"
#include "service/lanes/sites.h"
#include "service/lanes/written.h"
#include "service/target/command.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

// Each failing module is shrunk on its own, so a step must not get far ahead of the shrinking.
constexpr PacedSource::Pace kModulePace = {.work = 2000, .most = 48};
constexpr std::string_view kBare = ":bare";
constexpr Seconds kCommandTime(60);
constexpr size_t kMaxModuleBytes = 1 << 20;

using ModuleWriter = std::function<Module(uint32_t series, uint32_t index, const Stop& stop)>;

Strings SortedTokens(const Language& language, std::string_view text) {
  const Tree tree = language.Parse(text);
  Strings tokens = {std::to_string(tree.errors())};
  for (const NodeId id : tree.tokens()) tokens.emplace_back(tree.Text(id));
  std::ranges::sort(tokens);
  return tokens;
}

std::optional<Violation> CheckSameOutput(std::string_view output, std::string_view of_twin) {
  if (output == of_twin) return std::nullopt;
  return Violation{Oracle::kOrderSensitive, "",
                   "another order of a sorted list gives another output"};
}

std::vector<Verdict> JudgeOrder(const Judge& judge, std::span<const Case> cases,
                                const JudgeOptions& options) {
  std::vector<Verdict> verdicts = JudgePromise(judge, cases, options, CheckSameOutput);
  const Language& language = judge.lang.language();
  for (size_t i = 0; i < cases.size(); ++i) {
    if (SortedTokens(language, cases[i].input) != SortedTokens(language, cases[i].twin))
      verdicts[i] = {.skip = Skip::kNotTheSameProgram,
                     .first = verdicts[i].first,
                     .of_twin = verdicts[i].of_twin};
  }
  return verdicts;
}

// The twin has another order of a list that the target sorts.
constexpr Relation kOrderRelation{.name = "order",
                                  .has_twin = true,
                                  .judge = JudgeOrder,
                                  .keeps_edits = true,
                                  .reports_slips = false};

// A shuffle, or if one swap fails as well, that swap.
void CheckOrder(Judge& judge, const Written& module, ChunkResult& result) {
  constexpr size_t kMostApart = 8;
  const Tree tree = judge.lang.language().Parse(module.bare);
  for (const SortedList& list : FindSortedLists(tree, judge.lang.spec().sorts)) {
    std::vector<Edits> orders = {Shuffle(tree, list)};
    if (orders[0].empty()) continue;
    const auto judged = [&](const Edits& edits) {
      return judge.RunOne({Splice(module.bare, edits), module.bare, &kOrderRelation});
    };
    const Verdict verdict = judged(orders[0]);
    ++(verdict.skip == Skip::kNone ? result.probes : result.skipped);
    const Violation* violation = TrustedViolation(judge, verdict);
    if (violation == nullptr) continue;
    for (size_t apart = 1; apart <= kMostApart; ++apart) {
      for (size_t i = apart; i < list.size() && orders.size() == 1; ++i) {
        const Edits swap = Swap(tree, list[i - apart], list[i]);
        if (TrustedViolation(judge, judged(swap)) != nullptr) orders.push_back(swap);
      }
    }
    Strings items;
    for (const Edit& edit : orders.back()) items.push_back(edit.text);
    std::ranges::sort(items);
    Label label = module.label;
    label.kind = label.kind.substr(0, label.kind.find(':')) + ":shuffled";
    label.offsets.push_back(tree[list[0]].span.begin);
    result.hits.push_back({.label = label,
                           .edits = orders.back(),
                           .relation = &kOrderRelation,
                           .violation = *violation,
                           .group = GroupKey(*violation, Join(items, " ")),
                           .seed = module.bare});
  }
}

class ModuleSource : public PacedSource {
 public:
  ModuleSource(const SourceInput& input, const Lane& lane, uint64_t size, std::string identity,
               ModuleWriter write)
      : PacedSource(input.lang, kModulePace),
        lane_(lane.name),
        series_(lane.settings.series()),
        size_(size),
        identity_(std::move(identity)),
        write_(std::move(write)) {}

  uint64_t size() const override { return size_; }
  std::string_view seed() const override { return identity_; }

 private:
  ChunkResult Run(const JudgeOf& judge_of, uint64_t begin, uint64_t end) const override {
    Judge& judge = judge_of(lang());
    ChunkResult result;
    std::vector<Written> modules;
    for (auto index = static_cast<uint32_t>(begin); index < end; ++index) {
      judge.stop.Check();
      Module module = write_(series_, index, judge.stop);
      modules.push_back({{.kind = lane_, .offsets = {series_, index}},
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
    for (size_t i = 0; i < both.size() && !lang().spec().sorts.empty(); ++i) {
      if (both[i].comments.empty() && verdicts[i].passed()) CheckOrder(judge, both[i], result);
    }
    return result;
  }

  const std::string lane_;
  const uint32_t series_;
  const uint64_t size_;
  const std::string identity_;
  const ModuleWriter write_;
};

class ModuleLane : public Lane {
 protected:
  ModuleLane(std::string lane, const LaneSettings& all)
      : Lane(std::move(lane), all, 2),
        count(all.count.value_or(all.Of("random").Int("count", kEndless, 1, INT32_MAX))) {
    is_endless = count == kEndless;
  }

  // The first keys of a source's identity, which is TOML.
  std::string Series() const {
    return fmt::format("lane = '{}'\nseries = {}\nfrom_start = {}\ncount = {}\n", name,
                       settings.series(), settings.seed.has_value(), count);
  }

  std::optional<Case> RebuildModule(const Language& language, const Label& label,
                                    const ModuleWriter& write) const {
    const bool bare = label.kind == name + std::string(kBare);
    if ((label.kind != name && !bare) || label.offsets.size() < 2) return std::nullopt;
    Module module = write(label.offsets[0], label.offsets[1], Stop());
    const Seed seed(language, module.bare);
    const auto is_left_out = [&](const Site& site) {
      return bare ||
             (label.offsets.size() > 2 && seed.gaps()[site.gap].span.begin != label.offsets[2]);
    };
    module.comments.erase(std::ranges::remove_if(module.comments, is_left_out).begin(),
                          module.comments.end());
    return MakeCase(seed, module.comments);
  }

  const uint64_t count;  // Of modules.
};

ModuleSettings ReadModuleSettings(const Table& table) {
  const ModuleSettings usual;
  return {static_cast<int>(table.Int("depth", usual.depth, 1, kMaxModuleDepth)),
          static_cast<int>(table.Int("size", usual.size, 1, kMaxModuleSize)),
          table.Real("comment_rate", usual.comment_rate, 0, 1)};
}

ModuleWriter RandomWriter(const std::shared_ptr<const SeedPieces>& seeds, const RecipeBook& book,
                          ModuleSettings modules) {
  return [seeds, mutator = std::make_shared<Mutator>(*seeds), &book, modules](
             uint32_t series, uint32_t index, const Stop& /*stop*/) {
    return ModuleAt(*mutator, book, modules, series, index);
  };
}

class RandomLane : public ModuleLane {
 public:
  explicit RandomLane(const LaneSettings& all)
      : ModuleLane("random", all), modules_(ReadModuleSettings(table)) {
    table.AllowOnly({"weight", "vary", "depth", "size", "comment_rate", "count"});
    version = 3;
    relations = {&kOrderRelation};
  }

  std::string Objection(const TargetLanguage& lang) const override {
    return lang.language().grammar() == nullptr ? lang.language().name() + " has no grammar" : "";
  }

  // A module depends on more than its label says. So the identity has the rest: the settings, and
  // each file after a zero byte.
  std::unique_ptr<Source> Open(const SourceInput& input) const override {
    const std::shared_ptr<const SeedPieces> seeds = input.pieces(true);
    if (seeds->declarations().empty()) return nullptr;
    std::string identity =
        fmt::format("{}vocabulary = '{}'\ndepth = {}\nsize = {}\ncomment_rate = {}\n", Series(),
                    seeds->vocabulary().hash, modules_.depth, modules_.size, modules_.comment_rate);
    for (const std::string& file : seeds->files()) identity += '\0' + file;
    return std::make_unique<ModuleSource>(input, *this, count, identity,
                                          RandomWriter(seeds, input.lang.book(), modules_));
  }

  std::optional<Case> Rebuild(const SourceInput& input, Label& label,
                              const Strings& swept) const override {
    const TargetLanguage& lang = input.lang;
    for (const std::string& identity : swept) {
      const Strings parts = Split(identity, '\0');
      const Table used = Table::Parse(parts[0], "a stored lane");
      if (used.Int("series", 0, 0, UINT32_MAX) != label.offsets[0]) continue;
      const auto seeds = std::make_shared<SeedPieces>(
          lang.language(), LoadVocabulary(lang.locator()), Strings(parts.begin() + 1, parts.end()));
      if (used.String("vocabulary") != seeds->vocabulary().hash)
        Fail<NotFound>("{} is no hit, and the language's vocabulary has changed since",
                       label.ToString());
      return RebuildModule(lang.language(), label,
                           RandomWriter(seeds, lang.book(), ReadModuleSettings(used)));
    }
    return RebuildModule(lang.language(), label,
                         RandomWriter(input.pieces(true), lang.book(), modules_));
  }

  void Export(const SeedPieces& seeds, const Stop& stop, const TakeProgram& take) const override {
    if (is_endless) Fail("say how many modules with --count");
    const Profile& profile = seeds.language().profile();
    const RecipeBook book(profile.comments, {});
    const Mutator mutator(seeds);
    for (uint32_t index = 0; index < count; ++index) {
      stop.Check();
      take(fmt::format("random-{}-{}{}", settings.series(), index, profile.extensions[0]),
           ModuleAt(mutator, book, modules_, settings.series(), index).text);
    }
  }

 private:
  const ModuleSettings modules_;
};

// The command, and the contents of the files that it names.
std::string IdentityOf(const Strings& command) {
  std::string text;
  for (const std::string& word : command) text += (IsFile(word) ? HashFile(word) : word) + '\0';
  return Sha256(text);
}

class CommandLane : public ModuleLane {
 public:
  CommandLane(const std::string& lane, const LaneSettings& all)
      : ModuleLane(lane, all),
        command_(all.commands.at(lane)),
        language_(table.String("language")) {
    table.AllowOnly({"weight", "vary", "command", "language"});
    if (!HasText(Join(command_, " "), "{seed}"))
      table.Reject("command", "expected a command with {seed} in it");
  }

  std::string Objection(const TargetLanguage& lang) const override {
    const bool is_wanted = language_.empty() ? lang.locator() == lang.spec().languages[0]
                                             : language_ == lang.language().name();
    return is_wanted ? "" : "the lane writes another language";
  }

  std::unique_ptr<Source> Open(const SourceInput& input) const override {
    return std::make_unique<ModuleSource>(
        input, *this, count, fmt::format("{}command = '{}'\n", Series(), IdentityOf(command_)),
        Writer(input.lang.spec()));
  }

  std::optional<Case> Rebuild(const SourceInput& input, Label& label,
                              const Strings& /*swept*/) const override {
    return RebuildModule(input.lang.language(), label, Writer(input.lang.spec()));
  }

 private:
  ModuleWriter Writer(const TargetSpec& spec) const {
    return [this, &spec](uint32_t series, uint32_t index, const Stop& stop) -> Module {
      const std::string seed = std::to_string(uint64_t{series} << 32 | index);
      Strings argv = command_;
      for (std::string& word : argv) word = ReplaceAll(word, "{seed}", seed);
      Exit exit = RunProcess(Expand(argv, {.spec = &spec}).value_or(Invocation()), "",
                             {.time = kCommandTime, .output = kMaxModuleBytes}, stop);
      if (!exit.ok())
        Fail("the generator of the lane {} failed on the seed {} ({}): {}", name, seed,
             exit.Describe(), FirstLine(exit.err));
      if (!IsUtf8(exit.out) || Trim(exit.out).empty())
        Fail("the generator of the lane {} printed no UTF-8 text for the seed {}", name, seed);
      return {.bare = std::move(exit.out)};
    };
  }

  const Strings command_;
  const std::string language_;  // Empty for the target's first.
};

}  // namespace

std::unique_ptr<Lane> MakeRandomLane(const LaneSettings& settings) {
  return std::make_unique<RandomLane>(settings);
}

std::unique_ptr<Lane> MakeCommandLane(const std::string& name, const LaneSettings& settings) {
  return std::make_unique<CommandLane>(name, settings);
}

}  // namespace fuzzd
