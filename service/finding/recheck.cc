#include "service/finding/recheck.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <tuple>

#include <deque>
#include "generators/base/error.h"
#include "service/oracle/hit.h"
#include "service/reduce/examine.h"
#include "service/reduce/explain.h"
#include "service/store/findings.h"
#include "service/store/hit_results.h"
#include "service/store/hits.h"
#include "service/store/search.h"
#include "service/store/seeds.h"
#include "service/system/log.h"
#include "service/system/threads.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

constexpr size_t kFindingsPerBatch = 64;
constexpr size_t kHitsPerRound = 16;

struct Replayed {
  Presence presence = Presence::kUnknown;
  std::string shows;  // Another finding, if that is all that makes it fail.
};

// A program may hold two bugs, and must not keep open the one that is mended.
std::string OtherFindingIn(SharedDatabase& db, Judges& judges, Explainer& explainer,
                           const Sighting& hit) {
  if (hit.input.relation != &Relation::kNone || hit.is_slow()) return "";
  std::vector<KnownPattern> known = *explainer.For(hit.language, hit.args);
  std::erase_if(known, [&](const KnownPattern& one) {
    return !one.pattern.symptom.starts_with(SymptomOf({hit.oracle}));
  });
  while (true) {
    std::string id =
        ExplainByTakingOut(judges.For(hit.language, hit.args), known, {hit.input.input})[0].finding;
    if (id.empty()) return id;
    const Sighting own =
        db.With([&](Database& store) { return Sighting::Of(store, LoadFinding(store, id)); });
    if (Replay(judges, std::array{own})[0] == Presence::kPresent) return id;
    std::erase_if(known, [&](const KnownPattern& one) { return one.finding == id; });
  }
}

// Replays one finding and those that were merged into it, a round at a time.
class Rechecker {
 public:
  Rechecker(Database& db, const Finding& finding, int64_t build, bool thorough)
      : result_{finding}, build_(build), thorough_(thorough) {
    result_.members.push_back({finding});
    for (Finding& member : MergedInto(db, finding.id))
      result_.members.push_back({std::move(member)});
  }

  // None once the answer is known.
  std::vector<Sighting> Next(Database& db) {
    asked_.clear();
    if (std::exchange(is_first_round_, false)) {
      for (size_t i = 0; i < result_.members.size(); ++i) {
        if (result_.members[i].finding.shrunk) asked_.push_back({i});
      }
    }
    if (asked_.empty()) TakeHits(db);
    std::vector<Sighting> sightings;
    for (const auto& [member, hit] : asked_) {
      const Finding& finding = result_.members[member].finding;
      sightings.push_back(hit ? Sighting::Of(LoadHit(db, hit->id)) : Sighting::Of(db, finding));
      if (hit && finding.flaky_rate && hit->id == finding.original)
        sightings.back().runs = kRunsIfFlaky;
      // Whether it is fixed in part cannot be told, or takes too long.
      if (finding.flaky_rate || sightings.back().is_slow()) thorough_ = false;
    }
    return sightings;
  }

  // For each input of the round, whether it is a hit of a finding whose shrunk input passes.
  void TellSuspects(std::vector<bool>& suspects) const {
    for (const auto& [index, hit] : asked_)
      suspects.push_back(hit && result_.members[index].shrunk_passes);
  }

  // Takes its own answers off the front.
  void Tell(Database& db, std::span<const Replayed>& answers) {
    for (const auto& [index, hit] : asked_) {
      const auto [presence, shows] = answers.front();
      answers = answers.subspan(1);
      Rechecked::Member& member = result_.members[index];
      if (hit && !shows.empty() && !Holds(shows)) {
        MoveHit(db, hit->id, shows);
        StoreHitResult(db, hit->id, build_, HitResult::kFails);
        continue;
      }
      result_.presence = std::max(result_.presence, presence);
      if (hit && presence == Presence::kPresent) member.failing_hits.push_back(hit->id);
      if (presence != Presence::kGone || member.finding.flaky_rate) continue;
      // The build that showed a bug cannot have fixed it.
      const bool is_news = hit ? hit->result != HitResult::kFails
                               : member.finding.checked_build != build_ || member.finding.outdated;
      result_.some_pass |= is_news;
      if (!hit) member.shrunk_passes = is_news;
      if (hit && is_news && KeepsPasses(member.finding))
        StoreHitResult(db, hit->id, build_, HitResult::kPasses);
    }
  }

  // For when there is no time for the round that Next gave.
  void GiveUp() {
    if (!asked_.empty()) result_.presence = std::max(result_.presence, Presence::kUnknown);
  }

  const Rechecked& result() const { return result_; }

 private:
  struct Question {
    size_t member = 0;
    std::optional<HitToReplay> hit;  // Else its shrunk input.
  };

  bool Holds(const std::string& id) const {
    return std::ranges::any_of(result_.members,
                               [&](const Rechecked::Member& one) { return one.finding.id == id; });
  }

  bool NeedsHits(const Rechecked::Member& member) const {
    return result_.presence != Presence::kPresent ||
           (member.shrunk_passes && member.failing_hits.empty());
  }

  // An earlier replay on this build may have been cut short, and what passed then still does.
  static bool KeepsPasses(const Finding& finding) {
    return !finding.flaky_rate && finding.oracle != Oracle::kDrift;
  }

  void LoadHits(Database& db, const Finding& finding) {
    hits_.emplace();
    for (const HitToReplay& hit : HitsToReplay(db, finding, build_)) {
      if (hit.result == HitResult::kPasses && KeepsPasses(finding)) {
        result_.some_pass = true;
      } else if (hit.stands_for_others || result_.finding.IsPresent()) {
        hits_->push_back(hit);
      }
    }
  }

  void TakeHits(Database& db) {
    for (; member_ < result_.members.size(); ++member_, hits_.reset()) {
      const Rechecked::Member& member = result_.members[member_];
      const bool samples = thorough_ && !result_.some_pass;
      if (!NeedsHits(member) && !samples) continue;
      if (!hits_) LoadHits(db, member.finding);
      // The original goes alone, as it mostly decides.
      while (!hits_->empty() && asked_.size() < kHitsPerRound &&
             (NeedsHits(member) || hits_->front().stands_for_others)) {
        asked_.push_back({member_, hits_->front()});
        const bool is_original = hits_->front().id == member.finding.original;
        hits_->pop_front();
        if (is_original) break;
      }
      if (!asked_.empty()) return;
    }
  }

  Rechecked result_;
  const int64_t build_;
  bool thorough_;
  bool is_first_round_ = true;
  size_t member_ = 0;  // Whose hits are being replayed.
  std::optional<std::deque<HitToReplay>> hits_;
  std::vector<Question> asked_;
};

}  // namespace

std::vector<Rechecked> ReplayFindings(SharedDatabase& db, Judges& judges,
                                      std::span<const Finding> findings, int64_t build,
                                      bool thorough, Clock::time_point until,
                                      Explainer* explainer) {
  std::vector<Rechecker> recheckers;
  db.With([&](Database& store) {
    for (const Finding& finding : findings)
      recheckers.emplace_back(store, finding, build, thorough);
  });
  while (true) {
    std::vector<Sighting> round;
    db.With([&](Database& store) {
      for (Rechecker& one : recheckers)
        std::ranges::move(one.Next(store), std::back_inserter(round));
    });
    if (round.empty() || Clock::now() > until) break;
    std::vector<bool> suspects;
    for (const Rechecker& one : recheckers) one.TellSuspects(suspects);
    std::vector<Replayed> replayed;
    for (const Presence presence : Replay(judges, round)) {
      const size_t i = replayed.size();
      const bool may_show_other =
          explainer != nullptr && suspects[i] && presence == Presence::kPresent;
      replayed.push_back(
          {presence, may_show_other ? OtherFindingIn(db, judges, *explainer, round[i]) : ""});
    }
    std::span<const Replayed> answers = replayed;
    judges.target().CheckUnchanged();
    db.Transact([&](Database& store) {
      for (Rechecker& one : recheckers) one.Tell(store, answers);
    });
  }
  std::vector<Rechecked> results;
  for (Rechecker& one : recheckers) {
    one.GiveUp();
    results.push_back(one.result());
  }
  return results;
}

void RecordRecheck(Database& db, const RunContext& context, Rechecked& result) {
  const Finding now = LoadFinding(db, result.finding.id);
  // The build that showed a bug cannot have fixed it. Drift depends on the reference too.
  if (result.presence == Presence::kGone && now.IsPresent() && now.checked_build == context.build &&
      now.oracle != Oracle::kDrift)
    result.presence = Presence::kPresent;
  if (result.presence == Presence::kUnknown) return;
  const bool is_present = result.presence == Presence::kPresent;
  // A quick replay stops at the first input that fails, so what an earlier one saw stands.
  result.some_pass |= now.fixed_in_part && now.checked_build == context.build;
  for (const auto& [member, shrunk_passes, failing_hits] : result.members) {
    if (is_present && member.IsPresent()) NoteOutlivesPin(db, context, member.id);
    SetState(db, context, member.id, is_present ? State::kOpen : State::kFixed);
    for (const int64_t hit : failing_hits)
      StoreHitResult(db, hit, context.build, HitResult::kFails);
    const bool needs_another = (shrunk_passes || !member.shrunk) && !failing_hits.empty();
    SetFixedInPart(db, member.id, result.is_fixed_in_part(),
                   needs_another ? std::optional(failing_hits[0]) : std::nullopt);
  }
}

std::vector<Rechecked> Recheck(SharedDatabase& db, const RunContext& context, const Target& target,
                               Explainer& explainer, bool all, int jobs, Stop& stop) {
  std::vector<Finding> findings =
      db.With([&](Database& one) { return ListFindings(one, {.target = context.target}); });
  std::erase_if(findings, [&](const Finding& finding) {
    return !CanJudge(target, finding.language, finding.oracle) ||
           finding.state == State::kUnconfirmed ||
           (!all && finding.checked_build == context.build && finding.oracle != Oracle::kDrift);
  });
  std::ranges::stable_sort(findings, {},
                           [](const Finding& f) { return std::pair(!f.known_because, !f.shrunk); });

  const size_t step = std::clamp<size_t>(findings.size() / jobs / 4, 1, kFindingsPerBatch);
  std::vector<Rechecked> results;
  std::atomic<size_t> next = 0;
  RunThreads(jobs, stop, [&](int /*thread*/) {
    Judges judges(target, stop);
    for (size_t first = next.fetch_add(step); first < findings.size();
         first = next.fetch_add(step)) {
      const auto batch =
          std::span(findings).subspan(first, std::min(step, findings.size() - first));
      std::vector<Rechecked> replayed =
          ReplayFindings(db, judges, batch, context.build, all, kNever, &explainer);
      db.Transact([&](Database& store) {
        for (Rechecked& one : replayed) {
          RecordRecheck(store, context, one);
          results.push_back(std::move(one));
        }
        ShowProgress(fmt::format("{}: rechecked {} of {}", context.target, results.size(),
                                 Count(std::ssize(findings), "finding")));
      });
    }
  });
  ClearProgress();
  std::ranges::sort(results, {}, [](const Rechecked& one) {
    return std::tie(one.finding.oracle, one.finding.id);
  });
  return results;
}

}  // namespace fuzzd
