// The API's routes. web/openapi.json describes each.
#pragma once

#include <string_view>
#include <vector>

#include "service/daemon/daemon.h"
#include "service/http/exchange.h"

namespace fuzzd {

// What is served.
struct Service {
  Path state;
  Config config;
  Daemon* daemon = nullptr;  // Null if this process does not sweep.

  Path BaselineFile() const;
  DaemonStatus Status(Database& db) const;
};

struct Route {
  std::string_view method;
  std::string_view path;  // A '*' stands for one step.
  Strings parameters;
  Reply (*answer)(const Service&, Database&, const Call&) = nullptr;
};

const std::vector<Route>& Routes();

}  // namespace fuzzd
