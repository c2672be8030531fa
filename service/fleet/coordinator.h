// The executor that hands a run to workers, through a broker.
#pragma once

#include "service/fleet/settings.h"
#include "service/run/executor.h"

namespace fuzzd {

// Empty if the settings name no broker, or the target cannot leave this machine. The executor
// announces the run as soon as it is made, and throws if the broker cannot be used.
ExecutorFactory WorkersFor(const FleetSettings& settings, const Target& target);

}  // namespace fuzzd
