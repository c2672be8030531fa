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

// A step has so many samples of each lane. Options change which whitespace a target reads, and how
// fast it is, so the lanes that judge those are left out.
constexpr std::array<std::pair<std::string_view, int>, 9> kSamples = {{{"corpus", 16},
                                                                       {"gaps", 1},
                                                                       {"parens", 1},
                                                                       {"literals", 3},
                                                                       {"optional", 2},
                                                                       {"names", 1},
                                                                       {"width", 1},
                                                                       {"directives", 1},
                                                                       {"matrix", 1}}};
constexpr uint64_t kProbesPerSample = 32;
constexpr double kWorkPerStep = 60'000;
constexpr PacedSource::Pace kStepPace = {.work = kWorkPerStep, .most = 8};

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
      Dice dice(series_, index);
      const Choice choice = AcceptedOptions(judge_of.judges, lang(), ChoiceAt(index));
      for (const auto& [name, count] : kSamples) {
        const Lane& lane = **std::ranges::find(lanes_, name, &Lane::name);
        if (choice.empty() || lane.weight == 0 || !lane.Objection(lang()).empty()) continue;
        std::vector<Chunk> chunks;
        for (int sample = 0; sample < count; ++sample)
          AddSample(SourceOf(lane, dice), dice, chunks);
        if (!chunks.empty()) Merge(chunks, RunChunks(judge_of.judges, choice, chunks), result);
      }
    }
    return result;
  }

  // Most options act only where a line has to break, so every other step has the narrowest page.
  Choice ChoiceAt(uint64_t index) const {
    Choice choice = choices_[index % choices_.size()];
    const Options& options = lang().spec().options;
    if ((index + index / choices_.size()) % 2 == 0 || !Contains(options.Names(), "width"))
      return choice;
    const Strings widths = options.ValuesOf("width");
    if (!widths.empty())
      choice.try_emplace("width", std::ranges::min(widths, {}, [](const std::string& width) {
                           return std::pair(width.size(), width);
                         }));
    return choice;
  }

  // The user's own files come first in the pieces, and are drawn most often.
  std::string DrawSeed(Dice& dice) const {
    const Strings& files = all_->files();
    const size_t own = files.size() - bundled_->files().size();
    const std::string& file = files[dice.Below(own > 0 && dice.Chance(0.8) ? own : files.size())];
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

  static void AddSample(const std::shared_ptr<const Source>& source, Dice& dice,
                        std::vector<Chunk>& chunks) {
    const uint64_t size = std::min(source->size(), kProbesPerSample);
    // The rare kinds of probe come early in a lane.
    const uint64_t begin = dice.Below(1 + dice.Below(source->size() - size + 1));
    const auto is_same = [&](const Chunk& other) {
      return other.begin == begin && other.source->seed() == source->seed();
    };
    if (size > 0 && std::ranges::none_of(chunks, is_same))
      chunks.push_back({source, begin, begin + size});
  }

  static void Merge(const std::vector<Chunk>& chunks, std::vector<ChunkResult> parts,
                    ChunkResult& result) {
    for (size_t i = 0; i < chunks.size(); ++i) {
      result.probes += parts[i].probes;
      result.skipped += parts[i].skipped;
      result.reference_failed += parts[i].reference_failed;
      for (Hit& hit : parts[i].hits) {
        if (!hit.seed) hit.seed = chunks[i].source->seed();
        result.hits.push_back(std::move(hit));
      }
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
