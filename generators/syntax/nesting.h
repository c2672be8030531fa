// What a node inherits from those above it, for all nodes in one pass. Asking node by node would
// take as long as the tree's size times its depth.
#pragma once

#include <vector>

#include "generators/syntax/selector.h"
#include "generators/syntax/tree.h"

namespace fuzzd {

// For each node, what Selector::Encloses says.
std::vector<bool> Enclosed(const Selector& selector, const Tree& tree);

// The first node that lies more than `levels` below the root, or kNoNode.
NodeId FirstDeeperThan(const Tree& tree, int levels);

}  // namespace fuzzd
