// What the broken lane shares with libFuzzer's.
#pragma once

#include "service/oracle/relation.h"

namespace fuzzd {

// An input that need not be a program. Refusing it is fine; a crash, a hang, or an output that
// never settles is not.
extern const Relation kBrokenRelation;

}  // namespace fuzzd
