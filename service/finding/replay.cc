#include "service/finding/replay.h"

#include <algorithm>
#include <map>
#include <tuple>
#include "service/store/findings.h"

namespace fuzzd {
namespace {

constexpr int kRunsPerRound = 30;
constexpr size_t kSeedsToTry = 5;

// A target that formats nothing at all has not shown any bug.
bool CanRun(Judge& judge, std::span<const Verdict> verdicts) {
  const auto formatted = [](const Verdict& verdict) {
    return verdict.first && verdict.first->ok();
  };
  return judge.programs.of_sample.ok() || judge.target.spec().libfuzzer ||
         std::ranges::any_of(verdicts, formatted) ||
         std::ranges::any_of(SomeSeedsOf(judge.lang.locator(), kSeedsToTry),
                             [&](const auto& seed) { return judge.formatter->AskOne(seed)->ok(); });
}

}  // namespace

Presence PresenceIn(const Verdict& verdict, Oracle oracle) {
  if (verdict.Find(oracle) != nullptr) return Presence::kPresent;
  // It is no probe by the present profile, whatever the build.
  if (verdict.skip == Skip::kNotTheSameProgram) return Presence::kGone;
  const bool hidden =
      verdict.skip != Skip::kNone || std::ranges::any_of(verdict.violations, &Violation::Masks);
  return hidden || (oracle == Oracle::kDrift && verdict.reference_failed) ? Presence::kUnknown
                                                                          : Presence::kGone;
}

Sighting Sighting::Of(const Hit& hit) {
  return {hit.label.ToString(), hit.language, hit.args, hit.violation.oracle, hit.ToCase()};
}

Sighting Sighting::Of(Database& db, const Finding& finding) {
  return {finding.id,
          finding.language,
          finding.args,
          finding.oracle,
          ReproductionOf(db, finding),
          finding.flaky_rate ? kRunsIfFlaky : 1};
}

std::vector<Verdict> JudgeSightings(Judges& judges, std::span<const Sighting> sightings,
                                    bool fresh) {
  std::map<std::tuple<Strings, std::string, int>, std::vector<size_t>> batches;
  for (size_t i = 0; i < sightings.size(); ++i) {
    const Sighting& one = sightings[i];
    batches[{one.args, one.language, OptionsFor(one.oracle).repeats}].push_back(i);
  }
  std::vector<Verdict> all(sightings.size());
  for (const auto& [key, batch] : batches) {
    const auto& [args, language, repeats] = key;
    std::vector<Case> cases;
    for (const size_t index : batch) cases.push_back(sightings[index].input);
    Judge& judge = judges.For(language, args);
    std::vector<Verdict> verdicts = judge.Run(cases, {.ask = {.fresh = fresh}, .repeats = repeats});
    if (!CanRun(judge, verdicts)) std::ranges::fill(verdicts, Verdict{Skip::kSeedFails});
    for (size_t i = 0; i < batch.size(); ++i) all[batch[i]] = std::move(verdicts[i]);
  }
  return all;
}

std::vector<Presence> Replay(Judges& judges, std::span<const Sighting> sightings) {
  std::vector<Presence> presences(sightings.size(), Presence::kGone);
  for (int done = 0;; done += done == 0 ? 1 : kRunsPerRound) {
    std::vector<Sighting> asked;
    std::vector<size_t> owners;
    for (size_t i = 0; i < sightings.size(); ++i) {
      const Sighting& one = sightings[i];
      if (!CanJudge(judges.target(), one.language, one.oracle)) {
        presences[i] = Presence::kUnknown;
      } else if (presences[i] != Presence::kPresent) {
        const int runs = done == 0 ? 1 : std::clamp(one.runs - done, 0, kRunsPerRound);
        asked.insert(asked.end(), runs, one);
        owners.insert(owners.end(), runs, i);
      }
    }
    if (asked.empty()) return presences;
    const std::vector<Verdict> verdicts = JudgeSightings(judges, asked, done > 0);
    for (size_t i = 0; i < asked.size(); ++i) {
      Presence& presence = presences[owners[i]];
      presence = std::max(presence, PresenceIn(verdicts[i], asked[i].oracle));
    }
  }
}

}  // namespace fuzzd
