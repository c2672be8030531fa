// The [lane.NAME] tables of fuzzd.toml.
#pragma once

#include "service/sweep/sweeper.h"

namespace fuzzd {

// Paths in commands are relative to `folder`.
void ReadLanes(const Table& lanes, const Path& folder, SweepOptions& sweep);

}  // namespace fuzzd
