// Calls and answers of any size, in parts that fit the broker's messages.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <string>

#include "service/api/exchange.h"
#include "service/fleet/broker.h"
#include "service/fleet/messages.h"
#include "service/system/stop.h"

namespace fuzzd {

// A worker's end. Thread-safe.
class RpcClient {
 public:
  RpcClient(const Broker& broker, std::string subject, const Stop& stop)
      : broker_(broker), subject_(std::move(subject)), stop_(stop) {}

  // Tries until it has the answer, or is stopped. Throws what the coordinator refuses it with.
  template <typename Call>
  typename Call::Answer Ask(Call call) const {
    return Decode<typename Call::Answer>(Exchange(Encode(FleetCall(std::move(call)))));
  }

 private:
  std::string Exchange(const std::string& call) const;
  std::optional<std::string> TryExchange(const std::string& call, Seconds patience) const;

  const Broker& broker_;
  const std::string subject_;
  const Stop& stop_;
};

// The coordinator's end. Thread-safe.
class RpcServer {
 public:
  // From a call to its encoded answer. A NotFound goes back to the caller.
  using Handler = std::function<std::string(const FleetCall&)>;

  RpcServer(const Broker& broker, const std::string& subject, Handler handler)
      : broker_(broker), subscription_(broker.Subscribe(subject)), handler_(std::move(handler)) {}

  // Replies to one part, if one comes in time.
  void Serve(Seconds wait);

 private:
  struct Transfer {
    std::string bytes;  // As much of the call as has come, or the whole answer.
    Clock::time_point touched;
  };

  Part ReplyTo(const Part& part);
  // Empty until it is whole.
  std::optional<std::string> Gather(const Part& part, bool& is_forgotten);
  Part NextOfAnswer(const std::string& call, uint64_t offset);

  const Broker& broker_;
  const Subscription subscription_;
  const Handler handler_;
  std::mutex mutex_;
  std::map<std::string, Transfer> transfers_;
};

}  // namespace fuzzd
