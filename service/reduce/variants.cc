#include "service/reduce/variants.h"

#include <algorithm>
#include <set>

#include "service/reduce/matcher.h"
#include "service/reduce/samples.h"

namespace fuzzd {
namespace {

constexpr size_t kMaxWitnesses = 10;

// First one gap for each parent, then any with a new neighbour.
std::vector<const SampleGap*> GapsLike(const Language& language, const GapPlace& place,
                                       bool breaks_line) {
  std::vector<const SampleGap*> chosen;
  std::set<std::string> parents;
  std::set<std::pair<std::string, std::string>> neighbours;
  for (const bool by_parent : {true, false}) {
    for (const SampleGap& gap : Samples::Of(language).gaps()) {
      const Tree& tree = gap.sample->tree();
      const Surroundings& around = gap.gap->around;
      const GapPlace own = PlaceAt(tree, tree.TokensBefore(gap.gap->span.begin));
      const bool inner = around.left != kNoNode && around.right != kNoNode;
      const bool fits = gap.gap->has_newline ? breaks_line : !breaks_line || gap.gap->may_break;
      if (!place.Covers(own) || !fits || (!inner && place == GapPlace()) ||
          language.profile().preamble.Encloses(tree, around.left)) {
        continue;
      }
      const bool is_new = by_parent ? parents.insert(gap.slot.parent).second
                                    : !neighbours.contains({own.left, own.right});
      if (!is_new || chosen.size() == kMaxWitnesses - (by_parent ? 3 : 0)) continue;
      neighbours.emplace(own.left, own.right);
      chosen.push_back(&gap);
    }
  }
  return chosen;
}

// Whether a node of that kind has that span, under one of the returned kind. Else empty.
std::string_view ParentOf(const Tree& tree, Span span, std::string_view kind) {
  const NodeId outermost = NodeAt(tree, span);
  for (NodeId id = outermost; id != kNoNode && id < tree.size() && tree[id].span == span; ++id) {
    if (tree[id].kind == kind) return tree[tree[id].parent].kind;
  }
  return {};
}

Variants WithTokensLike(const Subject& subject, NodeId token, size_t most) {
  Variants variants;
  const Profile& profile = subject.language.profile();
  const std::string_view own = subject.tree.Text(token);
  const auto alike = std::ranges::find_if(profile.shrink.alike,
                                          [&](const Strings& list) { return Contains(list, own); });
  if (alike == profile.shrink.alike.end()) return variants;
  // Such lists go from one sort of operator to the next.
  const size_t stride = std::max<size_t>(1, alike->size() / most);
  for (size_t i = stride - 1; i < alike->size() && variants.size() < most; i += stride) {
    FailingCase variant =
        subject.failing.Changed({Replace(subject, subject.tree[token].span, (*alike)[i])});
    if ((*alike)[i] != own && subject.language.TryParse(variant.input))
      variants.push_back(std::move(variant));
  }
  return variants;
}

}  // namespace

Variants InPlacesLike(const Subject& subject, const GapPlace& place) {
  const FailingCase& failing = subject.failing;
  const Edit& probe = failing.to_twin.at(0);
  const bool breaks_line =
      HasNewline(probe.span.In(failing.input)) || (failing.uses_twin && HasNewline(probe.text));
  std::vector<const SampleGap*> gaps = GapsLike(subject.language, place, breaks_line);
  // A plain name on the other side is the least likely to set off a second bug.
  std::ranges::stable_sort(gaps, {}, [](const SampleGap* gap) {
    const Tree& tree = gap->sample->tree();
    const auto odd = [&](NodeId id) { return static_cast<int>(id == kNoNode || !tree[id].named); };
    return odd(gap->gap->around.left) + odd(gap->gap->around.right);
  });
  Variants variants;
  for (const SampleGap* gap : gaps) variants.push_back(failing.Changed(Transplant(failing, *gap)));
  return variants;
}

Variants InOtherSurroundings(const Subject& subject, NodeId id, size_t most) {
  const Tree& tree = subject.tree;
  Variants variants;
  if (tree.tokens().empty()) return variants;
  const NodeId first = std::max(id, kRoot + 1);
  const Span moved = id == kRoot ? SpanOf(0, tree.text().size()) : tree[id].span;
  std::set<std::pair<std::string_view, std::string_view>> seen;
  for (const SampleNode& hole : Samples::Of(subject.language).holes()) {
    const Tree& sample = *hole.tree;
    const Span span = sample[hole.id].span;
    if (id == kRoot && (sample[hole.id].parent == kRoot ||
                        !subject.language.profile().statements.Matches(sample, hole.id)))
      continue;
    std::string before(sample.text().substr(0, span.begin));
    std::string after(sample.text().substr(span.end));
    if (!before.empty() && IsWordByte(before.back())) before += ' ';
    if (!after.empty() && IsWordByte(after.front())) after.insert(0, " ");
    if (id == kRoot && !tree.comments().empty() && tree.comments().back().end == moved.end)
      after.insert(0, "\n");
    const size_t begin = before.size() + tree[first].span.begin - moved.begin;
    FailingCase variant =
        subject.failing.Changed({{{0, moved.begin}, std::move(before)},
                                 {SpanOf(moved.end, tree.text().size()), std::move(after)}});
    const std::optional<Tree> parsed = subject.language.TryParse(variant.input);
    if (!parsed || parsed->comments().size() != tree.comments().size()) continue;
    const std::string_view parent =
        ParentOf(*parsed, SpanOf(begin, begin + tree[first].span.size()), tree[first].kind);
    if (parent.empty() || parent == tree[tree[first].parent].kind) continue;
    // Whether it stands first often decides whether it needs parentheses.
    const bool leads = sample[sample[hole.id].parent].span.begin == span.begin;
    if (!seen.emplace(sample[sample[hole.id].parent].kind, leads ? "first" : "later").second)
      continue;
    variants.push_back(std::move(variant));
    if (variants.size() == most) break;
  }
  return variants;
}

Variants WithOthersFor(const Subject& subject, NodeId id, size_t most) {
  const Tree& tree = subject.tree;
  if (!tree[id].named) return WithTokensLike(subject, id, most);
  Variants variants;
  for (const SampleNode& other : Samples::Of(subject.language).smallest()) {
    const std::string_view kind = (*other.tree)[other.id].kind;
    const std::string_view text = other.tree->Text(other.id);
    if (kind == tree[id].kind || text == tree.Text(id)) continue;
    const Edit edit = Replace(subject, tree[id].span, std::string(text));
    FailingCase variant = subject.failing.Changed({edit});
    const std::optional<Tree> parsed = subject.language.TryParse(variant.input);
    if (!parsed || variant.to_twin.size() != subject.failing.to_twin.size()) continue;
    const size_t begin = edit.span.begin + edit.text.find(text);
    const Span span = SpanOf(begin, begin + text.size());
    const NodeId put = NodeAt(*parsed, span);
    if (put == kNoNode || ParentOf(*parsed, span, kind).empty() ||
        (*parsed)[(*parsed)[put].parent].kind != tree[tree[id].parent].kind) {
      continue;
    }
    variants.push_back(std::move(variant));
    if (variants.size() == most) break;
  }
  return variants;
}

}  // namespace fuzzd
