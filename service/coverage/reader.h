// Asks a target which of its code ran. docs/formatters.md has the protocol.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <set>
#include <span>

#include "service/coverage/block_set.h"
#include "service/coverage/code_file.h"
#include "service/target/target.h"
#include "service/target/worker_client.h"

namespace fuzzd {

struct Reading {
  BlockSet blocks;
  Outcome last;  // Of the last input.
};

// Thread-safe.
class CoverageReader {
 public:
  // Null if the target has no coverage; throws if it has keys that say how to get it, and they do
  // not work. Call it before the target formats anything, so that its workers count from their
  // start.
  static std::unique_ptr<CoverageReader> For(const Target& target, const Stop& stop);

  CoverageReader(const Target& target, const Stop& stop);

  const Target& target() const { return target_; }

  // What these inputs run together. Empty if the worker ended or refused. `lang` may be under other
  // arguments.
  std::optional<Reading> Read(const TargetLanguage& lang, std::span<const std::string_view> inputs,
                              const Strings& more_args = {});
  // What this thread's formats have run since it last asked, if the workers count all the time.
  // With `age`, a worker is asked only that often.
  BlockSet Drain(Seconds age = {}, bool of_all_threads = false);
  // Whether that has ever shown something.
  bool counts_every_format() const { return counts_every_format_; }
  // All that it has been told.
  BlockSet ran() const;
  // Spent in these calls.
  Seconds time() const { return Seconds(seconds_); }

  // Whether a file's counts are dropped: by `coverage_exclude`, or from now on.
  bool LeavesOut(const std::string& name) const;
  void LeaveOut(const std::string& name);
  // Throws NotFound if the build has no such file.
  CodeFile Describe(const std::string& name);
  // The pin's files that may count, by their names, with their hashes.
  const std::map<std::string, std::string>& hashes() const { return hashes_; }

 private:
  // A sweep is worth more than its coverage, so trouble is only a warning.
  void Attempt(const std::function<void()>& step) const;
  BlockSet TakeCounts(WorkerClient& client);
  std::string WithNames(const std::string& name, const std::string& reply) const;

  const Target& target_;
  const Stop& stop_;
  const Program program_;
  std::map<std::string, std::string> paths_;  // As they are run, by name.
  std::map<std::string, std::string> names_;
  std::map<std::string, std::string> hashes_;
  mutable std::mutex mutex_;
  BlockSet ran_;
  std::set<std::string> left_out_;

  std::atomic<double> seconds_ = 0;
  std::atomic<bool> counts_every_format_ = false;
};

}  // namespace fuzzd
