#include "service/lanes/probe_lane.h"

#include <deque>
#include <map>
#include <set>

#include "generators/base/hash.h"
#include "generators/probe/generator.h"
#include "generators/probe/pack.h"
#include "service/lanes/narrower.h"
#include "service/lanes/sites.h"

namespace fuzzd {
namespace {

// A file as it is gets formatted this many more times, in case the output varies.
constexpr int kCorpusRepeats = 2;

constexpr uint64_t kMaxExactStep = 64;
// A guess at how many probes of a pack there are to one that has to be run alone.
constexpr double kProbesPerHit = 50;

class ProbeSource : public Source {
 public:
  ProbeSource(const SourceInput& input, const ProbeLane::MakeGenerator& make)
      : Source(input.lang),
        shared(input.ParsedSeed()),
        parsed(*shared),
        generator(Windowed([this, make] { return make(parsed, lang().generator_options()); })),
        packed(input.packed) {}

  uint64_t size() const override { return generator->size(); }
  std::string_view seed() const override { return parsed.text(); }
  const Seed* parsed_seed() const override { return &parsed; }
  uint64_t GroundAt(uint64_t index) const override {
    const Sites sites = generator->At(index);
    const uint64_t first =
        GroundOf(parsed.language().name(), ContextOf(parsed, sites[0]), sites[0].recipe->name);
    return sites.size() == 1 ? first : Hash64(sites[1].recipe->name, first);
  }

  // With packing, a chunk starts and ends at the bounds of blocks.
  uint64_t StepEnd(uint64_t begin, double work) const override {
    if (packed) return BlockEnd(parsed, begin, size());
    return begin + std::clamp<uint64_t>(static_cast<uint64_t>(work / WorkOf(1)), 1, kMaxExactStep);
  }

  double WorkOf(uint64_t indices) const override {
    const auto probes = static_cast<double>(indices);
    return (static_cast<double>(parsed.text().size()) + kBytesPerFormat) *
           (packed ? probes / parsed.units() + probes / kProbesPerHit : probes);
  }

  // The chunks run in step, to share the target's start-up.
  std::vector<ChunkResult> RunAll(const JudgeOf& judge_of,
                                  std::span<const Chunk> chunks) const override;

  const std::shared_ptr<const Seed> shared;
  const Seed& parsed;
  const std::unique_ptr<Generator> generator;
  const bool packed;
};

struct Block {
  const ProbeSource& source;
  ChunkResult& result;
  Narrower narrower;
};

struct Question {
  const ProbeSource* source = nullptr;
  Sites sites;
  bool is_pack = false;
};

// These seeds were formatted before, so one that fails now, as by a stall, is given another try.
std::vector<Verdict> JudgeOnSoundSeeds(Judge& judge, std::span<const Case> cases,
                                       bool as_they_are) {
  const JudgeOptions options{.repeats = as_they_are ? kCorpusRepeats : 0};
  std::vector<Verdict> verdicts = judge.Run(cases, options);
  std::set<std::string_view> failed;
  for (size_t i = 0; i < cases.size(); ++i) {
    if (verdicts[i].skip == Skip::kSeedFails) failed.insert(cases[i].twin);
  }
  for (const std::string_view seed : failed)
    judge.RunOne({std::string(seed)}, {.ask = {.fresh = true}});
  return failed.empty() ? verdicts : judge.Run(cases, options);
}

// Judges questions in as few batches as their languages, kinds and sizes allow.
std::vector<Verdict> JudgeQuestions(const JudgeOf& judge_of,
                                    const std::vector<Question>& questions) {
  std::map<std::pair<const TargetLanguage*, bool>, std::vector<size_t>> batches;
  for (size_t i = 0; i < questions.size(); ++i) {
    batches[{&questions[i].source->lang(), questions[i].sites.empty()}].push_back(i);
  }
  std::vector<Verdict> verdicts(questions.size());
  for (const auto& [key, indices] : batches) {
    for (size_t first = 0; first < indices.size();) {
      std::vector<Case> cases;
      for (size_t bytes = 0; first + cases.size() < indices.size() && bytes < kMaxBatchBytes;) {
        const Question& question = questions[indices[first + cases.size()]];
        cases.push_back(MakeCase(question.source->parsed, question.sites));
        cases.back().only_screens = question.is_pack;
        bytes += cases.back().input.size();
      }
      for (Verdict& verdict : JudgeOnSoundSeeds(judge_of(*key.first), cases, key.second)) {
        verdict.first = verdict.second = verdict.of_twin = verdict.of_reference = nullptr;
        verdicts[indices[first++]] = std::move(verdict);
      }
    }
  }
  return verdicts;
}

void Narrow(const JudgeOf& judge_of, std::deque<Block>& blocks) {
  while (true) {
    std::vector<Question> questions;
    std::vector<std::pair<Narrower*, Pack>> askers;
    for (Block& block : blocks) {
      for (Pack& pack : block.narrower.Advance()) {
        questions.push_back(
            {&block.source, Combine(block.narrower.probes(), pack), pack.size() > 1});
        askers.emplace_back(&block.narrower, std::move(pack));
      }
    }
    if (questions.empty()) return;
    std::vector<Verdict> verdicts = JudgeQuestions(judge_of, questions);
    for (size_t i = 0; i < askers.size(); ++i) {
      askers[i].first->Tell(askers[i].second, std::move(verdicts[i]));
    }
  }
}

// The single comments of a pair or a run.
Sites PartsOf(const ProbeSource& source, const Sites& sites) {
  if (sites.size() != 1) return sites;
  Sites parts;
  const std::vector<CommentKind>& comments = sites[0].recipe->comments;
  for (size_t i = 0; i < comments.size() && comments.size() > 1; ++i) {
    const Site part{sites[0].gap, source.lang().book().Find(comments[i].name)};
    if (!Contains(parts, part)) parts.push_back(part);
  }
  return parts;
}

// Judges a failing pack as a probe, and each comment of a pair or run alone: one that fails because
// one of its comments does belongs to that comment's group.
class HitMaker {
 public:
  void Add(const Block& block, const Pack& pack) {
    const Sites sites = Combine(block.narrower.probes(), pack);
    Draft draft{&block, sites, block.narrower.VerdictOf(pack)};
    if (pack.size() > 1) {
      draft.again = Index(block.source, sites);
    } else {
      for (const Site& part : PartsOf(block.source, sites))
        draft.parts.push_back(Index(block.source, {part}));
    }
    drafts_.push_back(std::move(draft));
  }

  void Finish(const JudgeOf& judge_of) {
    const std::vector<Verdict> verdicts = JudgeQuestions(judge_of, questions_);
    for (const Draft& draft : drafts_) {
      const Verdict& verdict = draft.again ? verdicts[*draft.again] : draft.verdict;
      if (verdict.violations.empty()) continue;
      const Seed& seed = draft.block->source.parsed;
      const Violation& violation = verdict.violations[0];
      Hit hit = MakeHit(seed, draft.sites, violation);
      for (const size_t part : draft.parts) {
        const std::vector<Violation>& alone = verdicts[part].violations;
        if (alone.empty() || alone[0].oracle != violation.oracle) continue;
        hit.context = ContextOf(seed, questions_[part].sites[0]);
        hit.group = GroupKey(alone[0], PlaceOf(seed, questions_[part].sites));
        break;
      }
      draft.block->result.hits.push_back(std::move(hit));
    }
  }

 private:
  struct Draft {
    const Block* block = nullptr;
    Sites sites;
    const Verdict& verdict;
    std::optional<size_t> again;
    std::vector<size_t> parts;
  };

  size_t Index(const ProbeSource& source, const Sites& sites) {
    const auto [entry, added] =
        known_.try_emplace({&source, NameProbe(source.parsed, sites).Suffix()}, questions_.size());
    if (added) questions_.push_back({&source, sites});
    return entry->second;
  }

  std::vector<Draft> drafts_;
  std::vector<Question> questions_;
  std::map<std::pair<const ProbeSource*, std::string>, size_t> known_;
};

void Tally(const Block& block) {
  const Narrower& narrower = block.narrower;
  const Seed& seed = block.source.parsed;
  ChunkResult& result = block.result;
  result.skipped += std::ssize(narrower.skipped());
  result.probes += std::ssize(narrower.probes()) - std::ssize(narrower.skipped());
  result.reference_failed += std::ssize(narrower.failing_in_reference());
  std::map<std::pair<std::string_view, std::string_view>, bool> cells;
  for (uint32_t probe = 0; probe < narrower.probes().size(); ++probe) {
    const Sites& sites = narrower.probes()[probe];
    if (sites.size() != 1 || narrower.skipped().contains(probe)) continue;
    cells[{ContextOf(seed, sites[0]), sites[0].recipe->name}] |=
        narrower.failing().contains({probe});
  }
  for (const auto& [cell, failing] : cells)
    result.coverage.push_back({std::string(cell.first), std::string(cell.second), failing});
}

std::vector<ChunkResult> ProbeSource::RunAll(const JudgeOf& judge_of,
                                             std::span<const Chunk> chunks) const {
  std::vector<ChunkResult> results(chunks.size());
  std::deque<Block> blocks;
  for (size_t i = 0; i < chunks.size(); ++i) {
    const auto& source = static_cast<const ProbeSource&>(*chunks[i].source);
    if (chunks[i].begin == 0)
      results[i].skipped = static_cast<int64_t>(source.generator->illegal());
    const auto is_valid = [&judge_of, &source](const Sites& sites) {
      Judge& judge = judge_of(source.lang());
      judge.stop.Check();
      return judge.IsSameProgram(MakeCase(source.parsed, sites));
    };
    for (uint64_t index = chunks[i].begin; index < chunks[i].end;) {
      std::vector<Sites> probes;
      for (const uint64_t end = source.packed ? std::min(source.StepEnd(index, 0), chunks[i].end)
                                              : chunks[i].end;
           index < end;) {
        probes.push_back(source.generator->At(index++));
      }
      blocks.push_back(
          {source, results[i], {source.parsed, std::move(probes), source.packed, is_valid}});
    }
  }
  Narrow(judge_of, blocks);
  HitMaker hits;
  for (const Block& block : blocks) {
    Tally(block);
    for (const Pack& pack : block.narrower.failing()) hits.Add(block, pack);
  }
  hits.Finish(judge_of);
  return results;
}

}  // namespace

ProbeLane::ProbeLane(std::string lane, const LaneSettings& all, int default_weight,
                     MakeGenerator make)
    : Lane(std::move(lane), all, default_weight), make_(std::move(make)) {
  scope = Scope::kEachSeed;
  packs = has_ground = true;
}

std::unique_ptr<Source> ProbeLane::Open(const SourceInput& input) const {
  return std::make_unique<ProbeSource>(input, make_);
}

std::optional<Case> ProbeLane::Rebuild(const SourceInput& input, Label& label,
                                       const Strings& /*swept*/) const {
  const std::shared_ptr<const Seed> seed = input.ParsedSeed();
  const Sites sites = FindProbe(*seed, input.lang.book(), label);
  const Label full = NameProbe(*seed, sites);
  label.kind = full.kind;
  label.offsets = full.offsets;
  return MakeCase(*seed, sites);
}

}  // namespace fuzzd
