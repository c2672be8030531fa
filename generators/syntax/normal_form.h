// What is left of a program once the rewrites that formatters make on purpose are erased.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "generators/syntax/profile.h"
#include "generators/syntax/tree.h"

namespace fuzzd {

struct NormalItem {
  enum class Role : uint8_t { kLeaf, kOpen, kClose };

  uint64_t hash = 0;
  ByteOffset offset = 0;
  NodeId node = kRoot;
  Role role = Role::kLeaf;
  uint32_t run = 0;  // Neighbours with the same number, other than 0, are in no order.
};

// In preorder. An unordered item is one leaf.
std::vector<NormalItem> NormalItems(const Tree& tree, const Rewrites& rewrites);

// The offset in `tree` at which its normal form first differs from that of `reference`, if it does.
std::optional<ByteOffset> FirstDifference(const Tree& tree, const Tree& reference,
                                          const Rewrites& rewrites);

// A hash of the normal form of one node.
uint64_t NormalHash(const Tree& tree, NodeId id, const Rewrites& rewrites);

}  // namespace fuzzd
