#include "generators/syntax/seed.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/core.h>

#include <algorithm>

#include "generators/base/long_work.h"

namespace fuzzd {
namespace {

// A statement with more gaps than this is split into several units, at the start of a line.
constexpr uint32_t kGapsPerUnit = 16;

int BracketStep(const Node& token) {
  if (token.named || token.kind.size() != 1) return 0;
  return static_cast<int>(HasText("([{", token.kind)) -
         static_cast<int>(HasText(")]}", token.kind));
}

}  // namespace

Surroundings Surroundings::Of(const Tree& tree, size_t index) {
  const NodeId left = index > 0 ? tree.tokens()[index - 1] : kNoNode;
  const NodeId right = index < tree.tokens().size() ? tree.tokens()[index] : kNoNode;
  return {left, right, tree.CommonAncestor(left, right)};
}

std::string_view LeftKind(const Tree& tree, const Surroundings& around) {
  return around.left == kNoNode ? "^" : tree[around.left].kind;
}

std::string_view RightKind(const Tree& tree, const Surroundings& around) {
  return around.right == kNoNode ? "$" : tree[around.right].kind;
}

std::string ContextOf(const Tree& tree, const Surroundings& around) {
  const Node& parent = tree[around.parent];
  // What a bracketed list means depends on its owner.
  const bool list = around.parent != kRoot && BracketStep(tree[around.parent + 1]) > 0;
  return fmt::format("{}{}{}: {} _ {}", list ? tree[parent.parent].kind : "", list ? "/" : "",
                     parent.kind, LeftKind(tree, around), RightKind(tree, around));
}

// Walks the gaps of a seed from left to right.
class Seed::Survey {
 public:
  explicit Survey(Seed& seed)
      : seed_(seed),
        tree_(seed.tree_),
        profile_(seed.language_->profile()),
        statement_(tree_.size(), kRoot),
        laid_out_with_(tree_.size(), kRoot),
        declaration_(tree_.size(), kNoNode),
        broken_(tree_.size()) {
    const Selector sorted = profile_.Combine(std::nullopt).unordered;
    NodeId last_sorted = kNoNode;
    for (NodeId id = kRoot + 1; id < tree_.size(); ++id) {
      const Node& node = tree_[id];
      // A block's brackets are laid out with the statement that they belong to.
      const bool block =
          !node.token && tree_[id + 1].kind == "{" && statement_[node.parent] != kRoot;
      const bool statement =
          !node.token && (node.layout || (!block && profile_.statements.Matches(tree_, id)));
      statement_[id] = statement ? id : statement_[node.parent];
      laid_out_with_[id] = statement ? id : laid_out_with_[node.parent];
      // A comment can cut a sorted list in two, which changes where all its other comments go.
      if (sorted.Matches(tree_, id)) {
        if (last_sorted != kNoNode && tree_[last_sorted].after == id)
          laid_out_with_[id] = laid_out_with_[last_sorted];
        last_sorted = id;
      }
      if (node.error && statement_[id] != kRoot) broken_[statement_[id]] = true;
    }
    for (const NodeId id : seed.Declarations()) {
      std::fill(declaration_.begin() + id, declaration_.begin() + tree_[id].after, id);
    }
  }

  void Run() {
    const LongWork work;
    seed_.gaps_.reserve(tree_.tokens().size() + 1);
    for (size_t index = 0; index <= tree_.tokens().size(); ++index) {
      work.Check();
      Gap gap{.span = tree_.GapSpan(index), .around = Surroundings::Of(tree_, index)};
      const std::string_view text = gap.span.In(tree_.text());
      const std::string& continuation = profile_.lines.continuation;
      const bool continued = !continuation.empty() && Trim(text).starts_with(continuation);
      gap.has_newline = HasNewline(text);
      gap.has_comment = !continued && !Trim(text).empty();
      if (gap.around.left != kNoNode) depth_ += BracketStep(tree_[gap.around.left]);
      const bool new_line = index == 0 || (gap.has_newline && !continued);
      gap.may_break = MayBreak(gap.around);
      gap.before_directive = new_line && StartsDirective(gap.around.right);
      if (new_line) in_directive_ = gap.before_directive;
      if (continued || profile_.no_gaps.Matches(tree_, gap.around.parent)) continue;
      if (IsBroken(gap.around)) {
        ++seed_.gaps_left_out_;
      } else {
        Add(gap);
      }
    }
  }

 private:
  struct Unit {
    uint32_t id = 0;
    uint32_t gaps = 0;
  };

  bool StartsDirective(NodeId token) const {
    const std::string& directive = profile_.lines.directive;
    return token != kNoNode && !directive.empty() && tree_.Text(token).starts_with(directive);
  }

  bool MayBreak(const Surroundings& around) const {
    const LineRules& rules = profile_.lines;
    if (around.left == kNoNode || around.right == kNoNode) return true;
    return !in_directive_ && (depth_ > 0 || !rules.only_in_brackets) &&
           !rules.ForbidsBreakAfter(tree_.Text(around.left)) &&
           !Contains(rules.never_before, tree_.Text(around.right));
  }

  bool IsBroken(const Surroundings& around) const {
    const auto in_error = [this](NodeId token) {
      return token != kNoNode && (tree_[tree_[token].parent].error || broken_[statement_[token]]);
    };
    return in_error(around.left) || in_error(around.right);
  }

  uint32_t UnitOf(NodeId token, const Gap& gap) {
    const NodeId beside = tree_.ChildToward(gap.around.parent, token);
    const auto [entry, added] =
        units_.try_emplace(laid_out_with_[beside == kNoNode ? gap.around.parent : beside]);
    Unit& unit = entry->second;
    if (added || (gap.has_newline && unit.gaps > 2 * kGapsPerUnit)) unit = {seed_.units_++};
    ++unit.gaps;  // Twice per gap, once for each side.
    return unit.id;
  }

  void Add(Gap gap) {
    const auto [entry, added] =
        contexts_.try_emplace(ContextOf(tree_, gap.around), seed_.contexts_.size());
    if (added) seed_.contexts_.push_back(entry->first);
    gap.context = entry->second;
    gap.left_unit = UnitOf(gap.around.left, gap);
    gap.right_unit = UnitOf(gap.around.right, gap);
    // The gap after a declaration holds its trailing comments.
    gap.declaration = gap.around.left == kNoNode ? kNoNode : declaration_[gap.around.left];
    seed_.gaps_.push_back(gap);
  }

  Seed& seed_;
  const Tree& tree_;
  const Profile& profile_;
  std::vector<NodeId> statement_;      // Of each node, the innermost statement that holds it.
  std::vector<NodeId> laid_out_with_;  // The same, but the first of a run that may be sorted.
  std::vector<NodeId> declaration_;
  std::vector<bool> broken_;
  absl::flat_hash_map<NodeId, Unit> units_;
  absl::flat_hash_map<std::string, uint32_t> contexts_;
  int depth_ = 0;
  bool in_directive_ = false;
};

Seed::Seed(const Language& language, std::string_view text)
    : language_(&language), tree_(language.Parse(text)) {
  Survey(*this).Run();
}

std::optional<uint32_t> Seed::GapAt(ByteOffset offset) const {
  const auto gap =
      std::ranges::lower_bound(gaps_, offset, {}, [](const Gap& one) { return one.span.end; });
  if (gap == gaps_.end() || gap->span.begin > offset) return std::nullopt;
  return static_cast<uint32_t>(gap - gaps_.begin());
}

std::vector<NodeId> Seed::Declarations() const {
  std::vector<NodeId> declarations;
  for (NodeId id = kRoot + 1; id < tree_.size();) {
    const Node& node = tree_[id];
    const bool inside = node.kind == "ERROR" || language_->profile().containers.Matches(tree_, id);
    if (!inside && !node.token) declarations.push_back(id);
    id = inside ? id + 1 : node.after;
  }
  return declarations;
}

}  // namespace fuzzd
