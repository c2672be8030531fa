// One coordinator's JetStream work queue, from both ends.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "service/fleet/broker.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): libnats's own.
struct __jsCtx;
struct __natsMsg;
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace fuzzd {

// Thread-safe.
class TaskQueue {
 public:
  // Starts empty, whatever an earlier run has left.
  TaskQueue(const Broker& broker, const std::string& coordinator, Seconds lease);
  TaskQueue(const TaskQueue&) = delete;
  TaskQueue& operator=(const TaskQueue&) = delete;
  ~TaskQueue();

  // It may be lost, as may the whole queue.
  void Push(const std::string& message) const;
  // The messages that are not acknowledged. Makes the queue again if it is gone. Empty if the
  // broker does not answer.
  std::optional<uint64_t> Count() const;

 private:
  // Returns why it could not.
  std::string Create() const;

  const Broker& broker_;
  const std::string stream_;
  const std::string subject_;
  const Seconds lease_;
  const std::shared_ptr<__jsCtx> context_;
};

// The right to one message, which lapses unless it is renewed.
class Lease {
 public:
  Lease(std::shared_ptr<__natsSubscription> source, __natsMsg* message);

  std::string message() const;
  void Renew() const;
  void Acknowledge() const;
  void GiveBack(Seconds after) const;

 private:
  std::shared_ptr<__natsSubscription> source_;
  std::shared_ptr<__natsMsg> message_;
};

// Belongs to one thread.
class TaskFeed {
 public:
  TaskFeed(const Broker& broker, const std::string& coordinator);

  // Waits for a short while.
  std::optional<Lease> Next();

 private:
  const Broker& broker_;
  const std::string stream_;
  const std::shared_ptr<__jsCtx> context_;
  std::shared_ptr<__natsSubscription> subscription_;
};

}  // namespace fuzzd
