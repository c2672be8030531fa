// The options lane: samples of the other lanes, under one set of the target's options after
// another.
#include "generators/base/hash.h"
#include "generators/random/dice.h"
#include "generators/syntax/sections.h"
#include "service/lanes/choices.h"
#include "service/lanes/table.h"
#include "service/target/covering.h"

namespace fuzzd {
namespace {

// A step has a sample of each of these. Options change which whitespace a target reads, and how
// fast it is, so the lanes that judge those are left out.
constexpr std::array kSampledLanes = {"corpus", "corpus",   "gaps",       "gaps",     "parens",
                                      "parens", "literals", "literals",   "optional", "optional",
                                      "names",  "width",    "directives", "matrix"};
constexpr uint64_t kProbesPerSample = 48;
constexpr PacedSource::Pace kStepPace = {
    .work = kSampledLanes.size() * kProbesPerSample * kBytesPerPackedProgram, .most = 8};

class OptionsSource : public PacedSource {
 public:
  OptionsSource(const SourceInput& input, const Lane& lane, uint64_t size)
      : PacedSource(input.lang, kStepPace),
        size_(size),
        series_(lane.settings.series()),
        bundled_(input.pieces(false)),
        all_(input.pieces(true)),
        lanes_(MakeLanes(lane.settings)),
        choices_(CoverPairs(lang().spec().options.ValuesIn(lang().spec().options.Names(),
                                                           lang().language().name()))),
        identity_(fmt::format("options {} from {}, {} steps, series {}",
                              lane.settings.seed.has_value(), all_->Hash(), size, series_)) {}

  uint64_t size() const override { return size_; }
  std::string_view seed() const override { return identity_; }

 private:
  ChunkResult Run(const JudgeOf& judge_of, uint64_t begin, uint64_t end) const override {
    ChunkResult result;
    for (uint64_t index = begin; index < end; ++index) {
      judge_of.judges.Trim();
      const Choice choice =
          AcceptedOptions(judge_of.judges, lang(), choices_[index % choices_.size()]);
      Dice dice(series_, index);
      for (const char* name : kSampledLanes) {
        const Lane& lane = **std::ranges::find(lanes_, name, &Lane::name);
        if (!choice.empty() && lane.weight > 0 && lane.Objection(lang()).empty())
          AddSample(judge_of.judges, choice, SourceOf(lane, dice), dice, result);
      }
    }
    return result;
  }

  // The user's own files come first in the pieces, and are drawn as often as all the others.
  std::string DrawSeed(Dice& dice) const {
    const Strings& files = all_->files();
    const size_t own = files.size() - bundled_->files().size();
    const std::string& file = files[dice.Below(own > 0 && dice.Chance(0.5) ? own : files.size())];
    const Strings sections = CutIntoSections(lang().language(), file);
    return sections.empty() ? file : dice.OneOf(sections);
  }

  std::shared_ptr<const Source> SourceOf(const Lane& lane, Dice& dice) const {
    const auto open = [&](std::string_view seed) {
      return lane.Open({lang(), seed, lane.packs,
                        [this](bool with_corpus) { return with_corpus ? all_ : bundled_; }});
    };
    if (lane.scope != Scope::kLanguage) return open(DrawSeed(dice));
    const std::lock_guard lock(mutex_);
    std::shared_ptr<const Source>& source = of_language_[&lane];
    if (!source) source = open("");
    return source;
  }

  static void AddSample(Judges& judges, const Choice& choice,
                        const std::shared_ptr<const Source>& source, Dice& dice,
                        ChunkResult& result) {
    const uint64_t size = std::min(source->size(), kProbesPerSample);
    // The rare kinds of probe come early in a lane.
    const uint64_t begin = dice.Below(1 + dice.Below(source->size() - size + 1));
    if (size == 0) return;
    ChunkResult part =
        std::move(RunChunks(judges, choice, std::array{Chunk{source, begin, begin + size}})[0]);
    result.probes += part.probes;
    result.skipped += part.skipped;
    result.reference_failed += part.reference_failed;
    for (Hit& hit : part.hits) {
      if (!hit.seed) hit.seed = source->seed();
      result.hits.push_back(std::move(hit));
    }
  }

  const uint64_t size_;
  const uint32_t series_;
  const std::shared_ptr<const SeedPieces> bundled_;
  const std::shared_ptr<const SeedPieces> all_;
  const Lanes lanes_;
  const std::vector<Choice> choices_;
  const std::string identity_;
  mutable std::mutex mutex_;
  mutable std::map<const Lane*, std::shared_ptr<const Source>> of_language_;
};

class OptionsLane : public Lane {
 public:
  explicit OptionsLane(const LaneSettings& all)
      : Lane("options", all, 6),
        steps_(all.count.value_or(table.Int("count", kEndless, 1, INT32_MAX))) {
    table.AllowOnly({"weight", "count"});
    is_endless = steps_ == kEndless;
    varies_options = true;
  }

  std::string Objection(const TargetLanguage& lang) const override {
    const TargetSpec& spec = lang.spec();
    for (const auto& [name, values] :
         spec.options.ValuesIn(spec.options.Names(), lang.language().name())) {
      if (!values.empty())
        return TroubleWith(
            [&, &name = name, &values = values] { ArgsUnder(spec, {{name, values[0]}}); });
    }
    return "it declares no `options`";
  }

  std::unique_ptr<Source> Open(const SourceInput& input) const override {
    if (input.pieces(true)->files().empty()) return nullptr;
    return std::make_unique<OptionsSource>(input, *this, steps_);
  }

 private:
  const uint64_t steps_;
};

}  // namespace

std::unique_ptr<Lane> MakeOptionsLane(const LaneSettings& settings) {
  return std::make_unique<OptionsLane>(settings);
}

}  // namespace fuzzd
