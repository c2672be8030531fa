// Which suites belong to a target, and what they add to its sweeps.
#pragma once

#include <string>
#include <vector>

#include "service/config/config.h"
#include "service/run/session.h"

namespace fuzzd {

// The name that the suite gives, or else that of the config's only target. May be empty.
std::string TargetOfSuite(const Config& config, const Suite& suite);
std::vector<Suite> SuitesOfTarget(const Config& config, const std::string& target);

// The paths to sweep: those that were `given`, or else the target's corpus and the inputs of its
// suites that have `seeds`. Empty for the bundled seeds alone.
Strings SweepRoots(const Config& config, Session& session, const Strings& given);

}  // namespace fuzzd
