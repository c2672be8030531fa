// fuzzd's side of the protocol in docs/formatters.md.
#pragma once

#include <optional>
#include <string>

#include "service/target/driver.h"
#include "service/target/worker_pool.h"

namespace fuzzd {

// Holds one of the pool's workers from its first request until Release. One that is not released
// ends, as after a throw its next reply would answer the wrong request.
class WorkerClient {
 public:
  WorkerClient(const Program& program, const Stop& stop,
               std::unique_ptr<WorkerProcess> held = nullptr);

  // `word` is that of a request with a source. If the worker ends, the outcome is a hang or a crash
  // that is not `orderly`, and the next request starts another. Throws if that does not start.
  Outcome Format(std::string_view word, std::string_view input, Seconds time);
  // The body of the reply to any other request. Throws if that is not "ok".
  std::string Ask(std::string_view word, std::string_view body);
  // Starts one if need be.
  WorkerProcess& worker();
  void Release();
  // Sends the program's arguments, unless it has them. Throws if it refuses them.
  void Configure();

 private:
  std::string Exchange(const std::string& request);
  void Start();

  const Program& program_;
  const Stop& stop_;
  Invocation invocation_;
  Strings args_;  // Sent in a request.
  std::unique_ptr<WorkerProcess> worker_;
};

}  // namespace fuzzd
