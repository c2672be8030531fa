// Workers, and chunks that are set aside, as JSON and as text.
#pragma once

#include <span>
#include <string>

#include "service/store/workers.h"
#include "service/system/json.h"

namespace fuzzd {

// An object with `workers` and `set_aside`.
Json FleetJson(std::span<const WorkerStatus> workers, std::span<const SetAsideChunk> set_aside);
// Empty if there are none.
std::string WorkersTable(std::span<const WorkerStatus> workers);
Strings SetAsideLines(std::span<const SetAsideChunk> set_aside);

}  // namespace fuzzd
