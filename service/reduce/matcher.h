// Finds a pattern in other inputs. It runs no program.
//
// A node matches one of its kind that has its children among others, in order, as shrinking took
// the others away. Only the two beside a telling gap have to be neighbours.
#pragma once

#include <map>
#include <vector>

#include "service/reduce/passes.h"
#include "service/reduce/pattern.h"

namespace fuzzd {

struct Match {
  // None for the pattern of a place. For that of a whole file, the match of its last part.
  NodeId core = kNoNode;
  std::vector<size_t> gaps;  // Each by the token after it.
};

class Matcher {
 public:
  // Made once for each language.
  static const Matcher& Of(const Language& language, const KnownPattern& known);

  const Tree& reproduction() const { return tree_; }
  // Whether it matches with one of its gaps at the one before token `index`.
  bool MatchesAt(const Subject& subject, size_t index) const;
  std::vector<Match> FindAll(const Subject& subject) const;

 private:
  class Walk;
  using Gaps = std::map<size_t, const Pattern::Gap*>;  // By the token after each.

  Matcher(const Language& language, const KnownPattern& known);
  bool MatchesPlace(const Subject& subject, size_t index) const;

  const Pattern pattern_;
  const Tree tree_;
  NodeId core_ = kNoNode;  // None if this language reads the reproduction in another way.
  std::vector<bool> any_;
  std::vector<Gaps> layouts_;  // One for each place that its gaps may have.
};

GapPlace PlaceAt(const Tree& tree, size_t index);
// The outermost named node below `within` that has this span, or kNoNode.
NodeId NodeAt(const Tree& tree, Span span, NodeId within = kRoot);
// Of a shrunk input's token, what counts: nothing of a plain name or literal, all of any other
// word, and the signs of the rest.
std::string SpellingOf(const Tree& tree, NodeId token);

}  // namespace fuzzd
