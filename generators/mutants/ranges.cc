#include <algorithm>

#include "generators/mutants/mutators.h"

namespace fuzzd {

void ListRanges(const MutantInput& input, const Excerpt& excerpt, Mutations& out) {
  const Tree& tree = excerpt.tree;
  const std::string_view text = tree.text();
  // Targets count bytes, characters or halves of them.
  const bool is_ascii = std::ranges::all_of(text, [](char c) { return c > 0; });
  if (!is_ascii || !out.Wants("statement", excerpt.statement)) return;

  const Span span = tree[excerpt.statement].span;
  const auto token = [&](size_t index) {
    return tree[tree.tokens()[std::min(index, tree.tokens().size() - 1)]].span;
  };
  const size_t first = tree.TokensBefore(span.begin);
  const size_t last = tree.TokensBefore(span.end) - 1;
  const Span middle = token((first + last) / 2);
  std::vector<Span> ranges = {span,
                              token(first),
                              middle,
                              {middle.begin, token(last + 1).end},
                              {token(first > 0 ? first - 1 : 0).begin, middle.end},
                              SpanOf(LineStart(text, span.begin), LineEnd(text, span.end) + 1)};
  if (last > first + 1) ranges.push_back({token(first + 1).begin, token(last - 1).end});

  const Edits loose = Loosen(input.language(), tree, SpanOf(0, text.size()));
  std::vector<Edits> all;
  for (const Span range : ranges) {
    Edits& edits = all.emplace_back(Edits{{{range.end, range.end}, std::string(kRangeEnd)}});
    edits.insert(edits.end(), loose.begin(), loose.end());
    edits.push_back({{range.begin, range.begin}, std::string(kRangeStart)});
  }
  out.Add(Mutation::Of("statement", excerpt.statement, std::move(all)));
}

}  // namespace fuzzd
