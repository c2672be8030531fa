// A whole run: recheck, sweep, shrink, and decide.
#pragma once

#include <optional>

#include "generators/base/error.h"
#include "service/finding/gate.h"
#include "service/finding/recheck.h"
#include "service/run/executor.h"
#include "service/run/session.h"
#include "service/run/sweeper.h"
#include "service/run/triager.h"
#include "service/store/workers.h"

namespace fuzzd {

struct RunOptions {
  SweepOptions sweep;
  Clock::time_point start = Clock::now();
  std::optional<Seconds> budget;  // Counted from the start.
  int jobs = 1;
  bool only_new = false;
  ExecutorFactory executor;  // Empty for the run's own threads.
};

struct RunReport {
  RunContext context;
  std::string pin;
  std::string version;
  SweepCounts counts;
  int64_t files_reached = 0;  // Those that this run probed.
  std::vector<Rechecked> rechecked;
  int64_t unshrunk = 0;
  bool complete = false;     // Nothing is left to recheck, sweep or shrink.
  bool interrupted = false;  // By a signal, so it cannot pass.
  Seconds time{};
  double shrinking_share = 0;  // Of the threads' time.
  Gate gate;
  Path quarantine;
  std::vector<WorkerStatus> workers;
  std::vector<SetAsideChunk> set_aside;
  std::optional<ReachReport> reach;
  std::map<std::string, std::string> oracles_off;  // With the reasons.

  // Why it cannot pass although nothing fails, or empty.
  std::string_view WhyUnfinished() const {
    if (interrupted) return "the run was stopped by a signal";
    if (!set_aside.empty()) return "chunks are set aside";
    return gate.is_unfinished ? "not every hit was replayed on the reference" : "";
  }
};

// The budget ended before the first probe was judged.
class OutOfTime : public Error {
 public:
  using Error::Error;
};

// Throws if it could not do anything: green is never empty.
RunReport Run(Session& session, const RunOptions& options);

// Only shrinks what earlier runs have left. Returns how many findings are still unshrunk. Any that
// have to be rechecked after that get their new result in `rechecked`.
int64_t FinishShrinking(Session& session, int jobs, Backlogs which = Backlogs::kAll,
                        std::vector<Rechecked>* rechecked = nullptr);

}  // namespace fuzzd
