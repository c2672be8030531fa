#include <algorithm>
#include <cstdint>
#include <functional>

#include "service/reduce/passes.h"
#include "service/reduce/samples.h"

namespace fuzzd {
namespace {

// With more probed gaps than this, as in a file turned to CRLF, none is special.
constexpr size_t kMaxFocusGaps = 8;
// Passes that try every position wait until the input is about this small.
constexpr size_t kFewTokens = 60;
constexpr int kHoistDepth = 3;
// No formatter tells a wider line from one of this width.
constexpr size_t kWidestName = 1024;

// Keeps those that save the most bytes, in that order.
Changes LargestFirst(Changes changes) {
  std::ranges::stable_sort(changes, std::greater(), [](const Edits& edits) {
    int64_t saved = 0;
    for (const Edit& edit : edits) saved += edit.span.size() - std::ssize(edit.text);
    return saved;
  });
  changes.resize(std::min(changes.size(), kMostChanges));
  return changes;
}

// To call while listing, as a large input has millions. It drops only what LargestFirst would.
void Prune(Changes& changes) {
  if (changes.size() > 4 * kMostChanges) changes = LargestFirst(std::move(changes));
}

bool HasFocus(const Subject& subject) {
  const Edits& probes = subject.failing.to_twin;
  return !probes.empty() && probes.size() <= kMaxFocusGaps &&
         probes[0].span.In(subject.tree.text()) != "\r";
}

bool DeletesFocus(const Subject& subject, Span span) {
  return HasFocus(subject) && std::ranges::any_of(subject.failing.to_twin, [&](const Edit& probe) {
           return span.begin < probe.span.end && probe.span.begin < span.end;
         });
}

std::vector<bool> InPreamble(const Subject& subject) {
  return Enclosed(subject.language.profile().preamble, subject.tree);
}

void AddWrapped(const Subject& subject, Span kept, Changes& changes) {
  for (const std::string& wrapper : subject.language.profile().shrink.wrappers) {
    const size_t hole = wrapper.find('@');
    changes.push_back({{{0, kept.begin}, wrapper.substr(0, hole)},
                       {SpanOf(kept.end, subject.tree.text().size()), wrapper.substr(hole + 1)}});
  }
}

// The ways to delete siblings [first, last]: with what separates them from the next, from the
// previous, or alone. Those that would take the probe along are left out.
void AddDeletions(const Subject& subject, const std::vector<NodeId>& items, size_t first,
                  size_t last, Changes& changes) {
  const Tree& tree = subject.tree;
  const Span own{tree[items[first]].span.begin, tree[items[last]].span.end};
  std::vector<Span> spans;
  if (last + 1 < items.size()) spans.push_back({own.begin, tree[items[last + 1]].span.begin});
  if (first > 0) spans.push_back({tree[items[first - 1]].span.end, own.end});
  std::erase_if(spans, [&](Span span) { return DeletesFocus(subject, span); });
  if (first != last && spans.size() > 1) spans.pop_back();
  if (spans.empty() && !DeletesFocus(subject, own)) spans.push_back(own);
  for (const Span span : spans) changes.push_back({Replace(subject, span, "")});
}

void AddListDeletions(const Subject& subject, const std::vector<NodeId>& items, Changes& changes) {
  if (items.empty()) return;
  if (HasFocus(subject) && items.size() > 2) {
    const Edits& probes = subject.failing.to_twin;
    const auto end = [&](NodeId id) { return subject.tree[id].span.end; };
    const auto begin = [&](NodeId id) { return subject.tree[id].span.begin; };
    const size_t before =
        std::ranges::upper_bound(items, probes.front().span.begin, {}, end) - items.begin();
    const size_t after =
        std::ranges::lower_bound(items, probes.back().span.end, {}, begin) - items.begin();
    for (const size_t spare : {0, 1}) {
      if (before > 1 + spare) AddDeletions(subject, items, 0, before - 1 - spare, changes);
      if (after + spare + 1 < items.size()) {
        AddDeletions(subject, items, after + spare, items.size() - 1, changes);
      }
    }
  }
  for (size_t length = items.size();; length = (length + 1) / 2) {
    for (size_t first = 0; first < items.size(); first += length) {
      AddDeletions(subject, items, first, std::min(first + length, items.size()) - 1, changes);
      Prune(changes);
    }
    if (length == 1) break;
  }
}

}  // namespace

Edit Replace(const Subject& subject, Span span, std::string text) {
  const std::string_view all = subject.tree.text();
  const char before = span.begin > 0 ? all[span.begin - 1] : ' ';
  const char after = span.end < all.size() ? all[span.end] : ' ';
  if (IsWordByte(before) && IsWordByte(text.empty() ? after : text.front())) text = ' ' + text;
  if (!text.empty() && IsWordByte(text.back()) && IsWordByte(after)) text += ' ';
  return {span, text};
}

Changes CutToAncestor(const Subject& subject) {
  Changes changes;
  const Tree& tree = subject.tree;
  if (!HasFocus(subject)) {
    const std::vector<bool> in_preamble = InPreamble(subject);
    for (NodeId id = kRoot + 1; id < tree.size() && tree.tokens().size() <= kFewTokens; ++id) {
      if (!tree[id].token && !in_preamble[id]) AddWrapped(subject, tree[id].span, changes);
    }
    return LargestFirst(std::move(changes));
  }
  const Span focus{subject.failing.to_twin.front().span.begin,
                   subject.failing.to_twin.back().span.end};
  const NodeId left = Surroundings::Of(tree, tree.TokensBefore(focus.begin)).left;
  const NodeId right = Surroundings::Of(tree, tree.TokensBefore(focus.end)).right;
  const NodeId parent = tree.CommonAncestor(left, right);
  // Of a list of statements, only the two beside the probe.
  const NodeId first = tree.ChildToward(parent, left);
  const NodeId last = tree.ChildToward(parent, right);
  const auto is_statement = [&](NodeId id) {
    return id == kNoNode || parent == kRoot ||
           subject.language.profile().statements.Matches(tree, id);
  };
  if (is_statement(first) && is_statement(last)) {
    AddWrapped(subject,
               {first == kNoNode ? focus.begin : tree[first].span.begin,
                last == kNoNode ? focus.end : tree[last].span.end},
               changes);
  }
  for (NodeId id = parent; id != kRoot; id = tree[id].parent) {
    AddWrapped(subject, tree[id].span, changes);
  }
  return changes;
}

Changes MoveIntoSample(const Subject& subject) {
  Changes changes;
  if (!HasFocus(subject) || subject.failing.to_twin.size() != 1) return changes;
  const Tree& tree = subject.tree;
  const Slot slot =
      Slot::Of(subject.language.profile(), tree,
               Surroundings::Of(tree, tree.TokensBefore(subject.failing.to_twin[0].span.begin)));
  for (const SampleGap& gap : Samples::Of(subject.language).gaps()) {
    if (gap.slot == slot && changes.size() < 3) changes.push_back(Transplant(subject.failing, gap));
  }
  return changes;
}

Changes DropChildren(const Subject& subject) {
  Changes changes;
  const Tree& tree = subject.tree;
  const std::vector<bool> in_preamble = InPreamble(subject);
  for (NodeId id = kRoot; id < tree.size(); ++id) {
    std::vector<NodeId> items = tree.Children(id);
    std::erase_if(items, [&](NodeId child) { return !tree[child].named || in_preamble[child]; });
    AddListDeletions(subject, items, changes);
  }
  return LargestFirst(std::move(changes));
}

Changes HoistChildren(const Subject& subject) {
  Changes changes;
  const Tree& tree = subject.tree;
  const std::vector<bool> in_preamble = InPreamble(subject);
  for (NodeId id = kRoot + 1; id < tree.size(); ++id) {
    if (!tree[id].named || in_preamble[id]) continue;
    Prune(changes);
    NodeId outer = tree[id].parent;
    for (int depth = 0; depth < kHoistDepth && outer != kRoot; outer = tree[outer].parent) {
      const Span before{tree[outer].span.begin, tree[id].span.begin};
      const Span after{tree[id].span.end, tree[outer].span.end};
      if (before.size() + after.size() == 0) continue;
      if (DeletesFocus(subject, before) || DeletesFocus(subject, after)) break;
      // A plain name is tried by ReplaceBySmallest.
      if (!tree[id].token || depth == 0) {
        changes.push_back({Replace(subject, before, ""), Replace(subject, after, "")});
      }
      ++depth;
    }
  }
  return LargestFirst(std::move(changes));
}

Changes ReplaceBySmallest(const Subject& subject) {
  Changes changes;
  const Tree& tree = subject.tree;
  const Strings& atoms = subject.language.profile().shrink.atoms;
  const std::vector<bool> in_preamble = InPreamble(subject);
  for (NodeId id = kRoot + 1; id < tree.size(); ++id) {
    const Node& node = tree[id];
    if (node.token || DeletesFocus(subject, node.span) || in_preamble[id]) continue;
    Prune(changes);
    Strings texts = atoms;
    // Any small statement, before the smallest of this kind.
    if (subject.language.profile().statements.Matches(tree, id)) texts.push_back(atoms[0] + ";");
    texts.emplace_back(Samples::Of(subject.language).Smallest(node.kind));
    // A name as wide as the node keeps the line as long as it was.
    if (node.span.size() <= kWidestName && !HasNewline(tree.Text(id)))
      texts.emplace_back(node.span.size(), atoms[0][0]);
    for (const std::string& text : texts) {
      if (!text.empty()) changes.push_back({Replace(subject, node.span, text)});
    }
  }
  return LargestFirst(std::move(changes));
}

Changes DropTokens(const Subject& subject) {
  Changes changes;
  const Tree& tree = subject.tree;
  const std::vector<NodeId>& tokens = tree.tokens();
  if (tokens.size() > kFewTokens) return changes;
  const std::vector<bool> in_preamble = InPreamble(subject);
  for (const size_t length : {3, 2, 1}) {
    for (size_t first = 0; first + length <= tokens.size(); ++first) {
      const Span span{tree[tokens[first]].span.begin, tree[tokens[first + length - 1]].span.end};
      if (DeletesFocus(subject, span) || in_preamble[tokens[first]]) continue;
      changes.push_back({Replace(subject, span, "")});
    }
  }
  return changes;
}

}  // namespace fuzzd
