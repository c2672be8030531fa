#include "service/oracle/layout.h"

#include <algorithm>

#include "generators/probe/render.h"
#include "service/system/git.h"

namespace fuzzd {
namespace {

std::string_view BlankAt(std::string_view text, size_t begin) {
  size_t end = begin;
  while (end < text.size() && IsSpace(text[end])) ++end;
  return text.substr(begin, end - begin);
}

LayoutSymptom::Blank ClassOf(std::string_view blank) {
  using Blank = LayoutSymptom::Blank;
  if (blank.empty()) return Blank::kNothing;
  const auto breaks = std::ranges::count(blank, '\n');
  if (breaks == 0) return Blank::kSpace;
  return breaks == 1 ? Blank::kLineBreak : Blank::kBlankLine;
}

LayoutSymptom::Kind BlankChange(std::string_view before, std::string_view after) {
  using Kind = LayoutSymptom::Kind;
  if (ClassOf(before) != ClassOf(after)) return Kind::kOtherBlank;
  if (!HasNewline(before)) return Kind::kSpacing;
  const auto breaks = [](std::string_view blank) { return blank.substr(0, blank.rfind('\n')); };
  return breaks(before) == breaks(after) ? Kind::kIndentation : Kind::kLineEnds;
}

const Span* CommentAt(const Tree& tree, size_t offset) {
  const auto next = std::ranges::upper_bound(tree.comments(), offset, {}, &Span::end);
  return next != tree.comments().end() && next->begin <= offset ? &*next : nullptr;
}

// Of the first difference in a hunk.
LayoutSymptom SymptomOf(const Tree& tree, std::string_view after, const Hunk& hunk) {
  using Kind = LayoutSymptom::Kind;
  const std::string_view before = tree.text();
  size_t at = hunk.before.begin;
  size_t other = hunk.after.begin;
  for (; at < before.size() && other < after.size() && before[at] == after[other]; ++at) ++other;
  for (; at > 0 && other > 0 && IsSpace(before[at - 1]) && IsSpace(after[other - 1]); --at) --other;
  const Span* left = at == 0 ? nullptr : CommentAt(tree, at - 1);
  if (left != nullptr && left->end > at) return {Kind::kCommentText};

  const std::string_view old_blank = BlankAt(before, at);
  const std::string_view new_blank = BlankAt(after, other);
  const std::string_view old_next = before.substr(at + old_blank.size(), 1);
  const std::string_view new_next = after.substr(other + new_blank.size(), 1);
  const bool right = CommentAt(tree, at + old_blank.size()) != nullptr;
  if (old_next != new_next) {
    const bool comes = std::ranges::any_of(
        tree.comments(), [&](Span comment) { return comment.In(before).substr(0, 1) == new_next; });
    if (right == comes) return {Kind::kTokens};
    return {right ? Kind::kCommentForward : Kind::kCommentBack};
  }
  return {BlankChange(old_blank, new_blank), ClassOf(old_blank), ClassOf(new_blank),
          left != nullptr, right};
}

}  // namespace

CodeRuler::CodeRuler(const Tree& tree) : letters_{0} {
  for (const NodeId token : tree.tokens()) {
    token_ends_.push_back(tree[token].span.end);
    letters_.push_back(letters_.back() + std::ranges::count_if(tree.Text(token), IsLetter));
  }
}

ByteOffset CodeRuler::At(ByteOffset offset) const {
  return letters_[std::ranges::upper_bound(token_ends_, offset) - token_ends_.begin()];
}

std::vector<LayoutChange> CompareLayouts(const Tree& before, std::string_view after,
                                         const std::vector<Spot>& excused) {
  std::vector<LayoutChange> changes;
  if (before.text() == after) return changes;
  const CodeRuler ruler(before);
  for (const Hunk& hunk : DiffLines(before.text(), after)) {
    const Span code{ruler.At(hunk.before.begin), ruler.At(hunk.before.end)};
    const auto touches = [&](const Spot& spot) {
      return spot.code.begin <= code.end && code.begin <= spot.code.end;
    };
    if (std::ranges::any_of(excused, touches)) continue;
    const std::string new_lines(hunk.after.In(after));
    changes.push_back({{code, FindMarkers(std::string(hunk.before.In(before.text())) + new_lines)},
                       SymptomOf(before, after, hunk),
                       new_lines});
  }
  return changes;
}

std::vector<Spot> SpotsOf(const std::vector<LayoutChange>& changes) {
  std::vector<Spot> spots;
  spots.reserve(changes.size());
  for (const LayoutChange& change : changes) spots.push_back(change.spot);
  return spots;
}

Spot SpotAt(const Tree& tree, ByteOffset offset) {
  const std::string_view text = tree.text();
  // A comment that swallowed code lies in the gap before the difference.
  const size_t gap = tree.GapSpan(tree.TokensBefore(offset)).begin;
  const Span lines = SpanOf(LineStart(text, std::min<size_t>(gap, offset)), LineEnd(text, offset));
  const CodeRuler ruler(tree);
  return {{ruler.At(lines.begin), ruler.At(lines.end)}, FindMarkers(lines.In(text))};
}

}  // namespace fuzzd
