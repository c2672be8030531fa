#include "generators/syntax/declaration_runs.h"

#include <algorithm>

namespace fuzzd {

DeclarationRuns::DeclarationRuns(const Seed& seed) : text_(seed.text()) {
  constexpr size_t kMostRuns = 64;
  const Tree& tree = seed.tree();
  const auto line_break_in_gap_at = [&](ByteOffset offset) {
    const Span gap = tree.GapSpan(tree.TokensBefore(offset));
    const size_t end = LineEnd(tree.text(), gap.begin);
    const auto holds_end = [&](Span comment) { return comment.begin < end && end < comment.end; };
    const bool clean = end < gap.end && std::ranges::none_of(tree.comments(), holds_end);
    return clean && gap.begin > 0 ? end : gap.begin;
  };
  std::vector<NodeId> declarations = seed.Declarations();
  std::erase_if(declarations,
                [&](NodeId id) { return seed.language().profile().preamble.Matches(tree, id); });
  deletions_.resize(std::min(declarations.size(), kMostRuns));
  for (size_t i = 0; i < declarations.size(); ++i) {
    const Span span = tree[declarations[i]].span;
    deletions_[i * deletions_.size() / declarations.size()].push_back(
        {SpanOf(line_break_in_gap_at(span.begin), line_break_in_gap_at(span.end)), ""});
  }
}

std::string DeclarationRuns::Keeping(const std::function<bool(size_t)>& is_kept) const {
  Edits edits;
  for (size_t run = 0; run < size(); ++run) {
    if (!is_kept(run)) edits.insert(edits.end(), deletions_[run].begin(), deletions_[run].end());
  }
  return Splice(text_, edits);
}

Strings DeclarationRuns::EachAlone() const {
  Strings texts;
  for (size_t run = 0; run < size(); ++run)
    texts.push_back(Keeping([run](size_t other) { return other == run; }));
  return texts;
}

}  // namespace fuzzd
