// What a coordinator knows of its workers. Thread-safe.
#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "service/fleet/presence.h"
#include "service/store/workers.h"
#include "service/system/stop.h"

namespace fuzzd {

class WorkerTable {
 public:
  explicit WorkerTable(Seconds lease) : lease_(lease) {}

  // Returns why it is refused, if it is.
  std::string Greet(const Hello& hello);
  // `kind` tells apart the tasks whose `work` is measured differently.
  void NoteSwept(const std::string& worker, const void* kind, double work, Seconds time,
                 int64_t chunks, int64_t probes);
  void NoteShrunk(const std::string& worker);
  // It failed on a task that works elsewhere.
  void NoteFault(const std::string& worker, const std::string& cause);

  WorkerState StateOf(const std::string& worker) const;
  std::string NameOf(const std::string& worker) const;
  bool Holds(const std::string& worker, uint64_t ticket) const;
  // Against the faster workers, and at most 1.
  double SpeedOf(const std::string& worker) const;
  int CountThreads() const;
  // One for each name.
  std::vector<WorkerStatus> Survey(bool is_over) const;

 private:
  struct Reading {
    Clock::time_point at;
    int64_t probes = 0;
    double busy_seconds = 0;
  };

  struct Member {
    WorkerStatus status;
    std::vector<uint64_t> tickets;
    Reading first;
    std::deque<Reading> recent;  // Never empty.
    double slowness = 0;         // The logarithm of its times over everybody's.
    int faults = 0;
  };

  WorkerState StateOf(const Member& member) const;
  void Refuse(Member& member, const std::string& reason);
  void ForgetSome();

  const Seconds lease_;
  mutable std::mutex mutex_;
  std::map<std::string, Member> members_;
  std::map<const void*, double> usual_;  // By kind, the logarithm of the time for a unit of work.
};

}  // namespace fuzzd
