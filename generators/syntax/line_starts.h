// Where a node stands in its line.
#pragma once

#include "generators/syntax/tree.h"

namespace fuzzd {

inline bool IsAtMargin(const Tree& tree, NodeId id) {
  return LineStart(tree.text(), tree[id].span.begin) == tree[id].span.begin;
}

inline bool IsFirstOnLine(const Tree& tree, NodeId id) {
  const ByteOffset at = tree[id].span.begin;
  return LineStart(tree.text(), at) + Indentation(tree.text(), at).size() == at;
}

}  // namespace fuzzd
