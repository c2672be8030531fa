// Whoever does a run's jobs and batches: its own threads, or other machines. Thread-safe.
#pragma once

#include <functional>
#include <memory>

#include "service/run/sweeper.h"
#include "service/run/triager.h"

namespace fuzzd {

class Executor {
 public:
  Executor() = default;
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  virtual ~Executor() = default;

  virtual int threads() const = 0;
  // Results go to the sweeper and the triager, now or later. `judges` are the calling thread's.
  virtual void Sweep(Judges& judges, const Job& job) = 0;
  virtual void Shrink(Judges& judges, const ShrinkBatch& batch) = 0;

  // Returns once it can take more.
  virtual void AwaitRoom(Judges& /*judges*/) {}
  // Whether anything that it was handed is still to come back.
  virtual bool IsBusy() const { return false; }
  // After the last of them.
  virtual void Dismiss() {}
  // For a run that judged nothing. Throws if it knows why.
  virtual void ExplainIdleness() const {}
};

using ExecutorFactory = std::function<std::unique_ptr<Executor>(Session&, Sweeper&, Triager&)>;

}  // namespace fuzzd
