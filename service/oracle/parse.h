// The oracles for a target that prints a tree, in place of source.
#pragma once

#include "service/oracle/evidence.h"

namespace fuzzd {

// For an input that the target took: its tree must be JSON, and the same as its twin's.
void ExamineTree(const TreeRules& rules, Evidence& evidence);

}  // namespace fuzzd
