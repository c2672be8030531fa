// Hits that were found under varied options.
#pragma once

#include "service/oracle/workbench.h"
#include "service/sources/source.h"

namespace fuzzd {

// Throws if the judges' target, which has these options, fails on a sample that it formats without.
void CheckAccepts(Judges& judges, const Choice& choice, const Dialect& dialect);

// Gives each hit its options: none if it needs none, else one if that is enough, else all. Most
// hits need none, and then join a group that is already being shrunk.
void AssignOptions(Workbench& bench, const Choice& choice, const Source& source,
                   std::vector<Hit>& hits);

}  // namespace fuzzd
