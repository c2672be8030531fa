// Runs a target's conformance suites on its current pin, and keeps the results.
#pragma once

#include "service/config/config.h"
#include "service/run/session.h"

namespace fuzzd {

// Leaves out those whose files and build are as at their last run. A suite that cannot be run is
// stored as such, and does not keep the target from being swept.
void RunSuites(const Config& config, Session& session, int jobs);

// Without the gates that are about the project's tree, and not about the pin.
Suite AsTheDaemonRuns(Suite suite);

}  // namespace fuzzd
