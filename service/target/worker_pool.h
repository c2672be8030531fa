// The worker processes of one pin. A worker keeps nothing from one request to the next, so all
// threads, languages and options share them, and each starts and warms up once.
#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <thread>

#include "service/system/files.h"
#include "service/system/process.h"

namespace fuzzd {

struct WorkerProcess {
  Strings argv;
  Scratch scratch;
  std::unique_ptr<Child> child;
  Strings args;  // Those that it was last sent.
  int requests = 0;
  bool counts = false;      // It tells which of the formatter's blocks ran.
  bool has_counts = false;  // It has formatted something since it last did.
  Clock::time_point told_at = Clock::now();
  std::thread::id last_user;
};

// Thread-safe.
class WorkerPool {
 public:
  // Null if none with this command line is idle. A thread gets the same one each time if it can, so
  // that what a worker has counted is that thread's doing.
  std::unique_ptr<WorkerProcess> Take(const Strings& argv);
  // An idle one that has counts, and has told none for `age`; or null.
  std::unique_ptr<WorkerProcess> TakeWithCounts(bool of_any_thread, Seconds age);
  void GiveBack(std::unique_ptr<WorkerProcess> process);

  // The formatter's workers that start from now on are asked to count in these files; with null,
  // they are not.
  void CountIn(std::shared_ptr<const Strings> files);
  std::shared_ptr<const Strings> counted_files() const;

 private:
  mutable std::mutex mutex_;
  std::list<std::unique_ptr<WorkerProcess>> idle_;  // The last used is first.
  std::shared_ptr<const Strings> counted_files_;
};

}  // namespace fuzzd
