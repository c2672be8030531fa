// The lane that breeds programs from the corpus and from those that were kept. Its probes are as
// pure as any; service/run/keeper.cc keeps those that reach new code, and they become its seeds.
#include <mutex>

#include "generators/guided/offspring.h"
#include "service/lanes/lane.h"
#include "service/lanes/mutant_lane.h"
#include "service/lanes/written.h"

namespace fuzzd {
namespace {

constexpr std::string_view kGuided = "guided";
constexpr uint64_t kOffspringPerStep = uint64_t{2} * kOffspringPerBlock;

// Holds the pieces that its mutator draws from.
struct SharedMutator {
  explicit SharedMutator(std::shared_ptr<const SeedPieces> from)
      : seeds(std::move(from)), mutator(*seeds) {}

  const std::shared_ptr<const SeedPieces> seeds;
  const Mutator mutator;
};

class GuidedSource : public Source {
 public:
  GuidedSource(const SourceInput& input, std::shared_ptr<const SharedMutator> shared,
               uint32_t series)
      : Source(input.lang),
        text_(input.seed),
        packed_(input.packed),
        series_(series),
        shared_(std::move(shared)),
        offspring_(shared_->mutator, input.lang.generator_options(), text_) {}

  const Offspring& offspring() const { return offspring_; }
  uint64_t size() const override { return kEndless; }
  std::string_view seed() const override { return text_; }
  uint64_t StepEnd(uint64_t begin, double /*work*/) const override {
    return (begin / kOffspringPerStep + 1) * kOffspringPerStep;
  }
  double WorkOf(uint64_t indices) const override {
    return kBytesPerPackedProgram * static_cast<double>(indices);
  }

  std::vector<ChunkResult> RunAll(const JudgeOf& judge_of,
                                  std::span<const Chunk> chunks) const override {
    std::vector<ChunkResult> results(chunks.size());
    std::map<const TargetLanguage*, std::vector<WrittenBlock>> blocks;
    for (size_t i = 0; i < chunks.size(); ++i) {
      const auto& source = static_cast<const GuidedSource&>(*chunks[i].source);
      blocks[&source.lang()].push_back(
          source.Write(judge_of(source.lang()), chunks[i], results[i]));
    }
    for (const auto& [lang, alike] : blocks) JudgeInPacks(judge_of(*lang), alike);
    return results;
  }

 private:
  WrittenBlock Write(const Judge& judge, const Chunk& chunk, ChunkResult& result) const {
    WrittenBlock block{&result};
    const SeedPieces& seeds = *shared_->seeds;
    std::vector<Module> modules;
    for (auto index = static_cast<uint32_t>(chunk.begin); index < chunk.end; ++index) {
      if (modules.empty() || index % kOffspringPerBlock == 0) {
        judge.stop.Check();
        modules = offspring_.Block(series_, index / kOffspringPerBlock);
      }
      Module& module = modules[index % kOffspringPerBlock];
      if (module.text.empty()) {
        ++result.skipped;
        continue;
      }
      const Tree tree = seeds.language().Parse(module.text);
      const Ruling ruling = seeds.Rule(tree);
      block.programs.push_back(Packable::Of(seeds, tree, ruling));
      block.programs.back().is_alone |= !packed_ || judge.lang.spec().formats_a_range;
      block.written.push_back({{.kind = std::string(kGuided), .offsets = {series_, index}},
                               std::move(module.bare),
                               std::move(module.comments),
                               "",
                               true,
                               !ruling.objections.empty()});
    }
    return block;
  }

  const std::string text_;
  const bool packed_;
  const uint32_t series_;
  const std::shared_ptr<const SharedMutator> shared_;
  const Offspring offspring_;
};

class GuidedLane : public Lane {
 public:
  explicit GuidedLane(const LaneSettings& all) : Lane(std::string(kGuided), all, 16) {
    table.AllowOnly({"weight", "vary"});
    scope = Scope::kEachFile;
    packs = is_endless = is_guided = true;
  }

  std::string Objection(const TargetLanguage& lang) const override {
    return lang.language().grammar() == nullptr ? lang.language().name() + " has no grammar" : "";
  }

  std::string CursorKeyFor(const TargetLanguage& lang) const override {
    return fmt::format("series {}, {}", SeriesFor(lang), HashOfBundledPieces(lang));
  }

  std::unique_ptr<Source> Open(const SourceInput& input) const override {
    return std::make_unique<GuidedSource>(input, MutatorFor(input), SeriesFor(input.lang));
  }

  std::optional<Case> Rebuild(const SourceInput& input, Label& label,
                              const Strings& /*swept*/) const override {
    if (label.kind != kGuided || label.offsets.size() < 2) return std::nullopt;
    const uint32_t index = label.offsets[1];
    const Module module =
        GuidedSource(input, MutatorFor(input), 0)
            .offspring()
            .Block(label.offsets[0], index / kOffspringPerBlock)[index % kOffspringPerBlock];
    if (module.text.empty())
      Fail<NotFound>("{}: the {} lane has no such probe", label.ToString(), name);
    return CaseOf(input.lang.language(), {label, module.bare, module.comments});
  }

 private:
  // A build that changes every night must not get the same programs every night.
  uint32_t SeriesFor(const TargetLanguage& lang) const {
    return settings.seed ? settings.series() : static_cast<uint32_t>(Hash64(lang.pin().hash));
  }

  // Reading a grammar's rules takes longer than a step of the lane.
  std::shared_ptr<const SharedMutator> MutatorFor(const SourceInput& input) const {
    std::shared_ptr<const SeedPieces> seeds = PiecesForSeed(input);
    const std::lock_guard lock(mutex_);
    std::shared_ptr<const SharedMutator>& shared = mutators_[input.lang.locator()];
    if (!shared || shared->seeds != seeds)
      shared = std::make_shared<SharedMutator>(std::move(seeds));
    return shared;
  }

  mutable std::mutex mutex_;
  mutable std::map<std::string, std::shared_ptr<const SharedMutator>> mutators_;
};

}  // namespace

std::unique_ptr<Lane> MakeGuidedLane(const LaneSettings& settings) {
  return std::make_unique<GuidedLane>(settings);
}

}  // namespace fuzzd
