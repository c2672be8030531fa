// How profiles and targets name nodes. Each entry is a kind, or a chain of parent and child kinds
// such as "match_arm block". A kind may start with '*' to match by suffix: "*_statement".
#pragma once

#include <string_view>
#include <vector>

#include "generators/base/text.h"
#include "generators/syntax/tree.h"

namespace fuzzd {

class Selector {
 public:
  Selector() = default;
  explicit Selector(const Strings& entries);

  void Add(const Selector& other);
  bool empty() const { return chains_.empty(); }

  bool Matches(const Tree& tree, NodeId id) const;
  // Whether the node or any of its ancestors matches.
  bool Encloses(const Tree& tree, NodeId id) const;
  // Considers only the entries that are a single kind.
  bool MatchesKind(std::string_view kind) const;

 private:
  std::vector<Strings> chains_;  // Child first.
};

}  // namespace fuzzd
