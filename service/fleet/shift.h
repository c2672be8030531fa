// A worker's part in one run.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <thread>

#include "service/fleet/presence.h"
#include "service/fleet/queue.h"
#include "service/fleet/workshop.h"

namespace fuzzd {

struct WorkerOptions {
  FleetSettings fleet;
  std::string name;
  Path cache;
  int jobs = 1;
};

class Shift {
 public:
  // Prepares and works on threads of its own, until it is destroyed.
  Shift(const Broker& broker, const WorkerOptions& options, std::string id, RunNotice run);
  Shift(const Shift&) = delete;
  Shift& operator=(const Shift&) = delete;
  ~Shift();

  // Renews the leases and says hello. Returns why the worker is refused, if it is.
  std::string Beat();
  int64_t tasks_done() const { return tasks_done_; }

 private:
  struct Held {
    Lease lease;
    Clock::time_point since;
  };

  void Work();
  void Serve(Workshop& workshop);
  // Returns whether the message is done with.
  bool Do(Workshop& workshop, Workbench& bench, const Claim& claim);
  std::optional<std::string> Greet(bool is_leaving);

  const Broker& broker_;
  const WorkerOptions& options_;
  const std::string id_;
  const RunNotice run_;
  Stop stop_;
  const Line line_;
  std::atomic<int64_t> tasks_done_ = 0;

  std::mutex mutex_;
  bool is_ready_ = false;
  std::string objection_;
  std::map<uint64_t, Held> held_;
  Seconds busy_{};
  std::thread thread_;
};

}  // namespace fuzzd
