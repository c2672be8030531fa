#include "service/shrink/specimen.h"

#include <algorithm>

namespace fuzzd {

Specimen Specimen::Of(const Language& language, std::string_view seed, const Edits& edits,
                      Relation relation) {
  Specimen specimen{Splice(seed, edits), {}, relation, HasTwin(relation)};
  if (relation > Relation::kWhitespace) {
    if (specimen.uses_twin) specimen.to_twin = Invert(seed, edits);
    return specimen;
  }
  const Tree tree = language.Parse(specimen.input);
  for (const Edit& edit : Invert(seed, edits)) {
    const Span gap = tree.GapSpan(tree.TokensBefore(edit.span.begin));
    const std::string_view text = tree.text();
    const bool shares_gap =
        !specimen.to_twin.empty() && specimen.to_twin.back().span.end > gap.begin;
    if (!gap.Covers(edit.span) || edit.span.In(text) == "\r" || shares_gap) {
      if (!shares_gap || specimen.to_twin.back().span.end <= edit.span.begin) {
        specimen.to_twin.push_back(edit);
      }
      continue;
    }
    const Span within{edit.span.begin - gap.begin, edit.span.end - gap.begin};
    specimen.to_twin.push_back({gap, Splice(gap.In(text), {{within, edit.text}})});
  }
  return specimen;
}

Case Specimen::ToCase() const {
  if (!uses_twin) return {input, "", HasTwin(relation) ? Relation::kNone : relation};
  return {input, Splice(input, to_twin), relation};
}

Specimen Specimen::Changed(const Edits& change) const {
  return {Splice(input, change), Rebase(to_twin, change), relation, uses_twin};
}

std::span<const Span> CommentsIn(const Tree& tree, Span gap) {
  const std::vector<Span>& all = tree.comments();
  return {std::ranges::lower_bound(all, gap.begin, {}, &Span::begin),
          std::ranges::lower_bound(all, gap.end, {}, &Span::begin)};
}

}  // namespace fuzzd
