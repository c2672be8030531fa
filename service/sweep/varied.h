// Hits that were found under varied options.
#pragma once

#include "service/oracle/workbench.h"
#include "service/sources/source.h"

namespace fuzzd {

// Gives each hit its options: none if it needs none, else one if that is enough, else all. Most
// hits need none, and then join a group that is already being shrunk.
void AssignOptions(Workbench& bench, const Choice& choice, const Source& source,
                   std::vector<Hit>& hits);

}  // namespace fuzzd
