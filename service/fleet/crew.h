// Whoever does a run's jobs and batches: its own threads, or workers. Thread-safe.
#pragma once

#include <atomic>

#include "service/sweep/sweeper.h"
#include "service/triage/triager.h"

namespace fuzzd {

// This one does each at once, on the thread that hands it over.
class Crew {
 public:
  Crew(Sweeper& sweeper, Triager& triager, int threads)
      : sweeper_(sweeper), triager_(triager), threads_(threads) {}
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  virtual ~Crew() = default;

  virtual int threads() const { return threads_; }
  // Returns once it can take more.
  virtual void AwaitRoom(Workbench& /*bench*/) {}
  virtual void Sweep(Workbench& bench, const Job& job);
  virtual void Shrink(Workbench& bench, const ShrinkBatch& batch);
  // Whether anything that it was handed is still to come back.
  virtual bool IsBusy() const { return false; }
  // After the last of them.
  virtual void Dismiss() {}

  // Of the time of what has come back.
  double ShrinkingShare() const { return shrinking_ / std::max(shrinking_ + sweeping_, 1e-9); }

 protected:
  Sweeper& sweeper() { return sweeper_; }
  Triager& triager() { return triager_; }
  void CountSweeping(Seconds time) { sweeping_ += time.count(); }
  void CountShrinking(Seconds time) { shrinking_ += time.count(); }

 private:
  Sweeper& sweeper_;
  Triager& triager_;
  const int threads_;
  std::atomic<double> sweeping_ = 0;  // Seconds, over all threads.
  std::atomic<double> shrinking_ = 0;
};

}  // namespace fuzzd
