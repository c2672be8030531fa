#include "generators/random/shuffle.h"

#include <algorithm>
#include <utility>

#include "generators/base/hash.h"

namespace fuzzd {
namespace {

bool AreClose(const Tree& tree, NodeId first, NodeId second) {
  return std::ranges::count(Span{tree[first].span.end, tree[second].span.begin}.In(tree.text()),
                            '\n') < 2;
}

}  // namespace

std::vector<SortedList> FindSortedLists(const Tree& tree, const Selector& sorted) {
  std::vector<SortedList> lists;
  for (NodeId parent = kRoot; parent < tree.size() && !sorted.empty(); ++parent) {
    NodeId previous = kNoNode;
    for (const NodeId id : tree.Children(parent)) {
      if (!tree[id].named) continue;
      const NodeId before = std::exchange(previous, id);
      if (!sorted.Matches(tree, id)) continue;
      const bool follows = before != kNoNode && AreClose(tree, before, id);
      if (!follows || !sorted.Matches(tree, before)) {
        // Something else just above it may be its attribute, which would have to move with it.
        lists.push_back(follows ? SortedList() : SortedList{id});
      } else if (tree[before].kind == tree[id].kind || tree[parent + 1].token) {
        lists.back().push_back(id);
      } else {
        lists.push_back({id});
      }
    }
  }
  std::erase_if(lists, [](const SortedList& list) { return list.size() < 2; });
  return lists;
}

Edits Shuffle(const Tree& tree, const SortedList& list) {
  const uint64_t salt = Hash64(tree.text());
  SortedList order = list;
  std::ranges::sort(order, {}, [&](NodeId id) { return Mix(salt, id); });
  if (order == list) std::ranges::reverse(order);
  Edits edits;
  for (size_t i = 0; i < list.size(); ++i) {
    if (tree.Text(order[i]) != tree.Text(list[i]))
      edits.push_back({tree[list[i]].span, std::string(tree.Text(order[i]))});
  }
  return edits;
}

Edits Swap(const Tree& tree, NodeId first, NodeId second) {
  return {{tree[first].span, std::string(tree.Text(second))},
          {tree[second].span, std::string(tree.Text(first))}};
}

}  // namespace fuzzd
