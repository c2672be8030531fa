// Cases and hits for the probes that fill or vary a seed's gaps.
#pragma once

#include <string>

#include "generators/probe/probe.h"
#include "service/oracle/hit.h"

namespace fuzzd {

Case MakeCase(const Seed& seed, const Sites& sites);
Hit MakeHit(const Seed& seed, const Sites& sites, const Violation& violation);

const std::string& ContextOf(const Seed& seed, Site site);
// What tells the probe's group from others, where the violation does not name its cause.
std::string PlaceOf(const Seed& seed, const Sites& sites);

}  // namespace fuzzd
