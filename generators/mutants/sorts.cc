#include "generators/mutants/sorts.h"

#include <algorithm>

#include "generators/matrix/derive.h"
#include "generators/random/expander.h"

namespace fuzzd {
namespace {

constexpr size_t kContextsToTry = 3;
constexpr size_t kConstructsToTry = 6;
constexpr size_t kMostTokensOfConstruct = 24;
constexpr uint32_t kTriesToWrite = 8;

// The innermost named node with that span.
NodeId NodeSpanning(const Tree& tree, Span span) {
  for (NodeId id = tree.size() - 1; id > kRoot; --id) {
    if (tree[id].named && tree[id].span == span) return id;
  }
  return kNoNode;
}

// The kind that the text has in one of the sort's first contexts, or nothing.
std::string_view KindOf(const Language& language, const Sort& sort, const std::string& text) {
  for (size_t i = 0; i < sort.contexts.size(); i += 1 + sort.contexts.size() / kContextsToTry) {
    const Template& program = sort.contexts[i].program;
    const std::string filled = program.Fill(text);
    const std::optional<Tree> tree = language.TryParse(filled);
    const NodeId id = tree ? NodeSpanning(*tree, SpanOf(program.before.size(),
                                                        filled.size() - program.after.size()))
                           : kNoNode;
    if (id != kNoNode) return (*tree)[id].kind;
  }
  return {};
}

// The largest set of alternatives in the grammar that is mostly made of the sort's kinds.
std::set<std::string> KindsInGrammar(const Productions& productions,
                                     const std::set<std::string_view>& known) {
  Productions::Kinds best;
  ptrdiff_t most = 1;
  for (const auto& [parent, bodies] : productions.nodes()) {
    for (const Productions::Kinds& slot : productions.SlotsUnder(parent)) {
      const auto shared =
          std::ranges::count_if(slot, [&](std::string_view kind) { return known.contains(kind); });
      if (shared > most || (shared == most && slot.size() < best.size()))
        std::tie(most, best) = std::pair(shared, slot);
    }
  }
  return {best.begin(), best.end()};
}

Strings ExamplesOf(const SeedPieces& seeds, const Productions& productions,
                   const std::string& kind) {
  Strings examples;
  if (const std::vector<Piece>* pieces = seeds.PiecesOf(kind)) {
    for (const Piece& piece : *pieces) {
      if (piece.tokens <= kMostTokensOfConstruct) examples.push_back(piece.text);
    }
  }
  for (uint32_t attempt = 0; attempt < kTriesToWrite; ++attempt) {
    Dice dice(0, attempt);
    if (auto text = WriteNode(seeds, productions, kind, dice)) examples.push_back(std::move(*text));
  }
  return examples;
}

}  // namespace

std::vector<SortOfNodes> FindSorts(const SeedPieces& seeds) {
  const Language& language = seeds.language();
  if (language.grammar() == nullptr) return {};
  const Productions productions(seeds.vocabulary().grammar_json);
  std::vector<SortOfNodes> sorts;
  for (const Sort& sort :
       seeds.vocabulary().matrix.empty() ? DeriveSorts(seeds) : seeds.vocabulary().matrix) {
    SortOfNodes& found =
        sorts.emplace_back(SortOfNodes{sort.name, sort.atom, {KindOf(language, sort, sort.atom)}});
    for (const Construct& construct : sort.constructs) {
      found.kinds.insert(KindOf(language, sort, construct.flat));
      found.constructs.push_back(construct.flat);
    }
    for (const std::string& kind : KindsInGrammar(productions, found.kinds)) {
      if (found.kinds.contains(kind)) continue;
      for (const std::string& text : ExamplesOf(seeds, productions, kind)) {
        const std::string_view parsed = KindOf(language, sort, text);
        if (parsed != kind) continue;
        found.kinds.insert(parsed);
        found.constructs.push_back(text);
        break;
      }
    }
    found.kinds.erase("");
  }
  return sorts;
}

bool IsSlotOf(const Language& language, const SortOfNodes& sort, const Tree& tree, NodeId id) {
  if (!tree[id].named || !sort.kinds.contains(tree[id].kind)) return false;
  if (!tree[id].token) return true;
  const Span span = tree[id].span;
  Strings trials = {"(" + sort.atom + ")"};
  for (size_t i = 0; i < sort.constructs.size(); i += 1 + sort.constructs.size() / kConstructsToTry)
    trials.push_back(sort.constructs[i]);
  return std::ranges::any_of(trials, [&](const std::string& text) {
    const std::optional<Tree> other = language.TryParse(Splice(tree.text(), {{span, text}}), &tree);
    const NodeId node =
        other ? NodeSpanning(*other, SpanOf(span.begin, span.begin + text.size())) : kNoNode;
    return node != kNoNode && (*other)[node].kind != tree[id].kind &&
           sort.kinds.contains((*other)[node].kind);
  });
}

}  // namespace fuzzd
