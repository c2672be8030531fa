// The worker processes of one pin. A worker keeps nothing from one request to the next, so all
// threads, languages and options share them, and each starts and warms up once.
#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "service/system/files.h"
#include "service/system/process.h"

namespace fuzzd {

struct WorkerProcess {
  Strings argv;
  Scratch scratch;
  std::unique_ptr<Child> child;
  Strings args;  // Those that it was last sent.
  int requests = 0;
};

// Thread-safe.
class WorkerPool {
 public:
  // Null if none with this command line is idle.
  std::unique_ptr<WorkerProcess> Take(const Strings& argv);
  void GiveBack(std::unique_ptr<WorkerProcess> process);

 private:
  std::mutex mutex_;
  std::list<std::unique_ptr<WorkerProcess>> idle_;  // The last used is first.
};

}  // namespace fuzzd
