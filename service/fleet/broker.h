// A connection to a NATS broker, through libnats. Thread-safe.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "generators/base/error.h"
#include "service/fleet/settings.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): libnats's own.
struct __natsConnection;
struct __natsSubscription;
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace fuzzd {

// There is no broker at the address, for now.
class Unreachable : public Error {
 public:
  using Error::Error;
};

struct BrokerMessage {
  std::string body;
  std::string reply_to;
};

class Subscription {
 public:
  explicit Subscription(std::shared_ptr<__natsSubscription> subscription)
      : subscription_(std::move(subscription)) {}

  std::optional<BrokerMessage> Next(Seconds wait) const;

 private:
  std::shared_ptr<__natsSubscription> subscription_;
};

// Once it is made, it reconnects for ever. What is sent in between is dropped.
class Broker {
 public:
  Broker(const FleetSettings& settings, const std::string& client_name);

  const std::string& address() const { return address_; }
  __natsConnection* connection() const { return connection_.get(); }
  bool IsUp() const;
  // Throws if the broker has shut this client out.
  void CheckOpen() const;
  size_t MaxPayload() const;

  void Publish(const std::string& subject, std::string_view body) const;
  // Empty if no reply came.
  std::optional<std::string> Request(const std::string& subject, std::string_view body,
                                     Seconds wait) const;
  Subscription Subscribe(const std::string& subject) const;
  // Waits a little for what was published to have reached the broker.
  void Flush() const;

 private:
  const std::string address_;
  std::shared_ptr<__natsConnection> connection_;
};

// libnats's unit of time.
inline int64_t Milliseconds(Seconds time) {
  return std::max<int64_t>(1, std::chrono::duration_cast<std::chrono::milliseconds>(time).count());
}
// Why the last call of libnats on this thread failed.
std::string NatsCause(int status);

}  // namespace fuzzd
