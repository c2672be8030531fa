// Changes a program one node at a time, and keeps it legal.
//
// Writing a whole module from the rules and then parsing it fails nearly always: precedences,
// external tokens and the language's own limits are not in them. A small step is cheap to refuse.
#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "generators/pieces/seed_pieces.h"
#include "generators/random/dice.h"
#include "generators/random/productions.h"

namespace fuzzd {

// Thread-safe.
class Mutator {
 public:
  // The seed pieces must outlive it.
  explicit Mutator(const SeedPieces& seeds);

  const SeedPieces& pieces() const { return seeds_; }

  // One attempt, on the nodes that begin at `from` or later. Empty if the result is not legal.
  std::optional<Tree> Step(const Tree& tree, ByteOffset from, Dice& dice) const;
  // A guess at a declaration.
  std::optional<std::string> WriteDeclaration(Dice& dice) const;

 private:
  using Kinds = std::vector<std::string_view>;

  void AddSlot(std::string_view parent, const Productions::Kinds& slot);
  std::optional<Edit> Replace(const Tree& tree, const std::vector<NodeId>& nodes, Dice& dice) const;
  std::optional<Edit> Lengthen(const Tree& tree, NodeId id, Dice& dice) const;
  std::string_view StandIn(const Tree& tree, NodeId id, Dice& dice) const;

  const SeedPieces& seeds_;
  const Productions productions_;
  std::map<KindPair, Kinds> stand_ins_;  // What else may be where that child is.
};

// Whether the parentheses in `edited` became a node around the one that `span` held before.
bool IsParenthesized(const Tree& edited, Span span);

}  // namespace fuzzd
