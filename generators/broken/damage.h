// Ways to break a seed, so that it no longer parses.
#pragma once

#include <string_view>
#include <vector>

#include "generators/base/edit.h"
#include "generators/syntax/tree.h"

namespace fuzzd {

struct Damage {
  std::string_view kind;  // As labels name it: "cut", "drop-bracket", "byte-ff".
  Edit edit;
};

// The kinds are mixed, in an order that depends only on the text. No two give the same bytes for
// the same reason, and a kind and the start of its edit name each.
std::vector<Damage> ListDamage(const Tree& tree);

}  // namespace fuzzd
