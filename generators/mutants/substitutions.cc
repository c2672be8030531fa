#include <algorithm>

#include "generators/mutants/mutators.h"

namespace fuzzd {
namespace {

constexpr size_t kMostPlacesToInsert = 120;

bool IsOn(const std::string& place, const MutantInput& input, const Tree& tree, NodeId id) {
  if (place == "file" || id == kRoot) return place == "file" && id == kRoot;
  if (place == "token") return tree[id].token;
  if (place == "item") return tree[id].named && IsBracketed(tree, tree[id].parent);
  if (place == "statement") return IsStatement(input.language().profile(), tree, id);
  const auto sort = std::ranges::find(input.sorts, place, &SortOfNodes::name);
  return sort != input.sorts.end() && tree[id].named && sort->kinds.contains(tree[id].kind);
}

bool Applies(const Substitution& one, const MutantInput& input, const Tree& tree, NodeId id) {
  const auto is_on = [&](const std::string& place) { return IsOn(place, input, tree, id); };
  // A keyword is no name, and no literal.
  const bool is_keyword = tree[id].token && !tree[id].named && IsWordByte(tree.Text(id)[0]);
  return (one.nodes.Matches(tree, id) || (!is_keyword && std::ranges::any_of(one.on, is_on))) &&
         (one.matches.empty() || one.matches.Finds(tree.Text(id)));
}

// Within its first and last byte, wherever a word or a sign starts or ends.
std::vector<ByteOffset> PlacesToInsert(const Tree& tree, NodeId id) {
  const std::string_view text = tree.text();
  std::vector<ByteOffset> places;
  for (ByteOffset at = tree[id].span.begin + 1;
       at < tree[id].span.end && places.size() < kMostPlacesToInsert; ++at) {
    const bool is_within = (IsWordByte(text[at - 1]) && IsWordByte(text[at])) ||
                           (IsSpace(text[at - 1]) && IsSpace(text[at]));
    if (!is_within) places.push_back(at);
  }
  return places;
}

Strings KeywordsOf(const Language& language) {
  static const Regex kWord("^[A-Za-z][A-Za-z_]+$");
  const Strings literals =
      language.grammar() != nullptr ? language.grammar()->Literals() : Strings();
  std::set<std::string> words;
  std::ranges::copy_if(literals, std::inserter(words, words.end()),
                       [](const std::string& word) { return kWord.Finds(word); });
  return {words.begin(), words.end()};
}

void AddSubstitution(const Substitution& one, const MutantInput& input, const Tree& tree, NodeId id,
                     Mutations& out) {
  const bool replaces =
      std::ranges::none_of(one.texts, [](const std::string& text) { return HasText(text, kHole); });
  if (!one.texts.empty() && out.Wants(one.name, id, replaces)) {
    out.Add(
        {.kind = one.name,
         .node = id,
         .count = one.texts.size(),
         .edits = [&one, &tree, id](size_t i) { return Edits{Substitute(tree, id, one.texts[i])}; },
         .replaces = replaces,
         .is_alone = id == kRoot});
  }
  if (one.keywords && out.Wants(one.name + "-keyword", id, true)) {
    const Strings words = KeywordsOf(input.language());
    out.Add(
        {.kind = one.name + "-keyword",
         .node = id,
         .count = words.size(),
         .edits = [words, &tree, id](size_t i) { return Edits{Substitute(tree, id, words[i])}; },
         .replaces = true,
         .is_doubtful = true});
  }
  // What a literal holds differs from one to the next, however alike their places are.
  if (one.inserts.empty() || (!HasNewline(tree.Text(id)) && !out.Wants(one.name + "-within", id)))
    return;
  const std::vector<ByteOffset> places = PlacesToInsert(tree, id);
  out.Add({.kind = one.name + "-within",
           .node = id,
           .count = places.size() * one.inserts.size(),
           .edits =
               [&one, places](size_t i) {
                 const ByteOffset at = places[i % places.size()];
                 return Edits{{{at, at}, one.inserts[i / places.size()]}};
               },
           .by_text = true});
}

}  // namespace

void ListSubstitutions(const std::string& lane, const MutantInput& input, const Excerpt& excerpt,
                       Mutations& out) {
  const auto& by_lane = input.seeds.vocabulary().substitutions;
  if (!by_lane.contains(lane)) return;
  std::vector<NodeId> nodes = excerpt.nodes;
  if (excerpt.tree[excerpt.statement].parent == kRoot) nodes.push_back(kRoot);
  for (const NodeId id : nodes) {
    for (const Substitution& one : by_lane.at(lane)) {
      if (Applies(one, input, excerpt.tree, id)) AddSubstitution(one, input, excerpt.tree, id, out);
    }
  }
}

}  // namespace fuzzd
