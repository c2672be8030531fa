// Serves the API and the dashboard.
#pragma once

#include <functional>

#include "service/api/routes.h"

namespace fuzzd {

// Calls `ready` once it has the address. Returns after SIGINT or SIGTERM.
void Serve(const Service& service, const std::function<void()>& ready);

}  // namespace fuzzd
