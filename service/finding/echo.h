// Keeps a build that does nothing from fixing every finding.
#pragma once

#include "service/store/findings.h"
#include "service/target/target.h"

namespace fuzzd {

// Throws if the build returns every input as it is, and so would pass what others formatted
// wrongly.
void RefuseEcho(Database& db, const RunContext& context, const Target& target, const Stop& stop);

}  // namespace fuzzd
