#include "service/triage/triager.h"

#include <algorithm>
#include "service/store/hits.h"
#include "service/store/seeds.h"

namespace fuzzd {
namespace {

constexpr size_t kMaxTasks = 128;
// A batch starts the target over a hundred times, so after one, the next waits a while to fill up.
constexpr int64_t kTasksWorthABatch = 32;
constexpr int kStartUpsToGather = 500;
constexpr size_t kTasksWorthTiming = 16;
constexpr size_t kMaxBatchBytes = 1 << 20;
// Until it is measured. A batch that the end of the budget cuts off is lost whole.
constexpr Seconds kTimePerTask(0.25);
// Enough that reading the backlog costs little.
constexpr size_t kTasksWithoutBatches = 2;

}  // namespace

void Triager::ForEachOfBacklog(const std::function<void(const Backlog&)>& visit) {
  db_.With([&](Database& db) {
    ForEachUnshrunk(db, context_.target, [&](const Backlog& finding) {
      if (variants_.CanJudge(finding.language, finding.oracle)) visit(finding);
      return true;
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
    ForEachUnshrunk(db, context_.target, [&](const Backlog& finding) {
      if (most == 0 || bytes > kMaxBatchBytes) return false;
      const bool fits =
          like == nullptr || (finding.oracle != Oracle::kHang &&
                              finding.language == like->language && finding.args == like->args);
      if (!fits || !variants_.CanJudge(finding.language, finding.oracle) ||
          claimed_.contains(finding.id))
        return true;
      const std::optional<StoredHit> hit = SimplestHit(db, finding.id, context_.build);
      if (!hit) return true;
      --most;
      bytes += hit->seed.size();
      claimed_.insert(finding.id);
      last = finding;
      batch.entries.push_back({finding.id, hit->id, hit->label, ApartKey(db, finding.id)});
      // Slips of slips would have no end.
      batch.order.suspects.push_back(
          {hit->seed, hit->edits, hit->relation, hit->context,
           ParseChoice(Label::Parse(hit->label).value_or(Label()).options),
           !CameFromShrinking(db, hit->id) && hit->relation != Relation::kOrder, finding.oracle});
      return true;
    });
  });
  return last;
}

std::optional<ShrinkBatch> Triager::Take(Workbench& bench, Seconds longest,
                                         std::optional<int> sharers) {
  ShrinkBatch batch{.taken_at = Clock::now()};
  const std::optional<Backlog> first = Claim(1, nullptr, batch);
  if (!first) return std::nullopt;
  batch.order.language = first->language;
  batch.order.args = first->args;
  const Program& formatter = bench.For(first->language, first->args).tools().programs.formatter;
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

void Triager::Run(Workbench& bench, const ShrinkBatch& batch) {
  Examine(bench, batch.order,
          {[&](size_t index, const Culprit& culprit) { return IsKnown(batch, index, culprit); },
           [&](size_t index, const Examined& examined) { Settle(batch, index, examined); }});
}

Finding Triager::Draft(const ShrinkBatch& batch, size_t index, const Culprit& culprit) const {
  const ShrinkBatch::Entry& entry = batch.entries.at(index);
  const Confirmation shown =
      culprit.confirmation.value_or(Confirmation{culprit.reduced.violation.value_or(Violation())});
  Finding finding = Sign(*variants_.target().FindDialect(batch.order.language), culprit.reduced,
                         shown.violation, culprit.args, entry.apart);
  finding.label = entry.label;
  finding.original = entry.hit;
  finding.validated = shown.validated;
  finding.flaky_rate = shown.flaky_rate;
  return finding;
}

bool Triager::IsKnown(const ShrinkBatch& batch, size_t index, const Culprit& culprit) {
  const Finding draft = Draft(batch, index, culprit);
  const std::optional<Finding> known =
      db_.With([&](Database& db) { return FindFinding(db, draft.id); });
  return known && known->IsPresent() && known->checked_build == context_.build && known->original &&
         known->minimal.input.size() <= draft.minimal.input.size();
}

bool Triager::Settle(const ShrinkBatch& batch, size_t index, const Examined& examined) {
  const Language& language = variants_.target().FindDialect(batch.order.language)->language();
  const RunContext of_slips{context_.target, batch.order.args, context_.build, context_.run};
  const std::optional<Culprit>& culprit = examined.culprit;
  const Finding draft = culprit ? Draft(batch, index, *culprit) : Finding();
  const std::lock_guard lock(mutex_);
  const ShrinkBatch::Entry& entry = batch.entries.at(index);
  if (!claimed_.contains(entry.finding)) return false;
  db_.Transact([&](Database& db) {
    for (const Hit& slip : examined.slips) {
      const int64_t seed = StoreSeed(db, language.name(), Origin::kShrunk, language.FileName(),
                                     slip.seed.value_or(""));
      StoreHit(db, of_slips, LoadSeed(db, seed), kShrinkLane, slip);
    }
    if (!culprit) {
      SetState(db, context_, entry.finding, State::kUnconfirmed);
    } else if (const auto finding = culprit->confirmation ? draft : FindFinding(db, draft.id)) {
      ReplaceUnshrunk(db, context_, entry.finding, *finding);
    }
  });
  claimed_.erase(entry.finding);
  ++settled_;
  if (batch.entries.size() >= kTasksWorthTiming)
    time_per_task_ = Since(batch.taken_at) / batch.entries.size();
  return true;
}

std::vector<ShrinkBatch> Triager::Unsettled(const ShrinkBatch& batch) const {
  const std::lock_guard lock(mutex_);
  const ShrinkOrder& order = batch.order;
  std::vector<ShrinkBatch> rest;
  for (size_t i = 0; i < batch.entries.size(); ++i) {
    if (claimed_.contains(batch.entries[i].finding))
      rest.push_back({{order.language, order.args, {order.suspects[i]}}, {batch.entries[i]}});
  }
  return rest;
}

}  // namespace fuzzd
