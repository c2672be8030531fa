#include "service/reduce/failing_case.h"

#include <algorithm>

namespace fuzzd {

FailingCase FailingCase::Of(const Language& language, std::string_view seed, const Edits& edits,
                            const Relation* relation) {
  FailingCase failing{Splice(seed, edits), {}, relation, relation->has_twin};
  if (!relation->is_ordinary()) {
    if (failing.uses_twin) failing.to_twin = Invert(seed, edits);
    return failing;
  }
  const Tree tree = language.Parse(failing.input);
  for (const Edit& edit : Invert(seed, edits)) {
    const Span gap = tree.GapSpan(tree.TokensBefore(edit.span.begin));
    const std::string_view text = tree.text();
    const bool shares_gap = !failing.to_twin.empty() && failing.to_twin.back().span.end > gap.begin;
    if (!gap.Covers(edit.span) || edit.span.In(text) == "\r" || shares_gap) {
      if (!shares_gap || failing.to_twin.back().span.end <= edit.span.begin) {
        failing.to_twin.push_back(edit);
      }
      continue;
    }
    const Span within{edit.span.begin - gap.begin, edit.span.end - gap.begin};
    failing.to_twin.push_back({gap, Splice(gap.In(text), {{within, edit.text}})});
  }
  return failing;
}

FailingCase FailingCase::Of(const Language& language, const Case& one) {
  if (!one.has_twin()) return {one.input, {}, one.relation};
  const Tree input = language.Parse(one.input);
  const Tree twin = language.Parse(one.twin);
  Edits edits;
  for (size_t index = 0;
       index <= twin.tokens().size() && twin.tokens().size() == input.tokens().size(); ++index) {
    const std::string_view filling = input.GapSpan(index).In(one.input);
    if (filling != twin.GapSpan(index).In(one.twin))
      edits.push_back({twin.GapSpan(index), std::string(filling)});
  }
  if (Splice(one.twin, edits) != one.input) edits = {{SpanOf(0, one.twin.size()), one.input}};
  return Of(language, one.twin, edits, one.relation);
}

Case FailingCase::ToCase() const {
  if (!uses_twin) return {input, "", relation->has_twin ? &Relation::kNone : relation};
  return {input, Splice(input, to_twin), relation};
}

FailingCase FailingCase::Changed(const Edits& change) const {
  return {Splice(input, change), Rebase(to_twin, change), relation, uses_twin};
}

std::span<const Span> CommentsIn(const Tree& tree, Span gap) {
  const std::vector<Span>& all = tree.comments();
  return {std::ranges::lower_bound(all, gap.begin, {}, &Span::begin),
          std::ranges::lower_bound(all, gap.end, {}, &Span::begin)};
}

void AdoptComments(const Language& language, FailingCase& failing) {
  if (!failing.to_twin.empty() || !failing.relation->is_ordinary()) return;
  const Tree tree = language.Parse(failing.input);
  if (tree.comments().empty()) return;
  const Span gap = tree.GapSpan(tree.TokensBefore(tree.comments().front().begin));
  if (!gap.Covers(tree.comments().back())) return;
  failing.to_twin = {{gap, " "}};
  failing.relation = &Relation::kComments;
}

}  // namespace fuzzd
