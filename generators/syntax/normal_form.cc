#include "generators/syntax/normal_form.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "generators/base/hash.h"

namespace fuzzd {
namespace {

struct Item {
  uint64_t hash = 0;
  ByteOffset offset = 0;
};

class NormalForm {
 public:
  NormalForm(const Tree& tree, const Rewrites& rewrites) : tree_(tree), rewrites_(rewrites) {
    for (NodeId id = kRoot + 1; id < tree.size();) {
      CloseUpTo(id);
      id = Visit(id) ? id + 1 : tree[id].after;
    }
    CloseUpTo(tree.size());
    items_.push_back({0, static_cast<ByteOffset>(tree.text().size())});
  }

  const std::vector<Item>& items() const { return items_; }
  // Sorted lists are also merged, split and de-duplicated, so only the set of their words counts.
  const std::map<std::string, ByteOffset>& unordered() const { return unordered_; }

 private:
  struct Opened {
    NodeId id = kNoNode;
    size_t item = 0;
  };

  // Returns whether the node's children are still to be visited.
  bool Visit(NodeId id) {
    const Node& node = tree_[id];
    if (rewrites_.drop.Matches(tree_, id)) {
      joinable_item_ = 0;  // Literals with a separator between them are two.
      return false;
    }
    if (rewrites_.unordered.Matches(tree_, id)) {
      AddUnordered(id);
      return false;
    }
    for (const Respelling& rule : rewrites_.respell) {
      if (!rule.nodes.Matches(tree_, id)) continue;
      AddRespelled(id, rule);
      return false;
    }
    if (node.token) {
      if (!IsBracket(node) || !rewrites_.unwrap.Matches(tree_, node.parent)) {
        Add(tree_.Text(id), node.span.begin);
      }
    } else if (!node.layout && !rewrites_.unwrap.Matches(tree_, id) && !ContinuesChain(id)) {
      opened_.push_back({id, items_.size()});
      items_.push_back({Hash64(node.kind, 1), node.span.begin});
    }
    return !node.token;
  }

  static bool IsBracket(const Node& node) {
    return !node.named && node.kind.size() == 1 && HasText("(){}", node.kind);
  }

  // `a && (b && c)` is one chain.
  bool ContinuesChain(NodeId id) const {
    if (opened_.empty() || tree_[opened_.back().id].kind != tree_[id].kind) return false;
    const std::string_view inner = ChainOperator(id);
    return !inner.empty() && inner == ChainOperator(opened_.back().id);
  }

  std::string_view ChainOperator(NodeId id) const {
    if (rewrites_.flatten.empty()) return {};
    for (const NodeId child : tree_.Children(id)) {
      if (rewrites_.flatten.Matches(tree_, child)) return tree_[child].kind;
    }
    return {};
  }

  void CloseUpTo(NodeId id) {
    for (; !opened_.empty() && tree_[opened_.back().id].after <= id; opened_.pop_back()) {
      if (items_.size() == opened_.back().item + 1) {
        items_.pop_back();  // All that it held was dropped.
      } else {
        items_.push_back({2, tree_[opened_.back().id].span.end});
      }
    }
  }

  void Add(std::string_view text, ByteOffset offset) {
    const bool has_cr = HasText(text, "\r");
    items_.push_back({has_cr ? Hash64(ReplaceAll(text, "\r", "")) : Hash64(text), offset});
  }

  void AddUnordered(NodeId id) {
    for (NodeId at = id; at < tree_[id].after;) {
      const auto erases = [&](const Respelling& rule) {
        return !rule.join && rule.nodes.Matches(tree_, at) && Respelled(at, rule).empty();
      };
      const bool erased = std::ranges::any_of(rewrites_.respell, erases);
      if (!erased && tree_[at].token && tree_[at].named && !rewrites_.drop.Matches(tree_, at)) {
        unordered_.emplace(ReplaceAll(tree_.Text(at), "`", "\""), tree_[at].span.begin);
      }
      at = erased ? tree_[at].after : at + 1;
    }
  }

  std::string Respelled(NodeId id, const Respelling& rule) const {
    std::string text;
    for (NodeId at = id; at < tree_[id].after; ++at) {
      if (tree_[at].token) text += tree_.Text(at);
    }
    if (rule.lowercase) absl::AsciiStrToLower(&text);
    for (const auto& [pattern, with] : rule.replacements) text = pattern.Replace(text, with);
    return text;
  }

  void AddRespelled(NodeId id, const Respelling& rule) {
    std::string text = Respelled(id, rule);
    if (rule.join && !items_.empty() && joinable_item_ == items_.size()) {
      items_.pop_back();
      text.insert(0, joinable_text_);
    }
    if (text.empty() && !rule.join) return;
    // Joined literals have lost their quotes, and must not pass for names.
    Add(rule.join ? '"' + text : text, tree_[id].span.begin);
    joinable_item_ = rule.join ? items_.size() : 0;
    joinable_text_ = std::move(text);
  }

  const Tree& tree_;
  const Rewrites& rewrites_;
  std::vector<Item> items_;
  std::map<std::string, ByteOffset> unordered_;
  std::vector<Opened> opened_;
  size_t joinable_item_ = 0;
  std::string joinable_text_;
};

}  // namespace

std::optional<ByteOffset> FirstDifference(const Tree& tree, const Tree& reference,
                                          const Rewrites& rewrites) {
  const NormalForm ours(tree, rewrites);
  const NormalForm theirs(reference, rewrites);
  const auto item =
      std::ranges::mismatch(ours.items(), theirs.items(), {}, &Item::hash, &Item::hash).in1;
  if (item != ours.items().end()) return item->offset;
  for (const auto& [word, offset] : ours.unordered()) {
    if (!theirs.unordered().contains(word)) return offset;
  }
  if (ours.unordered().size() == theirs.unordered().size()) return std::nullopt;
  return ours.unordered().empty() ? 0 : ours.unordered().begin()->second;
}

}  // namespace fuzzd
