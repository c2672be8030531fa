// Works off a target's unshrunk findings: shrinks, confirms and signs them. Thread-safe.
#pragma once

#include <mutex>
#include <set>
#include "service/oracle/workbench.h"
#include "service/store/database.h"
#include "service/store/findings.h"
#include "service/triage/reducer.h"

namespace fuzzd {

class Triager {
 public:
  Triager(SharedDatabase& db, const RunContext& context, int threads)
      : db_(db), context_(context), threads_(threads) {}

  // Settles one batch, which takes no more than about `longest`. Returns false if no other thread
  // has left one to take.
  // If the other threads have nothing else to do, it `leaves_some` for them.
  bool Step(Workbench& bench, Seconds longest, bool leaves_some);
  // Of the findings that this run could shrink.
  int64_t CountBacklog(const Variants& variants);
  // Whether shrinking now would not be wasteful, when there is other work to do.
  bool IsWorthStarting(const Variants& variants);
  int64_t settled() const;

 private:
  struct Task;

  // With `like`, only those that can be shrunk together with it.
  std::vector<Task> Claim(const Variants& variants, size_t most, const Backlog* like);
  void Settle(Workbench& bench, const Task& task, const Reduced& reduced);
  std::optional<Finding> Establish(Workbench& bench, const Task& task, const Reduced& reduced);
  void StoreSlips(Judge& judge, const Task& task, const Reduced& reduced);

  SharedDatabase& db_;
  const RunContext& context_;
  const int threads_;
  mutable std::mutex mutex_;
  std::set<std::string> claimed_;

  Clock::time_point gather_until_;
  int64_t settled_ = 0;
};

}  // namespace fuzzd
