// A grammar's rules, as its grammar.json gives them.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "generators/base/text.h"

namespace fuzzd {

struct Rule {
  enum class Type : uint8_t {
    kSequence,
    kChoice,
    kRepeat,   // At least once.
    kText,     // Never parted from its neighbours within a token.
    kUnknown,  // A regular expression, which only the corpus can spell.
    kToken,
    kTouchingToken,
    kHidden,  // Another rule, or an external token, that makes no node.
    kNode,    // Its one member, if any, is what it holds.
  };

  Type type = Type::kSequence;
  std::string text;  // Or the name of the rule, or the kind of the node.
  std::vector<Rule> members;
};

class Productions {
 public:
  using Kinds = std::set<std::string_view>;

  // With an empty text, it has no rules.
  explicit Productions(std::string_view grammar_json);
  Productions(const Productions&) = delete;
  Productions& operator=(const Productions&) = delete;
  ~Productions() = default;

  // Null for an external token.
  const Rule* Find(std::string_view name) const;
  // The rules that make a node of each kind.
  const std::map<std::string_view, std::vector<const Rule*>>& nodes() const { return nodes_; }
  // The sets of kinds that can stand in for each other under a parent.
  std::vector<Kinds> SlotsUnder(std::string_view parent) const;

 private:
  void Index(const Rule& rule);
  void AddAlternatives(const Rule& rule, Kinds& seen, Kinds& kinds) const;
  void AddSlots(const Rule& rule, Kinds& seen, std::vector<Kinds>& slots) const;

  std::map<std::string, Rule, std::less<>> rules_;
  std::map<std::string_view, std::vector<const Rule*>> nodes_;
};

}  // namespace fuzzd
