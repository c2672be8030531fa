#include "generators/syntax/nesting.h"

namespace fuzzd {

std::vector<bool> Enclosed(const Selector& selector, const Tree& tree) {
  std::vector<bool> enclosed(tree.size());
  for (NodeId id = kRoot; id < tree.size() && !selector.empty(); ++id)
    enclosed[id] = (id != kRoot && enclosed[tree[id].parent]) || selector.Matches(tree, id);
  return enclosed;
}

NodeId FirstDeeperThan(const Tree& tree, int levels) {
  std::vector<int> depths(tree.size());
  for (NodeId id = kRoot + 1; id < tree.size(); ++id) {
    depths[id] = depths[tree[id].parent] + (tree[id].layout || tree[id].token ? 0 : 1);
    if (depths[id] > levels) return id;
  }
  return kNoNode;
}

}  // namespace fuzzd
