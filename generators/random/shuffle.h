// Other orders for the lists that a target sorts.
#pragma once

#include <cstdint>
#include <vector>

#include "generators/base/edit.h"
#include "generators/syntax/selector.h"
#include "generators/syntax/tree.h"

namespace fuzzd {

// Neighbouring siblings of one kind, with no blank line among them. The tree has no comments.
using SortedList = std::vector<NodeId>;
std::vector<SortedList> FindSortedLists(const Tree& tree, const Selector& sorted);

// Never the order that there is, unless all items are the same. Depends on nothing but the text.
Edits Shuffle(const Tree& tree, const SortedList& list);
Edits Swap(const Tree& tree, NodeId first, NodeId second);

}  // namespace fuzzd
