// Hands out a target's unshrunk findings, each once, and signs and stores what comes back.
// Thread-safe.
#pragma once

#include <mutex>
#include <set>

#include "service/oracle/workbench.h"
#include "service/store/database.h"
#include "service/store/findings.h"
#include "service/triage/examine.h"

namespace fuzzd {

struct ShrinkBatch {
  struct Entry {
    std::string finding;
    int64_t hit = 0;
    std::string label;
    std::optional<std::string> apart;
  };

  ShrinkOrder order;
  std::vector<Entry> entries;  // One for each suspect.
  Clock::time_point taken_at;
};

class Triager {
 public:
  Triager(SharedDatabase& db, const RunContext& context, const Variants& variants)
      : db_(db), context_(context), variants_(variants) {}

  // A batch that takes no more than about `longest`, and at most one thread's share of the backlog
  // if `sharers` want some. Empty if none is left to take.
  std::optional<ShrinkBatch> Take(Workbench& bench, Seconds longest, std::optional<int> sharers);
  // Does a batch on this thread.
  void Run(Workbench& bench, const ShrinkBatch& batch);

  // For one that is examined elsewhere. Settling a suspect again changes nothing, and returns
  // false.
  bool IsKnown(const ShrinkBatch& batch, size_t index, const Culprit& culprit);
  bool Settle(const ShrinkBatch& batch, size_t index, const Examined& examined);
  // A batch for each suspect that is not settled.
  std::vector<ShrinkBatch> Unsettled(const ShrinkBatch& batch) const;

  // Of the findings that this run could shrink.
  int64_t CountBacklog();
  Strings LanguagesOfBacklog();
  // Whether shrinking now would not be wasteful, when there is other work to do.
  bool IsWorthStarting();
  int64_t settled() const;

 private:
  // Adds up to `most`. With `like`, only those that can be shrunk together with it.
  std::optional<Backlog> Claim(size_t most, const Backlog* like, ShrinkBatch& batch);
  Seconds TimePerTask() const;
  void ForEachOfBacklog(const std::function<void(const Backlog&)>& visit);
  Finding Draft(const ShrinkBatch& batch, size_t index, const Culprit& culprit) const;

  SharedDatabase& db_;
  const RunContext& context_;
  const Variants& variants_;
  mutable std::mutex mutex_;
  std::set<std::string> claimed_;
  Clock::time_point gather_until_;
  std::optional<Seconds> time_per_task_;  // In the last large batch.
  int64_t settled_ = 0;
};

}  // namespace fuzzd
