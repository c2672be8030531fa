// All of the server's reading and writing, on one thread that never waits for a client. The
// library gives each connection a thread, so a few slow clients would hold them all. Here a thread
// sees only a whole request, in memory.
#pragma once

#include <functional>
#include <string>

#include "service/api/exchange.h"
#include "service/system/files.h"

namespace fuzzd {

inline constexpr int kIdleSeconds = 5;

struct RawReply {
  std::string bytes;
  bool is_last = false;  // Of its connection.
};

struct Responder {
  // Called on many threads.
  std::function<RawReply(std::string_view request)> answer;
  // For a request that is too large, too slow or malformed. The connection is then closed.
  std::function<std::string(const Refusal&)> refuse;
};

// Returns after SIGINT or SIGTERM, once the requests in hand are answered.
void ServeConnections(Descriptor listener, const Responder& responder);

}  // namespace fuzzd
