#include "service/run/triager.h"

#include <algorithm>

#include "service/finding/signature.h"
#include "service/lanes/table.h"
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
// Enough that reading the backlog costs little.
constexpr size_t kTasksWithoutBatches = 2;

// `draft` is empty if the hit was not confirmed.
void SettleOutdated(Database& db, const RunContext& context, const Finding& finding, const Hit& hit,
                    const Finding& draft) {
  if (!finding.outdated) return;  // Another group has given it a reproduction meanwhile.
  if (!draft.shrunk) {
    if (!MarkUnconfirmed(db, hit, context.build))
      SetFixedInPart(db, finding.id, true, std::nullopt);
  } else if (draft.oracle == finding.oracle) {
    ReplaceOutdated(db, context, finding.id, draft);
  } else {
    // A worse bug took over, which a sweep reports. Only the whole input is known to show this one.
    Finding whole = finding;
    whole.language = hit.language;
    whole.args = hit.args;
    whole.label = draft.label;
    whole.original = hit.id;
    whole.title.clear();
    whole.minimal = hit.ToCase();
    ReplaceOutdated(db, context, finding.id, whole);
  }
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

int64_t Triager::settled() const {
  const std::lock_guard lock(mutex_);
  return settled_;
}

Seconds Triager::TimePerTask() const {
  const std::lock_guard lock(mutex_);
  return time_per_task_.value_or(kTimePerTask);
}

// Returns the last one that it added.
std::optional<Backlog> Triager::Claim(size_t most, const Backlog* like, ShrinkBatch& batch) {
  const std::lock_guard lock(mutex_);
  std::optional<Backlog> last;
  size_t bytes = 0;
  db_.With([&](Database& db) {
    std::vector<Backlog> waiting;
    ForEachUnshrunk(db, context_.target, [&](const Backlog& finding) {
      if (Wants(finding) && !claimed_.contains(finding.id) &&
          (like == nullptr || (finding.oracle != Oracle::kHang &&
                               finding.language == like->language && finding.args == like->args)))
        waiting.push_back(finding);
    });
    for (const Backlog& finding : InTurns(std::move(waiting), turns_)) {
      if (most == 0 || bytes > kMaxSeedBytesPerBatch) break;
      std::optional<Hit> hit = SimplestHit(db, finding.id, context_.build);
      // An outdated finding may have hits in other languages, or under other arguments.
      if (!hit || (like != nullptr && (hit->language != like->language || hit->args != like->args)))
        continue;
      --most;
      bytes += hit->seed.value_or("").size();
      claimed_.insert(finding.id);
      settled_hits_.erase(hit->id);
      turns_[finding.oracle] += TurnsFor(finding.oracle);
      last = Backlog{finding.id, hit->language, finding.oracle, hit->args};
      hit->violation.oracle = finding.oracle;
      batch.hits.push_back(std::move(*hit));
    }
  });
  return last;
}

std::optional<ShrinkBatch> Triager::Take(Judges& judges, Seconds longest,
                                         std::optional<int> sharers) {
  ShrinkBatch batch{.taken_at = Clock::now()};
  const std::optional<Backlog> first = Claim(1, nullptr, batch);
  if (!first) return std::nullopt;
  const Program& formatter = judges.For(first->language, first->args).programs.formatter;
  // The rounds cost the same for many inputs as for one, where each round starts the target.
  const bool batches = formatter.driver == DriverKind::kBatch && first->oracle != Oracle::kHang;
  size_t more = batches ? std::min(kMaxTasks, static_cast<size_t>(longest / TimePerTask()))
                        : kTasksWithoutBatches;
  if (sharers) more = std::min<size_t>(more, CountBacklog() / *sharers);
  Claim(more, &*first, batch);
  const std::lock_guard lock(mutex_);
  if (batches) gather_until_ = After(kStartUpsToGather * formatter.launch);
  return batch;
}

void Triager::Run(Judges& judges, const ShrinkBatch& batch) {
  const Clock::time_point start = Clock::now();
  Examine(
      judges, batch.hits,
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

bool Triager::IsKnown(const Hit& hit, const Reduction& reduced) {
  const Finding draft = Draft(hit, reduced);
  const std::optional<Finding> known =
      db_.With([&](Database& db) { return FindFinding(db, draft.id); });
  return known && known->IsPresent() && !known->outdated &&
         known->checked_build == context_.build && known->original &&
         known->minimal.input.size() <= draft.minimal.input.size();
}

bool Triager::Settle(const ShrinkBatch& batch, size_t index, const Reduction& reduced) {
  const Hit& hit = batch.hits.at(index);
  const Language& language = target_.FindLanguage(hit.language)->language();
  const RunContext of_slips{context_.target, hit.args, context_.build, context_.run};
  const Finding draft = reduced.violation ? Draft(hit, reduced) : Finding();
  const std::lock_guard lock(mutex_);
  if (!claimed_.contains(hit.finding) || !settled_hits_.insert(hit.id).second) return false;
  db_.Transact([&](Database& db) {
    for (const Reduction& other : reduced.slips) {
      const Hit slip = HitOfSlip(language, other);
      const int64_t seed = StoreSeed(db, language.name(), Origin::kShrunk, language.FileName(),
                                     slip.seed.value_or(""));
      StoreHit(db, of_slips, LoadSeed(db, seed), kShrinkLane, slip);
    }
    const std::optional<Finding> was = FindFinding(db, hit.finding);
    if (was && was->shrunk) {
      SettleOutdated(db, context_, *was, hit, draft);
    } else if (!reduced.violation) {
      if (!MarkUnconfirmed(db, hit, context_.build))
        SetState(db, context_, hit.finding, State::kUnconfirmed);
    } else if (const auto finding = reduced.confirmed ? draft : FindFinding(db, draft.id)) {
      ReplaceUnshrunk(db, context_, hit.finding, *finding);
    }
  });
  claimed_.erase(hit.finding);
  ++settled_;
  if (batch.hits.size() >= kTasksWorthTiming)
    time_per_task_ = Since(batch.taken_at) / batch.hits.size();
  return true;
}

std::vector<ShrinkBatch> Triager::Unsettled(const ShrinkBatch& batch) const {
  const std::lock_guard lock(mutex_);
  std::vector<ShrinkBatch> rest;
  for (const Hit& hit : batch.hits) {
    if (claimed_.contains(hit.finding) && !settled_hits_.contains(hit.id)) rest.push_back({{hit}});
  }
  return rest;
}

}  // namespace fuzzd
