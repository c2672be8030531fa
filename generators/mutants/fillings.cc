#include <algorithm>

#include "generators/mutants/mutators.h"
#include "generators/probe/render.h"

namespace fuzzd {
namespace {

constexpr size_t kLongRemark = 60;
// Doubled parentheses seldom fare otherwise than single ones, so only one construct in this many
// gets them.
constexpr size_t kConstructsPerDoubled = 8;
constexpr size_t kLongestOwnConstruct = 80;

void AddOwnParentheses(const MutantInput& input, const Tree& tree, NodeId id, Mutations& out) {
  const auto add = [&](const std::string& kind, const Strings& texts) {
    std::vector<Edits> all;
    for (const std::string& text : texts) all.push_back({Substitute(tree, id, text)});
    Mutation mutation = Mutation::Of(kind, id, std::move(all));

    mutation.may_baffle_grammar = false;
    out.Add(std::move(mutation));
  };
  if (out.Wants("own", id)) add("own", {"(@@)", "((@@))", "(\n    @@\n)"});
  // The lanes of comments have most of this, but only where a seed has the parentheses.
  const std::string comment = MarkedComment(input.language().profile().comments, kLongRemark);
  if (!comment.empty() && IsBracketed(tree, tree[id].parent) && out.Wants("comment", id))
    add("comment", {fmt::format("(\n    @@  {}\n)", comment)});
}

void AddConstructs(const std::string& kind, std::shared_ptr<const Strings> constructs,
                   bool takes_parentheses, const Tree& tree, NodeId id, Mutations& out) {
  const size_t count = constructs->size();
  const auto edits = [constructs = std::move(constructs), &tree, id](size_t i) {
    const size_t all = constructs->size();
    const size_t pairs = i / all;
    const std::string& text =
        (*constructs)[pairs < 2 ? i % all : (i - 2 * all) * kConstructsPerDoubled];
    return Edits{Substitute(tree, id, std::string(pairs, '(') + text + std::string(pairs, ')'))};
  };
  out.Add({.kind = kind,
           .node = id,
           .count = takes_parentheses ? 2 * count + count / kConstructsPerDoubled : count,
           .edits = edits,
           .replaces = true,
           .may_baffle_grammar = false});
}

// The shortest of each shape that the seed itself has, and that no construct has.
Strings OwnConstructs(const MutantInput& input, const SortOfNodes& sort) {
  std::map<std::string_view, std::string> shortest;
  for (const Excerpt& excerpt : input.excerpts) {
    for (const NodeId id : excerpt.nodes) {
      const Node& node = excerpt.tree[id];
      if (node.token || !sort.kinds.contains(node.kind) || node.span.size() > kLongestOwnConstruct)
        continue;
      std::string& known = shortest[node.kind];
      if (known.empty() || node.span.size() < known.size()) known = Dedented(excerpt.tree, id);
    }
  }
  Strings texts;
  for (auto& [kind, text] : shortest) texts.push_back(std::move(text));
  return texts;
}

void AddOperators(const MutantInput& input, const Tree& tree, NodeId id, Mutations& out) {
  for (const Strings& alike : input.language().profile().shrink.alike) {
    if (tree[id].named || !Contains(alike, tree.Text(id)) ||
        !out.Wants("operator", tree[id].parent))
      continue;
    std::vector<Edits> all;
    for (const std::string& other : alike) all.push_back({Substitute(tree, id, other)});
    out.Add(Mutation::Of("operator", tree[id].parent, std::move(all)));
  }
}

}  // namespace

void ListFillings(const MutantInput& input, const Excerpt& excerpt, Mutations& out) {
  const Tree& tree = excerpt.tree;
  for (const NodeId id : excerpt.nodes) {
    AddOperators(input, tree, id, out);
    if (IsBracketed(tree, id) && tree[id + 1].kind == "(" && tree.Children(id).size() == 3 &&
        out.Wants("dropped", id))
      out.Add(Mutation::Of("dropped", id,
                           {{{tree[id + 1].span, " "}, {tree[tree[id].after - 1].span, " "}}}));
  }
  for (const SortOfNodes& sort : input.sorts) {
    // The sorts outlive the list.
    const std::shared_ptr<const Strings> constructs(std::shared_ptr<const Strings>(),
                                                    &sort.constructs);
    std::shared_ptr<const Strings> own;
    for (const NodeId id : excerpt.nodes) {
      if (!IsSlotOf(input.language(), sort, tree, id)) continue;
      const bool takes_parentheses =
          !IsStatement(input.language().profile(), tree, id) &&
          input.language().TryParse(Splice(tree.text(), {Substitute(tree, id, "(@@)")}), &tree);
      if (takes_parentheses) AddOwnParentheses(input, tree, id, out);
      if (!out.Wants(sort.name, id, true)) continue;
      if (!own) own = std::make_shared<Strings>(OwnConstructs(input, sort));
      AddConstructs(sort.name, constructs, takes_parentheses, tree, id, out);
      AddConstructs("own-" + sort.name, own, takes_parentheses, tree, id, out);
    }
  }
}

}  // namespace fuzzd
