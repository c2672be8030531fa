// How profiles and targets name nodes. Each entry is a kind, or a chain of parent and child kinds
// such as "match_arm block". A kind may start with '*' to match by suffix: "*_statement".
// Conditions may follow, as in "array , :before ] :not-after ,".
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "generators/base/regex.h"
#include "generators/base/text.h"
#include "generators/syntax/tree.h"

namespace fuzzd {

class Selector {
 public:
  Selector() = default;
  // Throws for a condition that is malformed.
  explicit Selector(const Strings& entries);

  void Add(const Selector& other);
  bool empty() const { return entries_.empty(); }

  bool Matches(const Tree& tree, NodeId id) const;
  // Whether the node or any of its ancestors matches.
  bool Encloses(const Tree& tree, NodeId id) const;
  // Considers only the entries that are a single kind.
  bool MatchesKind(std::string_view kind) const;
  // Throws, with the nearest of `kinds`, if it names one that is not among them.
  void RequireKinds(const Strings& kinds) const;

 private:
  struct Condition {
    enum class On : uint8_t { kNextToken, kPreviousToken, kText };

    On on = On::kText;
    bool wanted = true;
    std::string token;
    Regex pattern;

    bool Holds(const Tree& tree, NodeId id) const;
  };
  struct Entry {
    Strings chain;  // Child first.
    std::vector<Condition> conditions;

    static Entry Parse(const std::string& text);
  };

  std::vector<Entry> entries_;
};

// For each node, what Selector::Encloses says. Asking node by node would take as long as the tree's
// size times its depth.
std::vector<bool> Enclosed(const Selector& selector, const Tree& tree);

}  // namespace fuzzd
