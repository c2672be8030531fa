// The sorts of a language, such as its expressions: which nodes are of each, and what else can
// stand in their places.
#pragma once

#include <set>

#include "generators/pieces/seed_pieces.h"

namespace fuzzd {

struct SortOfNodes {
  std::string name;
  std::string atom;
  std::set<std::string_view> kinds;
  // The matrix's, and one of each other kind that the seeds show or the grammar can write.
  Strings constructs;
};

std::vector<SortOfNodes> FindSorts(const SeedPieces& seeds);

// Whether more than a name can take the node's place, and be of the sort there.
bool IsSlotOf(const Language& language, const SortOfNodes& sort, const Tree& tree, NodeId id);

}  // namespace fuzzd
