#include "generators/syntax/selector.h"

#include <algorithm>

namespace fuzzd {
namespace {

bool KindMatches(std::string_view wanted, std::string_view kind) {
  const bool by_suffix = wanted.size() > 2 && wanted[0] == '*';
  return by_suffix ? kind.ends_with(wanted.substr(1)) : kind == wanted;
}

}  // namespace

Selector::Selector(const Strings& entries) {
  for (const std::string& entry : entries) {
    std::ranges::reverse(chains_.emplace_back(Split(entry, ' ')));
  }
}

void Selector::Add(const Selector& other) {
  chains_.insert(chains_.end(), other.chains_.begin(), other.chains_.end());
}

bool Selector::Matches(const Tree& tree, NodeId id) const {
  return std::ranges::any_of(chains_, [&](const Strings& chain) {
    NodeId at = id;
    for (const std::string& kind : chain) {
      if (at == kNoNode || !KindMatches(kind, tree[at].kind)) return false;
      at = tree[at].parent;
    }
    return true;
  });
}

bool Selector::Encloses(const Tree& tree, NodeId id) const {
  for (; id != kNoNode && !empty(); id = tree[id].parent) {
    if (Matches(tree, id)) return true;
  }
  return false;
}

bool Selector::MatchesKind(std::string_view kind) const {
  return std::ranges::any_of(chains_, [&](const Strings& chain) {
    return chain.size() == 1 && KindMatches(chain[0], kind);
  });
}

}  // namespace fuzzd
