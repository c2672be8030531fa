// One statement of a seed as a small program, without comments: what holds it is kept, and the
// other statements are left out.
#pragma once

#include <vector>

#include "generators/syntax/language.h"

namespace fuzzd {

struct Excerpt {
  Tree tree;
  NodeId statement = kRoot;
  ByteOffset offset = 0;      // Of the statement, in the seed.
  std::vector<NodeId> nodes;  // The statement, and what it holds outside its own statements.

  std::string_view text() const { return tree.text(); }
};

// In the order of the seed. With `neighbours`, each also has the statements before and after.
std::vector<Excerpt> ExcerptsOf(const Language& language, std::string_view seed,
                                bool neighbours = false);

// Whatever stands at the top level is one.
bool IsStatement(const Profile& profile, const Tree& tree, NodeId id);

}  // namespace fuzzd
