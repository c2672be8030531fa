#include "generators/random/mutator.h"

#include <algorithm>

#include "generators/random/expander.h"
#include "generators/syntax/line_starts.h"

namespace fuzzd {
namespace {

constexpr double kShareOfParentheses = 0.08;
constexpr double kShareOfLongerLists = 0.15;
// How often it draws again in search of a parent and child that the seed pieces has not shown
// together.
constexpr int kDrawsForNewPair = 3;

}  // namespace

Mutator::Mutator(const SeedPieces& seeds)
    : seeds_(seeds), productions_(seeds.vocabulary().grammar_json) {
  std::map<std::string_view, Productions::Kinds> seen;
  for (const auto& [parent, child] : seeds.pairs()) seen[parent].insert(child);
  if (productions_.nodes().empty()) {
    for (const auto& [parent, children] : seen) AddSlot(parent, children);
  }
  const Selector& statements = seeds.language().profile().statements;
  for (const auto& [parent, bodies] : productions_.nodes()) {
    // A grammar may tell the statements that end with their line from the others.
    Productions::Kinds all_statements;
    for (const Productions::Kinds& slot : productions_.SlotsUnder(parent)) {
      AddSlot(parent, slot);
      const auto is_statement = [&](std::string_view kind) { return statements.MatchesKind(kind); };
      if (slot.size() > 2 && std::ranges::all_of(slot, is_statement))
        all_statements.insert(slot.begin(), slot.end());
    }
    AddSlot(parent, all_statements);
  }
}

void Mutator::AddSlot(std::string_view parent, const Productions::Kinds& slot) {
  for (const std::string_view kind : slot) {
    Kinds& kinds = stand_ins_[{parent, kind}];
    Kinds both;
    std::ranges::set_union(kinds, slot, std::back_inserter(both));
    kinds = std::move(both);
  }
}

std::string_view Mutator::StandIn(const Tree& tree, NodeId id, Dice& dice) const {
  const auto found = stand_ins_.find({tree[tree[id].parent].kind, tree[id].kind});
  return found == stand_ins_.end() ? tree[id].kind : dice.OneOf(found->second);
}

std::optional<Edit> Mutator::Replace(const Tree& tree, const std::vector<NodeId>& nodes,
                                     Dice& dice) const {
  NodeId id = kNoNode;
  std::string_view kind;
  for (int draw = 0; draw < kDrawsForNewPair; ++draw) {
    // Of two nodes the smaller, or else the program would never grow.
    id = std::ranges::min({dice.OneOf(nodes), dice.OneOf(nodes)}, {},
                          [&](NodeId one) { return tree[one].after - one; });
    kind = StandIn(tree, id, dice);
    if (!seeds_.pairs().contains({tree[tree[id].parent].kind, kind})) break;
  }
  const std::optional<std::string> text = WriteNode(seeds_, productions_, kind, dice);
  if (!text || text->empty()) return std::nullopt;
  const std::string_view all = tree.text();
  const Span span = tree[id].span;
  const bool joins_left =
      span.begin > 0 && IsWordByte(all[span.begin - 1]) && IsWordByte((*text)[0]);
  const bool joins_right = span.end < all.size() && IsWordByte(all[span.end]);
  return Edit{span, (joins_left ? " " : "") + Indented(*text, Indentation(all, span.begin)) +
                        (joins_right ? " " : "")};
}

// Adds a sibling before the node, parted from it as its other siblings are.
std::optional<Edit> Mutator::Lengthen(const Tree& tree, NodeId id, Dice& dice) const {
  const std::optional<std::string> text =
      WriteNode(seeds_, productions_, StandIn(tree, id, dice), dice);
  if (!text) return std::nullopt;
  const ByteOffset at = tree[id].span.begin;
  const std::string_view indent = Indentation(tree.text(), at);
  const bool starts_line = IsFirstOnLine(tree, id);
  const bool is_statement = seeds_.language().profile().statements.Matches(tree, id);
  const std::string separator = std::string(is_statement ? "" : ",") + (starts_line ? "\n" : " ");
  return Edit{{at, at}, Indented(*text + separator, indent)};
}

std::optional<Tree> Mutator::Step(const Tree& tree, ByteOffset from, Dice& dice) const {
  std::vector<NodeId> nodes;
  for (NodeId id = kRoot + 1; id < tree.size(); ++id) {
    if (tree[id].named && tree[id].span.begin >= from) nodes.push_back(id);
  }
  if (nodes.empty()) return std::nullopt;
  const auto apply = [&](const std::optional<Edit>& edit) {
    return edit ? seeds_.ParseLegal(Splice(tree.text(), {*edit}), &tree) : std::nullopt;
  };
  if (dice.Chance(kShareOfLongerLists)) return apply(Lengthen(tree, dice.OneOf(nodes), dice));
  if (!dice.Chance(kShareOfParentheses)) return apply(Replace(tree, nodes, dice));
  const NodeId id = dice.OneOf(nodes);
  std::optional<Tree> next = apply(Edit{tree[id].span, "(" + std::string(tree.Text(id)) + ")"});
  return next && IsParenthesized(*next, tree[id].span) ? next : std::nullopt;
}

std::optional<std::string> Mutator::WriteDeclaration(Dice& dice) const {
  const Tree& model = dice.OneOf(seeds_.declarations());
  const std::vector<NodeId> top = model.Children(kRoot);
  const auto last =
      std::find_if(top.rbegin(), top.rend(), [&](NodeId id) { return model[id].named; });
  if (last == top.rend()) return std::nullopt;
  return WriteNode(seeds_, productions_, StandIn(model, *last, dice), dice);
}

bool IsParenthesized(const Tree& edited, Span span) {
  const size_t open = edited.TokensBefore(span.begin);
  if (open == edited.tokens().size()) return false;
  const NodeId around = edited[edited.tokens()[open]].parent;
  return edited[around].span == Span{span.begin, span.end + 2} &&
         edited.Children(around).size() == 3;
}

}  // namespace fuzzd
