#include "service/run/keeper.h"

#include <algorithm>

#include "generators/syntax/declaration_runs.h"
#include "service/reduce/shrinker.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

// Formatting this much costs a few readings.
constexpr size_t kBytesPerReading = 8 << 10;
constexpr Seconds kDrainingInterval(2);
constexpr size_t kLargestWatchedInput = 64 << 10;
// Minimising ends when both of the first two are spent, or at the third. What is still larger than
// the fourth is not kept.
constexpr int kReadingsToMinimise = 10;
constexpr Seconds kTimeToMinimise(0.15);
constexpr size_t kBytesThatAreFewEnough = 60;
constexpr size_t kLargestKeptProgram = 600;

using Inputs = std::span<const std::string_view>;

class Keeper {
 public:
  Keeper(Judges& judges, CoverageReader& reader, const Guidance& guidance, BlockSet known)
      : judges_(judges),
        reader_(reader),
        guidance_(guidance),
        known_(std::move(known)),
        wanted_(guidance.wanted),
        end_(After(guidance.allowance)) {}

  // With `ran`, it ends once it has found where all the news in that comes from.
  std::vector<KeptProgram> Search(const std::vector<InputLog::Entry>& log,
                                  const std::optional<BlockSet>& ran) && {
    for (auto first = log.begin();
         first != log.end() && HasTime() && (!ran || !NewsIn(*ran).empty());) {
      std::vector<std::string_view> group;
      auto last = first;
      for (size_t bytes = 0; last != log.end() && bytes < kBytesPerReading &&
                             last->language == first->language && last->args == first->args;
           ++last) {
        if (last->text.size() > kLargestWatchedInput) continue;
        group.push_back(last->text);
        bytes += last->text.size();
      }
      judge_ = &judges_.For(first->language, first->args);
      const BlockSet blocks = Read(group);
      // Under other options, a program would not reach the same code as a seed.
      if (guidance_.keeps && first->args == judges_.target().spec().args)
        KeepFrom(group, blocks, false);
      Settle(blocks);
      first = last;
    }
    return std::move(kept_);
  }

 private:
  bool HasTime() const { return Clock::now() < end_; }

  BlockSet Read(Inputs inputs) const {
    judges_.stop().Check();
    return reader_.Read(judge_->lang, inputs).value_or(Reading()).blocks;
  }

  BlockSet NewsIn(const BlockSet& blocks) const {
    BlockSet news = guidance_.keeps_only_wanted ? BlockSet() : blocks.Without(known_);
    news.Add(blocks.Within(wanted_));
    return news;
  }

  void Settle(const BlockSet& blocks) {
    known_.Add(blocks);
    wanted_ = wanted_.Without(blocks);
  }

  // Halves the inputs, and then the declarations of one. `blocks` holds at least the news that they
  // run.
  void KeepFrom(Inputs inputs, const BlockSet& blocks, bool are_declarations) {
    if (inputs.empty() || NewsIn(blocks).empty() || !HasTime()) return;
    if (inputs.size() > 1) {
      const Inputs half = inputs.first(inputs.size() / 2);
      const BlockSet of_half = Read(half);
      KeepFrom(half, of_half, are_declarations);
      return KeepFrom(inputs.subspan(half.size()), blocks.Without(of_half), are_declarations);
    }
    if (are_declarations) return Keep(std::string(inputs[0]));
    const Strings each = DeclarationRuns(Seed(judge_->lang.language(), inputs[0])).EachAlone();
    KeepFrom(std::vector<std::string_view>(each.begin(), each.end()), blocks, true);
  }

  bool IsValid(const std::string& text) const {
    return !judge_->validator || judge_->validator->AskOne(text)->ok();
  }

  // `blocks` are those of the input, and become those of the result.
  std::string Minimised(const BlockSet& news, std::string input, BlockSet& blocks) const {
    struct Enough {};
    size_t bytes = input.size();
    int readings = 0;
    const Clock::time_point end = After(kTimeToMinimise);
    const auto still_runs_it = [&](std::span<const Trial> trials) {
      if ((readings >= kReadingsToMinimise && Clock::now() > end) ||
          bytes <= kBytesThatAreFewEnough)
        throw Enough();
      const std::string& text = trials[0].failing.input;
      if (Trim(text).empty() || !IsValid(text)) return std::vector{Answer::kInvalid};
      ++readings;
      BlockSet own = Read(std::array{std::string_view(text)});
      if (!news.Without(own).empty()) return std::vector{Answer::kPasses};
      blocks = std::move(own);
      bytes = text.size();
      return std::vector{Answer::kReproduces};
    };
    std::vector<ShrinkJob> jobs = {
        {.failing = {std::move(input)}, .legality = LoadLegality(judge_->lang.locator())}};
    try {
      Shrink(judge_->lang.language(), jobs, Effort::kFull, 1, still_runs_it);
    } catch (const Enough&) {
      return std::move(jobs[0].failing.input);
    }
    return std::move(jobs[0].failing.input);
  }

  // One that fails is a hit of its lane, and would make all its own probes fail.
  bool Passes(const std::string& text) const {
    return judge_->RunOne({.input = text, .only_screens = true}).passed();
  }

  void Keep(std::string input) {
    const Language& language = judge_->lang.language();
    if (!language.TryParse(input) || !IsValid(input)) return;
    BlockSet blocks = Read(std::array{std::string_view(input)});
    const BlockSet news = NewsIn(blocks);
    if (news.empty() || !Passes(input)) return Settle(blocks);
    const std::string text = std::string(Trim(Minimised(news, std::move(input), blocks))) + "\n";
    if (text.size() <= kLargestKeptProgram && Passes(text))
      kept_.push_back({language.name(), text, NewsIn(blocks)});
    Settle(blocks);
  }

  Judges& judges_;
  CoverageReader& reader_;
  const Guidance& guidance_;
  BlockSet known_;
  BlockSet wanted_;
  const Clock::time_point end_;
  Judge* judge_ = nullptr;  // Of the inputs at hand.
  std::vector<KeptProgram> kept_;
};

}  // namespace

JobResult RunJob(Judges& judges, CoverageReader* reader, const Guidance& guidance,
                 const Choice& choice, std::span<const Chunk> chunks) {
  if (reader == nullptr) return {RunChunks(judges, choice, chunks)};
  Clock::time_point start = Clock::now();
  const bool searches =
      guidance.allowance > Seconds() && (guidance.keeps || !reader->counts_every_format());
  // What triage or the opening of seeds has run is none of this job's news, unless it is wanted.
  const BlockSet earlier = searches ? reader->Drain() : BlockSet();
  BlockSet known = reader->ran();
  known.Add(guidance.reach);
  JobResult result{.coverage = {.time = Since(start)}};

  judges.log() = {.is_on = searches};
  result.chunks = RunChunks(judges, choice, chunks);
  const InputLog log = std::exchange(judges.log(), {});

  start = Clock::now();
  std::optional<BlockSet> ran = reader->Drain(searches ? Seconds() : kDrainingInterval);
  ran->Add(earlier);
  // Where only what is watched is counted, the inputs have to be formatted again.
  if (!reader->counts_every_format()) ran.reset();
  if (searches && (guidance.keeps || !ran))
    result.coverage.kept =
        Keeper(judges, *reader, guidance, std::move(known)).Search(log.entries, ran);
  result.coverage.gain = reader->ran().Without(guidance.reach);
  result.coverage.time += Since(start);
  return result;
}

}  // namespace fuzzd
