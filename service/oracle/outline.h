// A normal form as a tree again, with what it takes to match its nodes to those of another, and to
// name them.
#pragma once

#include <deque>
#include <span>
#include <string>
#include <vector>

#include "generators/syntax/profile.h"
#include "generators/syntax/tree.h"

namespace fuzzd {

struct OutlineNode;
using OutlineNodes = std::vector<const OutlineNode*>;

struct OutlineNode {
  const Tree* tree = nullptr;
  NodeId id = kRoot;
  uint64_t hash = 0;
  // The sum of the hashes of its words. Punctuation, case and order leave it alone.
  uint64_t words = 0;
  uint64_t first_word = 0;
  OutlineNodes children;

  const Node& node() const { return (*tree)[id]; }
  std::string_view text() const { return tree->Text(id); }
  NodeId size() const { return node().after - id; }  // In nodes.
  bool is_leaf() const { return children.empty(); }
  bool IsSign() const;
  bool IsSign(std::string_view sign) const { return is_leaf() && text() == sign; }
  bool IsKeywordOrSign() const { return is_leaf() && (IsSign() || !node().named); }
  // Such as "()", if it has those at its ends and something between them.
  std::string Brackets() const;
  OutlineNodes Inside() const { return {children.begin() + 1, children.end() - 1}; }
  // A keyword or a sign by its text, and anything else by its kind.
  std::string Name() const;
};

class Outline {
 public:
  // The tree must outlive it.
  Outline(const Tree& tree, const Rewrites& rewrites);

  const OutlineNode& root() const { return nodes_.front(); }

 private:
  std::deque<OutlineNode> nodes_;
};

}  // namespace fuzzd
