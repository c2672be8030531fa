// The API's routes, which web/openapi.json describes. The server answers with them, and so does
// fuzzctl beside the state.
#pragma once

#include <string_view>
#include <vector>

#include "service/api/exchange.h"
#include "service/config/targets.h"
#include "service/daemon/daemon.h"

namespace fuzzd {

// What the command line can ask of a replay, and the server's clients cannot.
struct LocalReplay {
  TargetChoice target;

  std::string against;  // A pin or an executable.
  bool colour = false;
};

// What is served.
struct Service {
  Path state;
  // As it is now. Most routes need none, and work although it cannot be read.
  std::function<std::shared_ptr<const Config>()> config;
  Daemon* daemon = nullptr;  // Null if this process does not sweep.
  // Set for the command line, which may also read the user's files, and has no limits.
  std::optional<LocalReplay> local;
  std::shared_ptr<SuiteWatch> suite_watch = std::make_shared<SuiteWatch>();
};

struct Route {
  std::string_view method;
  std::string_view path;  // A '*' stands for one step.
  Strings parameters;
  Reply (*answer)(const Service&, Database&, const Call&) = nullptr;
};

const std::vector<Route>& Routes();

}  // namespace fuzzd
