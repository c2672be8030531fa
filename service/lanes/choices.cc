#include "service/lanes/choices.h"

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
  const TargetSpec& spec = judges.target().spec();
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
        judges.For(source.lang().language().name(), ArgsUnder(spec, fewer[at])).Run(cases);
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

std::vector<ChunkResult> RunChunks(Judges& judges, const Choice& choice,
                                   std::span<const Chunk> chunks) {
  const Target& target = judges.target();
  const JudgeOf judge_of{judges, ArgsUnder(target.spec(), choice)};
  for (const Chunk& chunk : chunks)
    CheckAccepts(judge_of(chunk.source->lang()), choice, chunk.source->lang());
  std::vector<ChunkResult> results = chunks[0].source->RunAll(judge_of, chunks);
  for (size_t i = 0; i < results.size(); ++i)
    AssignOptions(judges, choice, *chunks[i].source, results[i].hits);
  target.CheckUnchanged();
  return results;
}

Choice AcceptedOptions(Judges& judges, const TargetLanguage& lang, const Choice& choice) {
  const auto is_taken = [&](const Choice& some) {
    const Target& target = judges.target();

    return target.Under(ArgsUnder(target.spec(), some))
        ->FindLanguage(lang.language().name())
        ->TakesItsArguments(judges.stop());
  };
  // A target that fails on the sample anyway says nothing by doing so.
  if (choice.empty() || !lang.programs(judges.stop()).of_sample.ok() || is_taken(choice))
    return choice;
  Choice accepted;
  for (const auto& option : choice) {
    accepted.insert(option);
    if (!is_taken(accepted)) accepted.erase(option.first);
  }
  return accepted;
}

Strings ArgsUnder(const TargetSpec& spec, const Choice& choice) {
  return choice.empty() ? spec.args : spec.options.WithAnyValue().Apply(choice, spec.args);
}

}  // namespace fuzzd
