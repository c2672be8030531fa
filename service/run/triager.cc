#include "service/run/triager.h"

#include <algorithm>

#include "service/finding/signature.h"
#include "service/lanes/table.h"
#include "service/reduce/explain.h"
#include "service/store/hits.h"
#include "service/store/seeds.h"

namespace fuzzd {
namespace {

constexpr size_t kMaxTasks = 128;
// A batch starts the target over a hundred times, so after one, the next waits a while to fill up.
constexpr int64_t kTasksWorthABatch = 32;
constexpr int kStartUpsToGather = 500;
constexpr size_t kTasksWorthTiming = 16;
constexpr size_t kMaxSeedBytesPerBatch = 1 << 20;
// Until it is measured. A batch that the end of the budget cuts off is lost whole.
constexpr Seconds kTimePerTask(0.25);
// Of a group whose hits have no probe, this many are put to the known patterns at once.
constexpr int64_t kUnprobedHitsAtOnce = 16;
// Explaining the whole backlog takes at most one part in this many of the time.
constexpr int kPausesPerExplaining = 20;

// `draft` is empty if the hit was not confirmed. Returns whether the hit went to another finding.
bool SettleOutdated(Database& db, const RunContext& context, const Finding& finding, const Hit& hit,
                    const Finding& draft, const std::string& known_as) {
  if (!finding.outdated) return false;  // Another group has given it a reproduction meanwhile.
  const std::optional<Finding> other = FindFinding(db, known_as.empty() ? draft.id : known_as);
  if (other && other->IsPresent() && !other->outdated && other->checked_build == context.build &&
      other->merged_into.value_or(other->id) != finding.merged_into.value_or(finding.id) &&
      SymptomOf({other->oracle}) == SymptomOf({hit.violation.oracle})) {
    // The hit held two bugs, so it says nothing of this one.
    MoveHit(db, hit.id, other->id);
    AskForRecheck(db, finding.id);
    return true;
  }
  if (!draft.shrunk) {
    if (!MarkUnconfirmed(db, hit, context.build))
      SetFixedInPart(db, finding.id, true, std::nullopt);
  } else if (SymptomOf({draft.oracle}) == SymptomOf({finding.oracle})) {
    ReplaceOutdated(db, context, finding.id, draft);
  } else {
    // A worse bug took over, which a sweep reports. Only the whole input is known to show this one.
    Finding whole = finding;
    whole.language = hit.language;
    whole.args = hit.args;
    whole.label = draft.label;
    whole.original = hit.id;
    whole.title.clear();
    whole.pattern.clear();
    whole.minimal = hit.ToCase();
    ReplaceOutdated(db, context, finding.id, whole);
  }
  return false;
}

}  // namespace

bool Triager::Wants(const Backlog& finding) const {
  return CanJudge(target_, finding.language, finding.oracle) &&
         (which_ == Backlogs::kAll || finding.is_outdated);
}

void Triager::ForEachOfBacklog(const std::function<void(const Backlog&)>& visit) {
  db_.With([&](Database& db) {
    ForEachUnshrunk(db, context_.target, [&](const Backlog& finding) {
      if (Wants(finding)) visit(finding);
    });
  });
}

int64_t Triager::CountBacklog() {
  int64_t count = 0;
  ForEachOfBacklog([&](const Backlog&) { ++count; });
  return count;
}

Strings Triager::LanguagesOfBacklog() {
  std::set<std::string> languages;
  ForEachOfBacklog([&](const Backlog& finding) { languages.insert(finding.language); });
  return {languages.begin(), languages.end()};
}

bool Triager::IsWorthStarting() {
  const int64_t backlog = CountBacklog();
  const std::lock_guard lock(mutex_);
  return backlog - std::ssize(claimed_) >= (Clock::now() < gather_until_ ? kTasksWorthABatch : 1);
}

std::vector<Discovery> Triager::TakeDiscoveries() {
  const std::lock_guard lock(mutex_);
  return std::exchange(discoveries_, {});
}

int64_t Triager::settled() const {
  const std::lock_guard lock(mutex_);
  return settled_;
}

Seconds Triager::TimePerTask() const {
  const std::lock_guard lock(mutex_);
  return time_per_task_.value_or(kTimePerTask);
}

Seconds Triager::TimePerGroup() const {
  const std::lock_guard lock(mutex_);
  return (time() + kTimePerTask) / (groups_ended_ + 1);
}

void Triager::DropClaims() {
  const std::lock_guard lock(mutex_);
  claimed_.clear();
}

void Triager::ExplainBacklog(bool also_tests) {
  const Clock::time_point start = Clock::now();
  std::vector<Backlog> groups;
  {
    const std::lock_guard lock(mutex_);
    if (!also_tests && (start < explain_after_ || !has_new_patterns_)) return;
    explain_after_ = kNever;
    has_new_patterns_ = false;
  }
  ForEachOfBacklog([&](const Backlog& group) {
    if (also_tests || !group.tests_pattern) groups.push_back(group);
  });
  for (const Backlog& group : groups) explainer_.ExplainGroup(group);
  const int64_t left = CountBacklog();
  CountTime(Since(start));
  const std::lock_guard lock(mutex_);
  groups_ended_ += std::max<int64_t>(0, std::ssize(groups) - left);
  explain_after_ = After(kPausesPerExplaining * Since(start));
}

// Returns the last one that it added.
std::optional<Backlog> Triager::Claim(size_t most, const Backlog* like, ShrinkBatch& batch) {
  const std::lock_guard lock(mutex_);
  std::vector<Backlog> waiting;
  ForEachOfBacklog([&](const Backlog& group) {
    if (!claimed_.contains(group.id) &&
        (like == nullptr || (group.oracle != Oracle::kHang && group.language == like->language &&
                             group.args == like->args && group.is_outdated == like->is_outdated &&
                             group.tests_pattern == like->tests_pattern)))
      waiting.push_back(group);
  });
  std::optional<Backlog> last;
  size_t bytes = 0;
  for (Backlog& group : InTurns(std::move(waiting), turns_)) {
    if (most == 0 || bytes > kMaxSeedBytesPerBatch) break;
    if (!group.tests_pattern) explainer_.ExplainGroup(group);
    std::vector<Hit> hits = db_.With([&](Database& db) {
      std::vector<Hit> one = SimplestHits(db, group.id, context_.build, 1);
      const bool takes_more =
          !one.empty() && one[0].relation == &Relation::kNone && !group.is_outdated;
      return takes_more ? SimplestHits(db, group.id, context_.build, kUnprobedHitsAtOnce) : one;
    });
    groups_ended_ += static_cast<int>(hits.empty());
    // An outdated finding may have hits in other languages, or under other arguments.
    if (hits.empty() ||
        (like != nullptr && (hits[0].language != like->language || hits[0].args != like->args)))
      continue;
    --most;
    turns_[group.oracle] += TurnsFor(group.oracle);
    group.language = hits[0].language;
    group.args = hits[0].args;
    for (Hit& hit : hits) {
      bytes += hit.seed.value_or("").size();
      claimed_[group.id].insert(hit.id);
      hit.violation.oracle = group.oracle;
      batch.hits.push_back(std::move(hit));
    }
    last = group;
  }
  return last;
}

std::optional<ShrinkBatch> Triager::Take(Judges& judges, Seconds longest,
                                         std::optional<int> sharers) {
  ExplainBacklog(false);
  ShrinkBatch batch;
  batch.taken_at = Clock::now();
  const std::optional<Backlog> first = Claim(1, nullptr, batch);
  if (!first) return std::nullopt;
  const Program& formatter = judges.For(first->language, first->args).programs.formatter;
  // The rounds cost the same for many inputs as for one, where each round starts the target.
  if (formatter.driver == DriverKind::kBatch && first->oracle != Oracle::kHang) {
    size_t more = std::min(kMaxTasks, static_cast<size_t>(longest / TimePerTask()));
    if (sharers) more = std::min<size_t>(more, CountBacklog() / *sharers);
    Claim(more, &*first, batch);
    const std::lock_guard lock(mutex_);
    gather_until_ = After(kStartUpsToGather * formatter.launch);
  }
  const auto is_apart = [&](const Hit& hit) {
    return db_.With([&](Database& db) { return ApartKey(db, hit.finding).has_value(); });
  };
  if (!first->is_outdated && std::ranges::none_of(batch.hits, is_apart))
    batch.known = *explainer_.For(first->language, first->args);
  CountTime(Since(batch.taken_at));
  return batch;
}

void Triager::Run(Judges& judges, const ShrinkBatch& batch) {
  const Clock::time_point start = Clock::now();
  Examine(
      judges, batch,
      {[&](size_t index, const Reduction& reduced) { return IsKnown(batch.hits[index], reduced); },
       [&](size_t index, const Reduction& reduced) { Settle(batch, index, reduced); }});
  CountTime(Since(start));
}

Finding Triager::Draft(const Hit& hit, const Reduction& reduced) {
  Finding finding = Sign(*target_.FindLanguage(hit.language), reduced,
                         db_.With([&](Database& db) { return ApartKey(db, hit.finding); }));
  finding.label = hit.label.ToString();
  finding.original = hit.id;
  return finding;
}

// The finding that the reduction joins with no confirming, or nothing.
std::string Triager::KnownAs(const Hit& hit, const Reduction& reduced) {
  if (!reduced.explained_by.empty() || !reduced.violation) return reduced.explained_by;
  const Finding draft = Draft(hit, reduced);
  const auto [known, may_join_any] = db_.With([&](Database& db) {
    return std::pair(FindFinding(db, draft.id), !ApartKey(db, hit.finding));
  });
  if (known && known->IsPresent() && !known->outdated && known->checked_build == context_.build &&
      known->original) {
    return known->id != draft.id || known->minimal.input.size() <= draft.minimal.input.size()
               ? known->id
               : "";
  }
  if (!may_join_any || !reduced.pattern) return "";
  return ExplainShrunk(target_.FindLanguage(hit.language)->language(),
                       *explainer_.For(hit.language, reduced.args), reduced.failing,
                       *reduced.violation);
}

bool Triager::IsKnown(const Hit& hit, const Reduction& reduced) {
  // What may become an outdated finding's reproduction is always confirmed.
  const bool waits = db_.With(
      [&](Database& db) { return !FindFinding(db, hit.finding).value_or(Finding()).shrunk; });
  return waits && !KnownAs(hit, reduced).empty();
}

// Where shrinking has led a probe to a pattern that does not match it, that experiment stands for
// the others of its kind and context. Any other program is explained on its own.
Binding Triager::BindingFor(const Hit& hit, const std::string& finding) {
  const Finding joined = db_.With([&](Database& db) { return LoadFinding(db, finding); });
  // Shrinking those again might well end elsewhere.
  if (!hit.relation->is_ordinary() || hit.violation.oracle == Oracle::kHang || joined.flaky_rate)
    return Binding::kLasting;
  if (hit.relation == &Relation::kNone || hit.group.ends_with(kTestOfPattern))
    return Binding::kNone;
  return explainer_.Explain(hit, hit.seed.value_or(""), hit.language, hit.args).empty()
             ? Binding::kThisBuild
             : Binding::kNone;
}

void Triager::StoreSlips(const Hit& hit, const Reduction& reduced) {
  const Language& language = target_.FindLanguage(hit.language)->language();
  const RunContext of_slips{context_.target, hit.args, context_.build, context_.run};
  for (const Reduction& other : reduced.slips) {
    Hit slip = HitOfSlip(language, other);
    const std::string text = slip.seed.value_or("");
    slip.finding = explainer_.Explain(slip, text, hit.language, hit.args);
    db_.Transact([&](Database& db) {
      const int64_t seed =
          StoreSeed(db, language.name(), Origin::kShrunk, language.FileName(), text);
      StoreHit(db, of_slips, LoadSeed(db, seed), kShrinkLane, slip);
    });
  }
}

bool Triager::Settle(const ShrinkBatch& batch, size_t index, const Reduction& reduced) {
  const Hit& hit = batch.hits.at(index);
  const Finding draft =
      reduced.violation && reduced.explained_by.empty() ? Draft(hit, reduced) : Finding();
  const std::lock_guard lock(mutex_);
  const auto claim = claimed_.find(hit.finding);
  if (claim == claimed_.end() || claim->second.erase(hit.id) == 0) return false;
  if (claim->second.empty()) claimed_.erase(claim);
  if (reduced.is_put_off) return true;

  std::string joined = KnownAs(hit, reduced);
  db_.Transact([&](Database& db) {
    const std::optional<Finding> was = FindFinding(db, hit.finding);
    if (was && was->shrunk && was->id == hit.finding) {
      if (SettleOutdated(db, context_, *was, hit, draft, joined)) has_moved_hits_ = true;
      joined.clear();
    } else if (reduced.confirmed && joined.empty()) {
      if (!FindFinding(db, draft.id).value_or(Finding{.state = State::kFixed}).IsPresent())
        discoveries_.push_back(
            {LaneOfHit(db, hit.id), hit.language, draft.oracle,
             ++alike_[{draft.language, draft.oracle, draft.oddness == Oddness::kPlainCode}]});
      OpenFinding(db, context_, draft);
      joined = draft.id;
    } else if (joined.empty() && !MarkUnconfirmed(db, hit, context_.build) && was && !was->shrunk) {
      SetState(db, context_, hit.finding, State::kUnconfirmed);
    }
  });
  if (reduced.confirmed) {
    explainer_.Forget();
    has_new_patterns_ = true;
  }
  if (!joined.empty()) {
    const Binding binding = BindingFor(hit, joined);
    db_.Transact([&](Database& db) {
      JoinFinding(db, hit, LoadFinding(db, joined).id, binding, context_.build);
      groups_ended_ += static_cast<int>(FindFinding(db, hit.finding).value_or(draft).shrunk);
    });
    if (reduced.confirmed && joined == draft.id) explainer_.FoldNarrower(draft);
  }
  StoreSlips(hit, reduced);
  ++settled_;
  if (batch.hits.size() >= kTasksWorthTiming)
    time_per_task_ = Since(batch.taken_at) / batch.hits.size();
  return true;
}

std::vector<ShrinkBatch> Triager::Unsettled(const ShrinkBatch& batch) const {
  const std::lock_guard lock(mutex_);
  std::vector<ShrinkBatch> rest;
  for (const Hit& hit : batch.hits) {
    const auto claim = claimed_.find(hit.finding);
    if (claim != claimed_.end() && claim->second.contains(hit.id))
      rest.push_back({{{hit}, batch.known}});
  }
  return rest;
}

}  // namespace fuzzd
