// `fuzzctl worker`: serves one run after another, until SIGINT or SIGTERM.
#pragma once

#include "service/fleet/shift.h"

namespace fuzzd {

// Returns how many tasks it did. Throws if the broker shuts it out.
int64_t ServeRuns(const WorkerOptions& options);

}  // namespace fuzzd
