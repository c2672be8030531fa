#include <algorithm>

#include "generators/mutants/mutators.h"
#include "generators/syntax/seed.h"

namespace fuzzd {
namespace {

// The gaps between the node's tokens, each by the token after it.
Span GapsWithin(const Tree& tree, Span span) {
  return SpanOf(tree.TokensBefore(span.begin) + 1, tree.TokensBefore(span.end));
}

std::vector<Edits> OtherLists(const Tree& tree, NodeId list) {
  const std::vector<NodeId> items = NamedChildren(tree, list);
  const Span inner{tree[list + 1].span.end, tree[tree[list].after - 1].span.begin};
  const std::string indent(Indentation(tree.text(), tree[list].span.begin));
  std::vector<Edits> all = {{{inner, ""}}, {{inner, "\n" + indent}}, {{inner, "\n\n" + indent}}};
  if (items.empty()) return all;
  for (const NodeId only : {items.front(), items.back()}) {
    all.push_back({{inner, std::string(tree.Text(only))}});
    all.push_back({{inner, std::string(tree.Text(only)) + ","}});
  }
  if (items.size() > 1) {
    const Span first = tree[items.front()].span;
    const Span last = tree[items.back()].span;
    all.push_back(
        {{first, std::string(last.In(tree.text()))}, {last, std::string(first.In(tree.text()))}});
  }
  // An item to a line; then with blanks at the ends of the lines, or blank lines between.
  for (const char* line_end : {"\n", "  \n", "\n\n"}) {
    Edits& edits = all.emplace_back();
    for (const NodeId id : items)
      edits.push_back(
          {tree.GapSpan(tree.TokensBefore(tree[id].span.begin)), line_end + indent + "    "});
    edits.push_back({tree.GapSpan(tree.TokensBefore(inner.end)), line_end + indent});
  }
  return all;
}

}  // namespace

Edits Loosen(const Language& language, const Tree& tree, Span span) {
  const Span gaps = GapsWithin(tree, span);
  Edits stretched;
  Edits parted;
  for (size_t index = gaps.begin; index < gaps.end; ++index) {
    const Span gap = tree.GapSpan(index);
    const Surroundings around = Surroundings::Of(tree, index);
    if (HasNewline(gap.In(tree.text())) || language.profile().no_gaps.Matches(tree, around.parent))
      continue;
    if (gap.size() > 0) stretched.push_back({{gap.end, gap.end}, " "});
    if (gap.size() > 0 || Contains(std::array{",", ";", ")"}, RightKind(tree, around)))
      parted.push_back({{gap.end, gap.end}, " "});
  }
  for (const Edits& edits : {parted, stretched}) {
    const std::optional<Tree> loose = language.TryParse(Splice(tree.text(), edits), &tree);
    if (loose && loose->digest() == tree.digest()) return edits;
  }
  return {};
}

std::vector<Edits> OnOneLine(const Language& language, const Tree& tree, NodeId id) {
  const Span gaps = GapsWithin(tree, tree[id].span);
  Edits spaces;
  Edits separators;
  for (size_t index = gaps.begin; index < gaps.end; ++index) {
    const Span gap = tree.GapSpan(index);
    if (!HasNewline(gap.In(tree.text()))) continue;
    const Surroundings around = Surroundings::Of(tree, index);
    const bool ends_statement =
        IsStatement(language.profile(), tree, tree.ChildToward(around.parent, around.left));
    spaces.push_back({gap, " "});
    separators.push_back(
        {gap, ends_statement && !HasText(";}", LeftKind(tree, around)) ? "; " : " "});
  }
  if (spaces.empty()) return {};
  std::vector<Edits> ways = {spaces, separators};
  if (spaces == separators) ways.pop_back();
  return ways;
}

void ListReshapings(const MutantInput& input, const Excerpt& excerpt, Mutations& out) {
  const Tree& tree = excerpt.tree;
  if (out.Wants("layout", excerpt.statement)) {
    std::vector<Edits> all = OnOneLine(input.language(), tree, excerpt.statement);
    all.push_back(Loosen(input.language(), tree, tree[excerpt.statement].span));
    out.Add(Mutation::Of("layout", excerpt.statement, std::move(all)));
  }
  for (const NodeId id : excerpt.nodes) {
    if (IsBracketed(tree, id) && out.Wants("list", id))
      out.Add(Mutation::Of("list", id, OtherLists(tree, id)));
    if (tree[id].token || !out.Wants("part", id)) continue;
    // Whatever may be left out: a modifier, a clause, or a sign with what follows it.
    const std::vector<NodeId> children = tree.Children(id);
    std::vector<Edits> all;
    for (size_t i = 0; i < children.size() && children.size() > 1; ++i) {
      all.push_back({{tree[children[i]].span, ""}});
      if (i > 0 && !tree[children[i - 1]].named)
        all.push_back({{{tree[children[i - 1]].span.begin, tree[children[i]].span.end}, ""}});
    }
    Mutation parts = Mutation::Of("part", id, std::move(all));
    parts.may_baffle_grammar = false;
    out.Add(std::move(parts));
  }
}

}  // namespace fuzzd
