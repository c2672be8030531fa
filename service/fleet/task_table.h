// A coordinator's open tasks: who has each, and how many workers it has cost. The queue holds only
// their tickets, so it can be filled again from here. Thread-safe.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <variant>

#include "service/fleet/messages.h"
#include "service/fleet/worker_table.h"
#include "service/run/job.h"
#include "service/run/triager.h"

namespace fuzzd {

using Task = std::variant<Job, ShrinkBatch>;

// A message of the queue. Empty if it is of another run.
std::string MessageOf(const std::string& run, uint64_t ticket);
std::optional<uint64_t> TicketIn(std::string_view message, const std::string& run);

class TaskTable {
 public:
  static constexpr size_t kLossesToDivide = 2;
  static constexpr size_t kLossesToGiveUp = 3;

  struct Ruling {
    // With kTooCostly the task is closed.
    enum class Kind : uint8_t { kFinished, kLater, kGranted, kTooCostly };

    Kind kind = Kind::kFinished;
    std::shared_ptr<const Task> task;
    Strings lost;  // The names of the workers that vanished with it.
  };

  TaskTable(const WorkerTable& workers, Seconds lease, std::function<void(uint64_t)> push)
      : workers_(workers), lease_(lease), push_(std::move(push)) {}

  void Add(Task task, Strings lost = {});
  // A slow worker gets a part of a job, and the rest is added anew.
  Ruling Start(const Claim& claim);
  // Null if it is not open.
  std::shared_ptr<const Task> Find(uint64_t ticket) const;
  // The same, but only one caller gets it. That one removes it once it has dealt with it.
  std::shared_ptr<const Task> Close(uint64_t ticket);
  void Remove(uint64_t ticket);

  // Pushes every open ticket again, if the queue's `count` shows that it has lost some.
  void Refill(const std::function<std::optional<uint64_t>()>& count);
  // From now on no task is started.
  void Drain();

  bool IsEmpty() const;
  // Whether a worker that is still there has a task, or a result is being stored.
  bool IsInHand() const;
  size_t CountWaiting() const;

 private:
  struct Entry {
    std::shared_ptr<Task> task;
    Strings lost;
    bool is_pushed = false;
    bool is_closed = false;
    std::string holder;
    std::optional<Clock::time_point> started;
  };

  Ruling::Kind Rule(const Claim& claim, Entry& entry);

  const WorkerTable& workers_;
  const Seconds lease_;
  const std::function<void(uint64_t)> push_;
  mutable std::mutex mutex_;
  std::map<uint64_t, Entry> entries_;
  uint64_t last_ticket_ = 0;
  bool is_draining_ = false;
};

}  // namespace fuzzd
