// A syntax tree as a flat array, the same whether a grammar or a lexer made it.
//
// Comments are not nodes: they lie in the gaps between tokens. So a node spans exactly its tokens,
// and two texts that differ only in comments and whitespace have the same nodes.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "generators/base/text.h"

struct TSTree;

namespace fuzzd {

using NodeId = int32_t;
inline constexpr NodeId kNoNode = -1;
inline constexpr NodeId kRoot = 0;

struct Node {
  std::string_view kind;  // For keywords and punctuation, their text.
  Span span;
  NodeId parent = kNoNode;
  NodeId after = 0;  // Nodes are in preorder; this is the first that is not a descendant.
  bool named = false;
  bool token = false;
  bool error = false;   // An error node, or the parent of a missing one.
  bool layout = false;  // Groups tokens by line, and so has no meaning.
};

class Tree {
 public:
  std::string_view text() const { return *text_; }
  const std::vector<Node>& nodes() const { return nodes_; }
  const Node& operator[](NodeId id) const { return nodes_[id]; }
  NodeId size() const { return static_cast<NodeId>(nodes_.size()); }
  std::string_view Text(NodeId id) const { return nodes_[id].span.In(*text_); }
  std::vector<NodeId> Children(NodeId id) const;

  const std::vector<NodeId>& tokens() const { return tokens_; }
  const std::vector<Span>& comments() const { return comments_; }
  int errors() const { return errors_; }
  // Equal for texts that differ only in comments and in whitespace without meaning.
  uint64_t digest() const { return digest_; }

  // The number of tokens that end at or before `offset`.
  size_t TokensBefore(ByteOffset offset) const;
  // The bytes between token `index - 1` and token `index`, for 0 <= index <= tokens().size().
  Span GapSpan(size_t index) const;
  NodeId CommonAncestor(NodeId a, NodeId b) const;
  // The child of `ancestor` that holds `id`.
  NodeId ChildToward(NodeId ancestor, NodeId id) const;

 private:
  friend class TreeBuilder;
  friend class Grammar;
  friend class Legality;

  std::shared_ptr<const std::string> text_;
  std::vector<Node> nodes_;
  std::vector<NodeId> tokens_;
  std::vector<Span> comments_;
  int errors_ = 0;
  uint64_t digest_ = 0;
  std::shared_ptr<TSTree> reusable_;  // For incremental parsing, and for queries.
};

// The first node that lies more than `levels` below the root, or kNoNode.
NodeId FirstDeeperThan(const Tree& tree, int levels);

// Whether its first and last children are a pair of brackets.
bool IsBracketed(const Tree& tree, NodeId id);

std::vector<NodeId> NamedChildren(const Tree& tree, NodeId id);

class TreeBuilder {
 public:
  TreeBuilder(std::string_view text, std::string_view root_kind);

  // The tree's own copy of the text, which kinds may point into.
  std::string_view text() const { return tree_.text(); }
  const Node& open() const { return tree_.nodes_[open_]; }

  void Open(std::string_view kind, bool named, bool layout = false);
  void Rename(std::string_view kind) { tree_.nodes_[open_].kind = kind; }
  // A node that got no token is left out.
  void Close();
  void Token(std::string_view kind, Span span, bool named);
  void Comment(Span span);
  void MarkError();
  void SetDigest(uint64_t digest) { tree_.digest_ = digest; }
  Tree Finish() &&;

 private:
  Tree tree_;
  NodeId open_ = kRoot;
};

}  // namespace fuzzd
