#include "service/run/job.h"

#include "generators/base/error.h"
#include "service/oracle/hit.h"

namespace fuzzd {
namespace {

// Throws if the target fails on a sample under these options, and formats it without.
void CheckAccepts(const Judge& judge, const Choice& choice, const TargetLanguage& lang) {
  const Outcome& sample = judge.programs.of_sample;
  if (sample.ok() || !lang.programs(judge.stop).of_sample.ok()) return;
  Fail("{} formats nothing with the options {} ({}): {}", lang.spec().name, NameOf(choice),
       sample.ending, OneLine(FirstLine(sample.message), 200));
}

// Gives each hit its options: none if it needs none, else one if that is enough, else all. Most
// hits need none, and then join a group that is already being shrunk.
void AssignOptions(Judges& judges, const Choice& choice, const Source& source,
                   std::vector<Hit>& hits) {
  if (choice.empty()) return;
  const TargetSpec& spec = source.lang().spec();
  std::vector<Choice> fewer = {{}};
  for (const auto& option : choice) {
    if (choice.size() > 1) fewer.push_back({option});
  }
  std::vector<Hit*> open;
  for (Hit& hit : hits) {
    hit.label.options = NameOf(choice);
    open.push_back(&hit);
  }
  for (size_t at = 0; at < fewer.size() && !open.empty(); ++at) {
    std::vector<Case> cases;
    cases.reserve(open.size());
    for (const Hit* hit : open) cases.push_back(hit->ToCase(source.seed()));
    const std::vector<Verdict> verdicts =
        judges.For(source.lang().language().name(), spec.options.Apply(fewer[at], spec.args))
            .Run(cases);
    std::vector<Hit*> rest;
    for (size_t i = 0; i < open.size(); ++i) {
      if (ShowsSameBug(verdicts[i], open[i]->violation)) {
        open[i]->label.options = NameOf(fewer[at]);
      } else {
        rest.push_back(open[i]);
      }
    }
    open = std::move(rest);
  }
}

}  // namespace

void Job::Add(const std::shared_ptr<Cursor>& cursor, uint64_t begin, uint64_t end) {
  if (chunks.empty() || cursors.back() != cursor || chunks.back().end != begin) {
    chunks.push_back({cursor->source, begin, begin});
    cursors.push_back(cursor);
    seed_bytes += cursor->source->seed().size();
  }
  chunks.back().end = end;
  work += cursor->source->WorkOf(end - begin);
}

int64_t Job::CountIndices() const {
  int64_t count = 0;
  for (const Chunk& chunk : chunks) count += static_cast<int64_t>(chunk.end - chunk.begin);
  return count;
}

Job Job::SplitOff(double share) {
  const double wanted = work * share;
  Job kept{queue};
  Job rest{queue};
  for (size_t i = 0; i < chunks.size(); ++i) {
    const auto& [source, first, last] = chunks[i];
    uint64_t begin = first;
    while (begin < last && (kept.chunks.empty() || kept.work < wanted)) {
      const uint64_t end = std::min(source->StepEnd(begin, wanted - kept.work), last);
      kept.Add(cursors[i], std::exchange(begin, end), end);
    }
    if (begin < last) rest.Add(cursors[i], begin, last);
  }
  *this = std::move(kept);
  return rest;
}

std::vector<Job> Job::Chunkwise() const {
  std::vector<Job> jobs(chunks.size(), Job{queue});
  for (size_t i = 0; i < chunks.size(); ++i)
    jobs[i].Add(cursors[i], chunks[i].begin, chunks[i].end);
  return jobs;
}

std::vector<ChunkResult> RunChunks(Judges& judges, const Choice& choice,
                                   std::span<const Chunk> chunks) {
  const Target& target = judges.target();
  const Strings args = target.spec().options.Apply(choice, target.spec().args);
  const JudgeOf judge_of = [&](const TargetLanguage& lang) -> Judge& {
    return judges.For(lang.language().name(), args);
  };
  for (const Chunk& chunk : chunks)
    CheckAccepts(judge_of(chunk.source->lang()), choice, chunk.source->lang());
  std::vector<ChunkResult> results = chunks[0].source->RunAll(judge_of, chunks);
  for (size_t i = 0; i < results.size(); ++i)
    AssignOptions(judges, choice, *chunks[i].source, results[i].hits);
  target.CheckUnchanged();
  return results;
}

}  // namespace fuzzd
