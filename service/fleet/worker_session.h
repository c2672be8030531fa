// A worker's part in one run.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <thread>

#include "service/fleet/presence.h"
#include "service/fleet/queue.h"
#include "service/fleet/remote_run.h"

namespace fuzzd {

struct WorkerOptions {
  FleetSettings fleet;
  std::string name;
  Path cache;
  int jobs = 1;
};

class WorkerSession {
 public:
  // Prepares and works on threads of its own, until it is destroyed.
  WorkerSession(const Broker& broker, const WorkerOptions& options, std::string id, RunNotice run);
  WorkerSession(const WorkerSession&) = delete;
  WorkerSession& operator=(const WorkerSession&) = delete;
  ~WorkerSession();

  // Renews the leases and says hello. Returns why the worker is refused, if it is.
  std::string Beat();
  int64_t tasks_done() const { return tasks_done_; }

 private:
  struct Held {
    Lease lease;
    Clock::time_point since;
  };

  void Work();
  void Serve(RemoteRun& remote);
  // Returns whether the message is done with.
  bool Do(RemoteRun& remote, Judges& judges, const Claim& claim);
  std::optional<std::string> Greet(bool is_leaving);

  const Broker& broker_;
  const WorkerOptions& options_;
  const std::string id_;
  const RunNotice run_;
  Stop stop_;
  const RpcClient rpc_;
  std::atomic<int64_t> tasks_done_ = 0;

  std::mutex mutex_;
  bool is_ready_ = false;
  std::string objection_;
  std::map<uint64_t, Held> held_;
  Seconds busy_{};
  std::thread thread_;
};

// Serves one run after another, until SIGINT or SIGTERM.
// Returns how many tasks it did. Throws if the broker shuts it out.
int64_t ServeRuns(const WorkerOptions& options);

}  // namespace fuzzd
