#include "generators/syntax/selector.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "generators/base/error.h"

namespace fuzzd {
namespace {

bool KindMatches(std::string_view wanted, std::string_view kind) {
  const bool by_suffix = wanted.size() > 2 && wanted[0] == '*';
  return by_suffix ? kind.ends_with(wanted.substr(1)) : kind == wanted;
}

size_t EditDistance(std::string_view one, std::string_view other) {
  std::vector<size_t> row(other.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : one) {
    size_t diagonal = row[0]++;
    for (size_t at = 1; at < row.size(); ++at)
      diagonal =
          std::exchange(row[at], std::min({row[at] + 1, row[at - 1] + 1,
                                           diagonal + static_cast<size_t>(c != other[at - 1])}));
  }
  return row.back();
}

}  // namespace

bool Selector::Condition::Holds(const Tree& tree, NodeId id) const {
  if (on == On::kText) return pattern.Finds(tree.Text(id)) == wanted;
  // Before the first token, this wraps round to beyond the last.
  const size_t index = on == On::kNextToken ? tree.TokensBefore(tree[id].span.end)
                                            : tree.TokensBefore(tree[id].span.begin) - 1;
  return (index < tree.tokens().size() &&
          (token == "<any>" || tree.Text(tree.tokens()[index]) == token)) == wanted;
}

Selector::Entry Selector::Entry::Parse(const std::string& text) {
  static const Regex kKeyword("^:(not-)?(before|after|matches)$");
  const Strings words = Split(text, ' ');
  auto word = std::ranges::find_if(words, [](const auto& one) { return kKeyword.Finds(one); });
  Entry entry{{std::make_reverse_iterator(word), words.rend()}};
  for (; word != words.end(); word += 2) {
    const Strings keyword = kKeyword.Groups(*word);
    if (keyword.empty() || entry.chain.empty() || word + 1 == words.end()) {
      Fail("cannot read the selector '{}'; expected node kinds, then conditions like ':before )'",
           text);
    }
    Condition condition{.wanted = keyword[0].empty(), .token = word[1]};
    if (keyword[1] == "matches") {
      condition.pattern = Regex(word[1]);
    } else {
      condition.on =
          keyword[1] == "before" ? Condition::On::kNextToken : Condition::On::kPreviousToken;
    }
    entry.conditions.push_back(std::move(condition));
  }
  return entry;
}

Selector::Selector(const Strings& entries) {
  for (const std::string& entry : entries) entries_.push_back(Entry::Parse(entry));
}

void Selector::Add(const Selector& other) {
  entries_.insert(entries_.end(), other.entries_.begin(), other.entries_.end());
}

bool Selector::Matches(const Tree& tree, NodeId id) const {
  return std::ranges::any_of(entries_, [&](const Entry& entry) {
    NodeId at = id;
    for (const std::string& kind : entry.chain) {
      if (at == kNoNode || !KindMatches(kind, tree[at].kind)) return false;
      at = tree[at].parent;
    }
    return std::ranges::all_of(entry.conditions,
                               [&](const Condition& one) { return one.Holds(tree, id); });
  });
}

bool Selector::Encloses(const Tree& tree, NodeId id) const {
  for (; id != kNoNode && !empty(); id = tree[id].parent) {
    if (Matches(tree, id)) return true;
  }
  return false;
}

bool Selector::MatchesKind(std::string_view kind) const {
  return std::ranges::any_of(entries_, [&](const Entry& entry) {
    return entry.chain.size() == 1 && entry.conditions.empty() && KindMatches(entry.chain[0], kind);
  });
}

void Selector::RequireKinds(const Strings& kinds) const {
  for (const Entry& entry : entries_) {
    for (const std::string& wanted : entry.chain) {
      if (std::ranges::any_of(kinds,
                              [&](const std::string& kind) { return KindMatches(wanted, kind); }))
        continue;
      const auto distance = [&](const std::string& kind) {
        return std::pair(!HasText(kind, wanted.substr(wanted.starts_with('*') ? 1 : 0)),
                         EditDistance(wanted, kind));
      };
      Fail(
          "the grammar has no node kind '{}'; the nearest is '{}', and `fuzzctl tree FILE` shows "
          "those of a file",
          wanted, std::ranges::min(kinds, {}, distance));
    }
  }
}

std::vector<bool> Enclosed(const Selector& selector, const Tree& tree) {
  std::vector<bool> enclosed(tree.size());
  for (NodeId id = kRoot; id < tree.size() && !selector.empty(); ++id)
    enclosed[id] = (id != kRoot && enclosed[tree[id].parent]) || selector.Matches(tree, id);
  return enclosed;
}

}  // namespace fuzzd
