// A crew of workers, reached through a broker.
#pragma once

#include <memory>

#include "service/fleet/crew.h"
#include "service/fleet/settings.h"

namespace fuzzd {

struct CoordinatedRun {
  SharedDatabase& db;
  const RunContext& context;
  const Variants& variants;
  Sweeper& sweeper;
  Triager& triager;
  Path state;
  const Stop& stop;
};

// Announces the run at once. Throws if the broker cannot be used.
std::unique_ptr<Crew> Coordinate(const FleetSettings& settings, const CoordinatedRun& run);

}  // namespace fuzzd
