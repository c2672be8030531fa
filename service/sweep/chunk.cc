#include "service/sweep/chunk.h"

#include <fmt/core.h>

#include <deque>
#include <map>

#include "generators/base/hash.h"
#include "generators/probe/pack.h"
#include "service/sweep/narrower.h"

namespace fuzzd {
namespace {

// A file as it is gets formatted this many more times, in case the output varies.
constexpr int kCorpusRepeats = 2;
constexpr size_t kMaxBatchBytes = 2 << 20;

struct Block {
  const Source& source;
  ChunkResult& result;
  Narrower narrower;
};

struct Question {
  const Source* source = nullptr;
  Sites sites;
  bool is_pack = false;
};

// Judges questions in as few batches as their languages, kinds and sizes allow.
std::vector<Verdict> Answer(Judges& judges, const std::vector<Question>& questions) {
  std::map<std::pair<const Dialect*, bool>, std::vector<size_t>> batches;
  for (size_t i = 0; i < questions.size(); ++i) {
    batches[{&questions[i].source->dialect, questions[i].sites.empty()}].push_back(i);
  }
  std::vector<Verdict> verdicts(questions.size());
  for (const auto& [key, indices] : batches) {
    for (size_t first = 0; first < indices.size();) {
      std::vector<Case> cases;
      for (size_t bytes = 0; first + cases.size() < indices.size() && bytes < kMaxBatchBytes;) {
        const Question& question = questions[indices[first + cases.size()]];
        cases.push_back(MakeCase(question.source->seed, question.sites));
        cases.back().only_screens = question.is_pack;
        bytes += cases.back().input.size();
      }
      for (Verdict& verdict :
           judges.For(*key.first).Run(cases, {.repeats = key.second ? kCorpusRepeats : 0})) {
        verdict.first = verdict.second = verdict.of_twin = verdict.of_reference = nullptr;
        verdicts[indices[first++]] = std::move(verdict);
      }
    }
  }
  return verdicts;
}

void Narrow(Judges& judges, std::deque<Block>& blocks) {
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
    std::vector<Verdict> verdicts = Answer(judges, questions);
    for (size_t i = 0; i < askers.size(); ++i) {
      askers[i].first->Tell(askers[i].second, std::move(verdicts[i]));
    }
  }
}

const std::string& ContextOf(const Seed& seed, Site site) {
  return seed.contexts()[seed.gaps()[site.gap].context];
}

// With two gaps, only the first one's context counts, or the groups would be without number.
std::string PlaceOf(const Seed& seed, const Sites& sites) {
  if (sites.empty()) return fmt::format("file {:016x}", Hash64(seed.text()));
  const std::string kind = NameProbe(seed, sites).kind;
  if (CoversWholeFile(sites[0].recipe->variation)) {
    return fmt::format("{} file {:016x}", kind, Hash64(seed.text()));
  }
  return fmt::format("{} in {}", kind.substr(0, kind.starts_with("pack:") ? 4 : kind.size()),
                     ContextOf(seed, sites[0]));
}

// The single comments of a pair or a run.
Sites PartsOf(const Source& source, const Sites& sites) {
  if (sites.size() != 1) return sites;
  Sites parts;
  const std::vector<CommentKind>& comments = sites[0].recipe->comments;
  for (size_t i = 0; i < comments.size() && comments.size() > 1; ++i) {
    const Site part{sites[0].gap, source.dialect.book().Find(comments[i].name)};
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

  void Finish(Judges& judges) {
    const std::vector<Verdict> verdicts = Answer(judges, questions_);
    for (const Draft& draft : drafts_) {
      const Verdict& verdict = draft.again ? verdicts[*draft.again] : draft.verdict;
      if (verdict.violations.empty()) continue;
      const Seed& seed = draft.block->source.seed;
      const Violation& violation = verdict.violations[0];
      Hit hit{NameProbe(seed, draft.sites),
              Render(seed, draft.sites),
              RelationOf(draft.sites),
              violation,
              draft.sites.empty() ? "" : ContextOf(seed, draft.sites[0]),
              GroupKey(violation, PlaceOf(seed, draft.sites))};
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

  size_t Index(const Source& source, const Sites& sites) {
    const auto [entry, added] =
        known_.try_emplace({&source, NameProbe(source.seed, sites).Suffix()}, questions_.size());
    if (added) questions_.push_back({&source, sites});
    return entry->second;
  }

  std::vector<Draft> drafts_;
  std::vector<Question> questions_;
  std::map<std::pair<const Source*, std::string>, size_t> known_;
};

void Tally(const Block& block) {
  const Narrower& narrower = block.narrower;
  const Seed& seed = block.source.seed;
  ChunkResult& result = block.result;
  result.skipped += std::ssize(narrower.skipped());
  result.probes += std::ssize(narrower.probes()) - std::ssize(narrower.skipped());
  result.reference_failed += std::ssize(narrower.failing_in_reference());
  for (uint32_t probe = 0; probe < narrower.probes().size(); ++probe) {
    const Sites& sites = narrower.probes()[probe];
    if (sites.size() != 1 || narrower.skipped().contains(probe)) continue;
    result.coverage.push_back(
        {ContextOf(seed, sites[0]), sites[0].recipe->name, narrower.failing().contains({probe})});
  }
}

}  // namespace

Source::Source(const Dialect& dialect, std::string_view text, const LaneType& lane,
               const GeneratorOptions& options, bool packed)
    : dialect(dialect),
      seed(dialect.language(), text),
      generator(lane.make(seed, options)),
      packed(packed) {}

uint64_t Source::BlockEnd(uint64_t index) const {
  return packed ? fuzzd::BlockEnd(seed, index, generator->size()) : index + 1;
}

Relation RelationOf(const Sites& sites) {
  if (sites.empty()) return Relation::kNone;
  return sites[0].recipe->comments.empty() ? Relation::kWhitespace : Relation::kComments;
}

Case MakeCase(const Seed& seed, const Sites& sites) {
  if (sites.empty()) return {std::string(seed.text())};
  return {Splice(seed.text(), Render(seed, sites)), std::string(seed.text()), RelationOf(sites)};
}

std::vector<ChunkResult> RunChunks(Judges& judges, std::span<const Chunk> chunks) {
  std::vector<ChunkResult> results(chunks.size());
  std::deque<Block> blocks;
  for (size_t i = 0; i < chunks.size(); ++i) {
    const Source& source = *chunks[i].source;
    if (chunks[i].begin == 0)
      results[i].skipped = static_cast<int64_t>(source.generator->illegal());
    const auto is_valid = [&judges, &source](const Sites& sites) {
      return judges.For(source.dialect).IsSameProgram(MakeCase(source.seed, sites));
    };
    for (uint64_t index = chunks[i].begin; index < chunks[i].end;) {
      std::vector<Sites> probes;
      for (const uint64_t end = source.packed ? source.BlockEnd(index) : chunks[i].end;
           index < end;) {
        probes.push_back(source.generator->At(index++));
      }
      blocks.push_back(
          {source, results[i], {source.seed, std::move(probes), source.packed, is_valid}});
    }
  }
  Narrow(judges, blocks);
  HitMaker hits;
  for (const Block& block : blocks) {
    Tally(block);
    for (const Pack& pack : block.narrower.failing()) hits.Add(block, pack);
  }
  hits.Finish(judges);
  return results;
}

}  // namespace fuzzd
