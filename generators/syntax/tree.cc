#include "generators/syntax/tree.h"

#include <algorithm>

namespace fuzzd {

std::vector<NodeId> Tree::Children(NodeId id) const {
  std::vector<NodeId> children;
  for (NodeId child = id + 1; child < nodes_[id].after; child = nodes_[child].after) {
    children.push_back(child);
  }
  return children;
}

size_t Tree::TokensBefore(ByteOffset offset) const {
  return std::ranges::upper_bound(tokens_, offset, {},
                                  [this](NodeId id) { return nodes_[id].span.end; }) -
         tokens_.begin();
}

Span Tree::GapSpan(size_t index) const {
  const size_t start = text().starts_with(kBom) ? kBom.size() : 0;
  return SpanOf(index == 0 ? start : nodes_[tokens_[index - 1]].span.end,
                index == tokens_.size() ? text_->size() : nodes_[tokens_[index]].span.begin);
}

NodeId Tree::CommonAncestor(NodeId a, NodeId b) const {
  if (a == kNoNode || b == kNoNode) return kRoot;
  while (b < a || b >= nodes_[a].after) a = nodes_[a].parent;
  return a;
}

NodeId Tree::ChildToward(NodeId ancestor, NodeId id) const {
  while (id != kNoNode && nodes_[id].parent != ancestor) id = nodes_[id].parent;
  return id;
}

NodeId FirstDeeperThan(const Tree& tree, int levels) {
  std::vector<int> depths(tree.size());
  for (NodeId id = kRoot + 1; id < tree.size(); ++id) {
    depths[id] = depths[tree[id].parent] + (tree[id].layout || tree[id].token ? 0 : 1);
    if (depths[id] > levels) return id;
  }
  return kNoNode;
}

TreeBuilder::TreeBuilder(std::string_view text, std::string_view root_kind) {
  tree_.text_ = std::make_shared<const std::string>(text);
  tree_.nodes_.reserve(text.size() / 3 + 1);
  tree_.nodes_.push_back({.kind = root_kind, .named = true});
}

void TreeBuilder::Open(std::string_view kind, bool named, bool layout) {
  tree_.nodes_.push_back({.kind = kind, .parent = open_, .named = named, .layout = layout});
  open_ = tree_.size() - 1;
}

void TreeBuilder::Close() {
  const NodeId id = open_;
  Node& node = tree_.nodes_[id];
  open_ = node.parent;
  node.after = tree_.size();
  if (node.after > id + 1) {
    node.span = {tree_.nodes_[id + 1].span.begin, tree_.nodes_.back().span.end};
  } else if (id != kRoot) {
    tree_.nodes_[open_].error |= node.error;
    tree_.nodes_.pop_back();
  }
}

void TreeBuilder::Token(std::string_view kind, Span span, bool named) {
  const NodeId id = tree_.size();
  tree_.tokens_.push_back(id);
  tree_.nodes_.push_back({.kind = kind,
                          .span = span,
                          .parent = open_,
                          .after = id + 1,
                          .named = named,
                          .token = true});
}

void TreeBuilder::Comment(Span span) { tree_.comments_.push_back(span); }

void TreeBuilder::MarkError() {
  tree_.nodes_[open_].error = true;
  ++tree_.errors_;
}

Tree TreeBuilder::Finish() && {
  while (open_ != kNoNode) Close();
  return std::move(tree_);
}

bool IsBracketed(const Tree& tree, NodeId id) {
  constexpr std::string_view kOpeners = "([{<";
  constexpr std::string_view kClosers = ")]}>";
  if (tree[id].token || tree[id].after - id < 3) return false;
  const Node& first = tree[id + 1];
  const Node& last = tree[tree[id].after - 1];
  const size_t pair = first.kind.size() == 1 ? kOpeners.find(first.kind) : std::string_view::npos;
  return pair != std::string_view::npos && last.parent == id &&
         last.kind == kClosers.substr(pair, 1);
}

std::vector<NodeId> NamedChildren(const Tree& tree, NodeId id) {
  std::vector<NodeId> children = tree.Children(id);
  std::erase_if(children, [&](NodeId child) { return !tree[child].named; });
  return children;
}

}  // namespace fuzzd
