#include "generators/syntax/normal_form.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include "generators/base/hash.h"
#include "generators/base/long_work.h"

namespace fuzzd {
namespace {

constexpr uint64_t kEndOfNode = 2;

using Item = NormalItem;

uint64_t HashOf(std::span<const Item> items) {
  return std::accumulate(items.begin(), items.end(), uint64_t{0},
                         [](uint64_t hash, const Item& item) { return Mix(hash, item.hash); });
}

class NormalForm {
 public:
  NormalForm(const Tree& tree, NodeId top, const Rewrites& rewrites)
      : tree_(tree), rewrites_(rewrites) {
    const LongWork work;
    for (NodeId id = std::max(top, kRoot + 1); id < tree[top].after;) {
      work.Check();
      CloseUpTo(id);
      id = Visit(id) ? id + 1 : tree[id].after;
    }
    CloseUpTo(tree.size());
    SortRuns(0);
    items_.push_back({0, static_cast<ByteOffset>(tree.text().size())});
  }

  const std::vector<Item>& items() const { return items_; }

 private:
  struct Opened {
    NodeId id = kNoNode;
    size_t item = 0;
    uint32_t run = 0;  // If not 0, it is an unordered item, and all that it holds becomes one.
  };

  // Returns whether the node's children are still to be visited.
  bool Visit(NodeId id) {
    const Node& node = tree_[id];
    if (rewrites_.drop.Matches(tree_, id)) {
      joinable_item_ = 0;  // Literals with a separator between them are two.
      follows_separator_ = true;
      return false;
    }
    OpenUnordered(id);
    for (const Respelling& rule : rewrites_.respell) {
      if (!rule.nodes.Matches(tree_, id)) continue;
      AddRespelled(id, rule);
      return false;
    }
    if (node.token) {
      if (!IsBracket(node) || !rewrites_.unwrap.Matches(tree_, node.parent)) {
        Add(tree_.Text(id), id);
      }
    } else if (!node.layout && !rewrites_.unwrap.Matches(tree_, id) && !ContinuesChain(id)) {
      opened_.push_back({id, items_.size()});
      items_.push_back({Hash64(KindOf(node), 1), node.span.begin, id, Item::Role::kOpen});
    }
    return !node.token;
  }

  static bool IsBracket(const Node& node) {
    return !node.named && node.kind.size() == 1 && HasText("(){}", node.kind);
  }

  std::string_view KindOf(const Node& node) const {
    for (const Strings& kinds : rewrites_.same) {
      if (Contains(kinds, node.kind)) return kinds[0];
    }
    return node.kind;
  }

  // `a && (b && c)` is one chain.
  bool ContinuesChain(NodeId id) const {
    if (opened_.empty() || opened_.back().run != 0 ||
        tree_[opened_.back().id].kind != tree_[id].kind)
      return false;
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

  // An item starts at the first node that is attached to it. Items of different kinds are one run
  // only in a list with separators, so an include never changes places with a declaration.
  void OpenUnordered(NodeId id) {
    if (rewrites_.unordered.empty()) return;
    const bool is_open = !opened_.empty() && opened_.back().run != 0 &&
                         tree_[opened_.back().id].parent == tree_[id].parent;
    if (is_open) return;
    const NodeId end = tree_[tree_[id].parent].after;
    NodeId item = id;
    while (tree_[item].after < end && rewrites_.attached.Matches(tree_, item))
      item = tree_[item].after;
    if (!rewrites_.unordered.Matches(tree_, item)) return;
    const bool continues = !items_.empty() && items_.back().run != 0 &&
                           (opened_.empty() || opened_.back().item < items_.size()) &&
                           (follows_separator_ || last_item_kind_ == tree_[item].kind);
    opened_.push_back({item, items_.size(), continues ? items_.back().run : ++runs_});
    joinable_item_ = 0;
  }

  void CloseUpTo(NodeId id) {
    for (; !opened_.empty() && tree_[opened_.back().id].after <= id; opened_.pop_back()) {
      const auto& [node, first, run] = opened_.back();
      if (run == 0 && items_.size() == first + 1) {
        items_.pop_back();  // All that it held was dropped.
      } else if (run == 0) {
        items_.push_back({kEndOfNode, tree_[node].span.end, node, Item::Role::kClose});
      } else if (items_.size() > first) {
        SortRuns(first);
        const Item whole{HashOf(std::span(items_).subspan(first)), items_[first].offset, node,
                         Item::Role::kLeaf, run};
        items_.resize(first);
        items_.push_back(whole);
        last_item_kind_ = tree_[node].kind;
        follows_separator_ = false;
        joinable_item_ = 0;
      }
    }
  }

  // Sorted lists are also de-duplicated.
  void SortRuns(size_t from) {
    const auto first = items_.begin() + static_cast<ptrdiff_t>(from);
    for (auto begin = first, end = first; begin != items_.end(); begin = end) {
      const uint32_t run = begin->run;
      end = std::find_if(begin, items_.end(), [run](const Item& item) { return item.run != run; });
      if (run != 0) std::ranges::sort(begin, end, {}, &Item::hash);
    }
    const auto repeats = [](const Item& a, const Item& b) {
      return a.run != 0 && a.run == b.run && a.hash == b.hash;
    };
    items_.erase(std::unique(first, items_.end(), repeats), items_.end());
  }

  // The line ends of a file do not count, even within a token.
  void Add(std::string_view text, NodeId id) {
    const bool has_cr = HasText(text, "\r");
    items_.push_back(
        {has_cr ? Hash64(ReplaceAll(text, "\r\n", "\n")) : Hash64(text), tree_[id].span.begin, id});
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

  // The letters before a literal's first quote, with that quote. Empty if it has lost its quotes.
  static std::string_view OpenerOf(std::string_view literal) {
    const size_t quote = std::ranges::find_if_not(literal, IsWordByte) - literal.begin();
    const bool is_quoted = quote < literal.size() && HasText("\"'", literal.substr(quote, 1));
    return literal.substr(0, is_quoted ? quote + 1 : 0);
  }

  void AddRespelled(NodeId id, const Respelling& rule) {
    std::string text = Respelled(id, rule);
    if (rule.join && !items_.empty() && joinable_item_ == items_.size() &&
        OpenerOf(text) == OpenerOf(joinable_text_)) {
      items_.pop_back();
      text.replace(0, OpenerOf(text).size(), joinable_text_);
    }
    if (text.empty() && !rule.join) return;
    // Joined literals may have lost their quotes, and must not pass for names.
    Add(rule.join ? '"' + text : text, id);
    joinable_item_ = rule.join ? items_.size() : 0;
    joinable_text_ = std::move(text);
  }

  const Tree& tree_;
  const Rewrites& rewrites_;
  std::vector<Item> items_;
  std::vector<Opened> opened_;
  size_t joinable_item_ = 0;
  std::string joinable_text_;
  std::string_view last_item_kind_;
  bool follows_separator_ = false;
  uint32_t runs_ = 0;
};

}  // namespace

std::optional<ByteOffset> FirstDifference(const Tree& tree, const Tree& reference,
                                          const Rewrites& rewrites) {
  const NormalForm ours(tree, kRoot, rewrites);
  const NormalForm theirs(reference, kRoot, rewrites);
  const auto item =
      std::ranges::mismatch(ours.items(), theirs.items(), {}, &Item::hash, &Item::hash).in1;
  return item == ours.items().end() ? std::nullopt : std::optional(item->offset);
}

std::vector<NormalItem> NormalItems(const Tree& tree, const Rewrites& rewrites) {
  std::vector<NormalItem> items = NormalForm(tree, kRoot, rewrites).items();
  items.pop_back();  // The end of the file.
  return items;
}

uint64_t NormalHash(const Tree& tree, NodeId id, const Rewrites& rewrites) {
  return HashOf(NormalForm(tree, id, rewrites).items());
}

}  // namespace fuzzd
