#include "service/triage/triager.h"

#include <algorithm>
#include "service/shrink/signature.h"
#include "service/store/hits.h"
#include "service/store/seeds.h"
#include "service/triage/confirm.h"

namespace fuzzd {
namespace {

constexpr size_t kMaxTasks = 128;
// A batch starts the target over a hundred times, so after one, the next waits a while to fill up.
constexpr int64_t kTasksWorthABatch = 32;
constexpr int kStartUpsToGather = 500;
constexpr size_t kMaxBatchBytes = 1 << 20;
constexpr Seconds kTimePerTask(0.05);
// Enough that reading the backlog costs little.
constexpr size_t kTasksWithoutBatches = 2;

}  // namespace

struct Triager::Task {
  Backlog finding;
  StoredHit hit;
  std::optional<std::string> apart;
  bool is_slip = false;

  Specimen ToSpecimen(const Language& language) const {
    return Specimen::Of(language, hit.seed, hit.edits, hit.relation);
  }
};

int64_t Triager::CountBacklog(const Variants& variants) {
  int64_t count = 0;
  db_.With([&](Database& db) {
    ForEachUnshrunk(db, context_.target, [&](const Backlog& finding) {
      count += static_cast<int>(variants.CanJudge(finding.language, finding.oracle));
      return true;
    });
  });
  return count;
}

bool Triager::IsWorthStarting(const Variants& variants) {
  const int64_t backlog = CountBacklog(variants);
  const std::lock_guard lock(mutex_);
  return backlog - std::ssize(claimed_) >= (Clock::now() < gather_until_ ? kTasksWorthABatch : 1);
}

int64_t Triager::settled() const {
  const std::lock_guard lock(mutex_);
  return settled_;
}

std::vector<Triager::Task> Triager::Claim(const Variants& variants, size_t most,
                                          const Backlog* like) {
  const std::lock_guard lock(mutex_);

  std::vector<Task> tasks;
  size_t bytes = 0;
  db_.With([&](Database& db) {
    ForEachUnshrunk(db, context_.target, [&](const Backlog& finding) {
      if (tasks.size() == most || bytes > kMaxBatchBytes) return false;
      const bool fits =
          like == nullptr || (finding.oracle != Oracle::kHang &&
                              finding.language == like->language && finding.args == like->args);
      if (!fits || !variants.CanJudge(finding.language, finding.oracle) ||
          claimed_.contains(finding.id))
        return true;
      std::optional<StoredHit> hit = SimplestHit(db, finding.id, context_.build);
      if (!hit) return true;
      bytes += hit->seed.size();
      claimed_.insert(finding.id);
      tasks.push_back({finding, *hit, ApartKey(db, finding.id), CameFromShrinking(db, hit->id)});
      return true;
    });
  });
  return tasks;
}

// Empty if the real command line does not show the bug.
std::optional<Finding> Triager::Establish(Workbench& bench, const Task& task,
                                          const Reduced& reduced) {
  if (!reduced.violation) return std::nullopt;
  const std::string& language = task.finding.language;
  const Strings args =
      NeededArgs(bench, language, task.finding.args,
                 ParseChoice(Label::Parse(task.hit.label).value_or(Label()).options), reduced);
  Judge& judge = bench.For(language, args);
  const Finding draft = Sign(judge.dialect(), reduced, *reduced.violation, args, task.apart);
  std::optional<Finding> known = db_.With([&](Database& db) { return FindFinding(db, draft.id); });
  if (known && known->IsPresent() && known->checked_build == context_.build && known->original &&
      known->minimal.input.size() <= draft.minimal.input.size()) {
    return known;
  }
  const std::optional<Confirmation> confirmed = Confirm(judge, reduced);
  if (!confirmed) return std::nullopt;
  Finding finding = Sign(judge.dialect(), reduced, confirmed->violation, args, task.apart);
  finding.label = task.hit.label;
  finding.original = task.hit.id;
  finding.validated = confirmed->validated;
  finding.flaky_rate = confirmed->flaky_rate;
  return finding;
}

void Triager::StoreSlips(Judge& judge, const Task& task, const Reduced& reduced) {
  // Slips of slips would have no end.
  if (task.is_slip || task.hit.relation == Relation::kOrder) return;
  const Language& language = judge.dialect().language();
  const RunContext context{context_.target, task.finding.args, context_.build, context_.run};
  for (const Slip& slip : reduced.slips) {
    const Specimen& specimen = slip.specimen;
    const Verdict verdict = judge.RunOne(specimen.ToCase());
    if (!ShowsSameBug(verdict, slip.violation) || (reduced.validated && !verdict.validated))
      continue;
    const std::string place = FingerprintOf(language, {}, specimen, "", std::nullopt).context;
    const Edits to_twin = specimen.uses_twin ? specimen.to_twin : Edits();
    const Hit hit{
        .label = {.kind = "slip", .offsets = {to_twin.empty() ? 0 : to_twin[0].span.begin}},
        .edits = Invert(specimen.input, to_twin),
        .relation = specimen.ToCase().relation,
        .violation = verdict.violations[0],
        .context = place,
        .group = GroupKey(slip.violation, "slip in " + place)};
    db_.Transact([&](Database& db) {
      const int64_t seed = StoreSeed(db, language.name(), Origin::kShrunk, language.FileName(),
                                     Splice(specimen.input, to_twin));
      StoreHit(db, context, LoadSeed(db, seed), kShrinkLane, hit);
    });
  }
}

void Triager::Settle(Workbench& bench, const Task& task, const Reduced& reduced) {
  Judge& judge = bench.For(task.finding.language, task.finding.args);
  std::optional<Finding> finding = Establish(bench, task, reduced);
  if (!finding && reduced.violation && !IsShrunkByItsLane(task.hit.relation)) {
    // Shrinking may have followed a difference between the fast driver and the command line.
    finding =
        Establish(bench, task, {task.ToSpecimen(judge.dialect().language()), reduced.violation});
  }
  judge.target().CheckUnchanged();
  StoreSlips(judge, task, reduced);
  db_.Transact([&](Database& db) {
    if (finding) {
      ReplaceUnshrunk(db, context_, task.finding.id, *finding);
    } else {
      SetState(db, context_, task.finding.id, State::kUnconfirmed);
    }
  });
  const std::lock_guard lock(mutex_);
  claimed_.erase(task.finding.id);
  ++settled_;
}

bool Triager::Step(Workbench& bench, Seconds longest, bool leaves_some) {
  bench.Trim();
  std::vector<Task> tasks = Claim(bench.variants(), 1, nullptr);
  if (tasks.empty()) return false;
  const Backlog first = tasks[0].finding;
  Judge& judge = bench.For(first.language, first.args);
  // The rounds cost the same for many inputs as for one, where each round starts the target.
  const bool batches = judge.tools().programs.formatter.driver == DriverKind::kBatch &&
                       first.oracle != Oracle::kHang;
  size_t more = batches ? std::min(kMaxTasks, static_cast<size_t>(longest / kTimePerTask))
                        : kTasksWithoutBatches;
  if (leaves_some) more = std::min<size_t>(more, CountBacklog(bench.variants()) / threads_);
  for (Task& task : Claim(bench.variants(), more, &first)) tasks.push_back(std::move(task));
  std::vector<Specimen> specimens;
  specimens.reserve(tasks.size());
  for (const Task& task : tasks) specimens.push_back(task.ToSpecimen(judge.dialect().language()));
  if (batches) {
    const std::lock_guard lock(mutex_);
    gather_until_ = After(kStartUpsToGather * judge.tools().programs.formatter.launch);
  }
  std::vector<Reduced> reduced = Reduce(judge, std::move(specimens));
  for (size_t i = 0; i < tasks.size(); ++i) {
    if (IsShrunkByItsLane(tasks[i].hit.relation)) reduced[i].trigger = tasks[i].hit.context;
    Settle(bench, tasks[i], reduced[i]);
  }
  return true;
}

}  // namespace fuzzd
