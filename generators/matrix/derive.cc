#include "generators/matrix/derive.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "generators/syntax/seed.h"

namespace fuzzd {
namespace {

constexpr size_t kMostContexts = 60;
// The gaps of a construct's children count as its own, as those of a call's list of arguments.
constexpr int kLevelsToBreak = 2;

// The kind that is seen under the most parents, which is a language's names.
std::string_view CommonestKind(const SeedPieces& seeds) {
  std::map<std::string_view, int> parents;
  for (const auto& [parent, child] : seeds.pairs())
    parents[child] += static_cast<int>(seeds.PiecesOf(child) != nullptr);
  const auto most =
      std::ranges::max_element(parents, {}, [](const auto& entry) { return entry.second; });
  return most == parents.end() || most->second == 0 ? std::string_view() : most->first;
}

// In how many of the contexts the text is a node of that kind.
ptrdiff_t CountFits(const SeedPieces& seeds, const std::vector<Context>& contexts,
                    std::string_view kind, const std::string& text) {
  return std::ranges::count_if(contexts, [&](const Context& context) {
    const std::optional<Tree> tree = seeds.ParseLegal(context.program.Fill(text));
    return tree && std::ranges::any_of(tree->nodes(), [&](const Node& node) {
             return node.kind == kind && node.span.begin == context.program.before.size();
           });
  });
}

// For each parent and place, the smallest declaration in which `model` can stand where a
// node of that kind might.
std::vector<Context> ContextsFor(const SeedPieces& seeds, const std::string& model,
                                 std::string_view kind) {
  std::vector<const Tree*> trees;
  for (const Tree& tree : seeds.declarations()) trees.push_back(&tree);
  std::ranges::stable_sort(trees, {}, [](const Tree* tree) { return tree->text().size(); });
  std::vector<Context> contexts;
  std::set<std::string> tried;
  for (const Tree* tree : trees) {
    for (NodeId id = kRoot + 1; id < tree->size() && contexts.size() < kMostContexts; ++id) {
      const Node& node = (*tree)[id];
      const std::string_view parent = (*tree)[node.parent].kind;
      const std::string name =
          fmt::format("{}-{}", Lower(parent), id == node.parent + 1 ? "first" : "later");
      if (!node.named || !seeds.pairs().contains({parent, kind}) || tried.contains(name) ||
          node.span.begin < seeds.prelude().size())
        continue;
      const Template program{std::string(tree->text().substr(0, node.span.begin)),
                             std::string(tree->text().substr(node.span.end))};
      if (!seeds.ParseLegal(program.Fill(model), tree)) continue;
      tried.insert(name);
      contexts.push_back({name, program});
    }
  }
  return contexts;
}

}  // namespace

std::vector<Sort> DeriveSorts(const SeedPieces& seeds) {
  const std::string_view name = CommonestKind(seeds);
  if (name.empty()) return {};
  Sort sort{.name = "expression", .atom = seeds.PiecesOf(name)->front().text};
  std::map<std::string_view, std::string> examples;
  for (const auto& [parent, kind] : seeds.pairs()) {
    // The smallest is often an empty list.
    if (const auto* pieces = seeds.PiecesOf(kind))
      examples[kind] = (*pieces)[pieces->size() / 3].text;
  }
  // Of the places of names, those are kept that take the construct which fits into the most.
  const std::vector<Context> places = ContextsFor(seeds, sort.atom, name);
  std::pair<ptrdiff_t, std::string> best;
  for (const auto& [kind, text] : examples) {
    if (seeds.PiecesOf(kind)->front().tokens > 1)
      best = std::max(best, {CountFits(seeds, places, kind, text), text});
  }
  sort.contexts = best.first > 0 ? ContextsFor(seeds, best.second, name) : places;
  for (const auto& [kind, text] : examples) {
    if (2 * CountFits(seeds, sort.contexts, kind, text) > std::ssize(sort.contexts))
      sort.constructs.push_back({Lower(kind), text});
  }
  return {sort};
}

std::string BreakLines(const Language& language, const Template& program, const std::string& flat) {
  if (HasNewline(flat)) return flat;
  const Seed seed(language, program.Fill(flat));
  const Tree& tree = seed.tree();
  const auto begin = static_cast<ByteOffset>(program.before.size());
  const Span whole = SpanOf(begin, begin + flat.size());
  Edits edits;
  for (const Gap& gap : seed.gaps()) {
    if (gap.span.begin <= whole.begin || gap.span.end >= whole.end) continue;
    NodeId above = gap.around.parent;
    for (int level = 1; level < kLevelsToBreak && !tree[above].span.Covers(whole); ++level)
      above = tree[above].parent;
    const bool closes = HasText(")]}", RightKind(tree, gap.around));
    const bool after_punctuation =
        !tree[gap.around.left].named && tree[gap.around.left].parent == gap.around.parent;
    if (!gap.may_break || !tree[above].span.Covers(whole) || !(closes || after_punctuation))
      continue;
    edits.push_back({{gap.span.begin - begin, gap.span.end - begin},
                     closes && !language.profile().lines.hanging ? "\n" : "\n    "});
    if (language.Parse(program.Fill(Splice(flat, edits)), &tree).digest() != tree.digest())
      edits.pop_back();
  }
  return Splice(flat, edits);
}

}  // namespace fuzzd
