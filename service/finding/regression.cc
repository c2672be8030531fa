#include "service/finding/regression.h"

#include <absl/cleanup/cleanup.h>
#include <algorithm>
#include <functional>
#include "service/reduce/examine.h"
#include "service/store/hit_results.h"

namespace fuzzd {
namespace {

constexpr size_t kSightingsPerBatch = 64;
constexpr size_t kRunsToSeemSteady = 5;
// A bug that got through both these and the above by chance would do so once in a million times.
constexpr int kRunsIfSteady = 30;
constexpr int kRunsIfSlow = 3;
constexpr int kRetriesIfUnknown = 2;
constexpr int kMostAttemptsAlone = 60;

// Through the real command line.
Presence PresenceAlone(Judges& judges, const Sighting& one, int attempts) {
  JudgeOptions options = OptionsFor(one.oracle);
  options.ask.alone = true;
  Presence presence = Presence::kGone;
  for (int attempt = 0; attempt < attempts && presence != Presence::kPresent; ++attempt) {
    const Verdict verdict = judges.For(one.language, one.args).RunOne(one.input, options);
    presence = std::max(presence, PresenceIn(verdict, one.oracle));
  }
  return presence;
}

bool AlwaysShows(Judges& judges, const Sighting& one, size_t runs) {
  return std::ranges::all_of(
      JudgeSightings(judges, std::vector(runs, one), true),
      [&](const Verdict& verdict) { return verdict.Find(one.oracle) != nullptr; });
}

// A crash or a timeout that hides the answer may have been an accident.
std::vector<Verdict> JudgeWithRetries(Judges& judges, std::span<const Sighting> sightings) {
  std::vector<Verdict> verdicts = JudgeSightings(judges, sightings);
  for (int retry = 0; retry < kRetriesIfUnknown; ++retry) {
    std::vector<Sighting> again;
    std::vector<size_t> owners;
    for (size_t i = 0; i < sightings.size(); ++i) {
      if (PresenceIn(verdicts[i], sightings[i].oracle) != Presence::kUnknown) continue;
      again.push_back(sightings[i]);
      owners.push_back(i);
    }
    std::vector<Verdict> later = JudgeSightings(judges, again, true);
    for (size_t i = 0; i < owners.size(); ++i) verdicts[owners[i]] = std::move(later[i]);
  }
  return verdicts;
}

}  // namespace

// For an input that has passed once on the older build. That may have been chance, or its driver.
Novelty RegressionFinder::Verify(Judges& ours, Judges& older, const Sighting& sighting) {
  if (sighting.runs > 1 && Replay(older, {&sighting, 1})[0] == Presence::kPresent)
    return Novelty::kOld;
  const int attempts = std::max(AttemptsToConfirm(sighting.oracle, *sighting.input.relation),
                                std::min(sighting.runs, kMostAttemptsAlone));
  if (PresenceAlone(ours, sighting, attempts) != Presence::kPresent) return Novelty::kUnconfirmed;
  Sighting again = sighting;
  if (sighting.is_slow()) {
    again.runs = kRunsIfSlow;
  } else {
    again.runs = AlwaysShows(ours, sighting, kRunsToSeemSteady) ? kRunsIfSteady : kRunsIfFlaky;
  }
  // It has passed, so a worse failure in one of these runs hides nothing.
  if (PresenceAlone(older, sighting, 1) == Presence::kPresent ||
      Replay(older, {&again, 1})[0] == Presence::kPresent)
    return Novelty::kOld;
  has_regression_ = true;
  return Novelty::kRegression;
}

std::vector<Novelty> RegressionFinder::Compare(Judges& ours, Judges& older,
                                               std::span<const Sighting> sightings) {
  const std::vector<Verdict> verdicts = JudgeWithRetries(older, sightings);
  std::vector<Novelty> novelties;
  for (const Verdict& verdict : verdicts) {
    const Sighting& one = sightings[novelties.size()];
    const Presence presence = PresenceIn(verdict, one.oracle);
    if (one.oracle == Oracle::kDrift) {
      // Where the older build was wrong, the output had to change.
      novelties.push_back(verdict.violations.empty() ? Novelty::kUnknown : Novelty::kOld);
    } else if (presence != Presence::kGone) {
      novelties.push_back(presence == Presence::kPresent ? Novelty::kOld : Novelty::kUnknown);
    } else if (has_regression_ && one.runs == 1 && !one.is_slow() && AlwaysShows(ours, one, 1)) {
      // One is certain, so the rest decide nothing, and there may be thousands.
      novelties.push_back(Novelty::kRegression);
    } else {
      novelties.push_back(Verify(ours, older, one));
    }
  }
  return novelties;
}

bool RegressionFinder::CompareSomeHits(Judges& judges) {
  if (!context_.reference) return false;
  std::vector<int64_t> ids;
  std::vector<Sighting> sightings;
  const absl::Cleanup release = [&] {
    const std::lock_guard lock(mutex_);
    for (const int64_t id : ids) claimed_.erase(id);
  };
  db_.With([&](Database& db) {
    const std::lock_guard lock(mutex_);
    for (const int64_t hit : UncomparedHits(db, context_, judges.target().LanguageNames(),
                                            claimed_.size() + kSightingsPerBatch)) {
      if (!claimed_.insert(hit).second) continue;
      ids.push_back(hit);
      sightings.push_back(Sighting::Of(LoadHit(db, hit)));
      if (sightings.back().is_slow()) break;
    }
  });
  if (ids.empty()) return false;
  const std::vector<Novelty> novelties = Compare(judges, judges.OfReference(), sightings);
  judges.target().CheckUnchanged();
  db_.Transact([&](Database& db) {
    for (size_t i = 0; i < ids.size(); ++i) StoreComparison(db, context_, ids[i], novelties[i]);
  });
  return true;
}

void RegressionFinder::CompareInBatches(Judges& ours, Judges& older, std::vector<Sighting> all,
                                        const std::function<void(const Sighting&, Novelty)>& take) {
  std::ranges::stable_partition(all, std::not_fn(&Sighting::is_slow));
  for (std::span<const Sighting> rest = all; !rest.empty();) {
    const auto batch = rest.first(std::min(rest.size(), kSightingsPerBatch));
    const std::vector<Novelty> novelties = Compare(ours, older, batch);
    for (size_t i = 0; i < batch.size(); ++i) take(batch[i], novelties[i]);
    rest = rest.subspan(batch.size());
    ours.Trim();
    older.Trim();
  }
}

void RegressionFinder::CompareNewFindings(Judges& ours, Judges& older) {
  Database& db = db_.alone();
  std::vector<Sighting> all;
  for (const Finding& finding : OpenedOnPin(db, context_)) {
    if (!finding.novelty && CanJudge(older.target(), finding.language, finding.oracle) &&
        CanJudge(ours.target(), finding.language, finding.oracle))
      all.push_back(Sighting::Of(db, finding));
  }
  CompareInBatches(ours, older, std::move(all), [&](const Sighting& one, Novelty novelty) {
    SetNovelty(db, one.label, novelty);
  });
}

}  // namespace fuzzd
