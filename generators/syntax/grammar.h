// Parses with a tree-sitter grammar.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "generators/syntax/profile.h"
#include "generators/syntax/tree.h"

struct TSLanguage;

namespace fuzzd {

class Grammar {
 public:
  // Both must outlive the grammar.
  Grammar(const TSLanguage* language, const Profile& profile);

  // Thread-safe. `like`, a tree of a similar text, lets it reparse only what differs.
  Tree Parse(std::string_view text, const Tree* like) const;
  // Empty for a text with an error. It gives up there, as recovering costs far more than parsing.
  std::optional<Tree> TryParse(std::string_view text, const Tree* like) const;
  // All that a node of its trees can have.
  Strings AllKinds() const;
  Strings NamedKinds() const;
  // Its keywords and punctuation.
  Strings Literals() const;
  const TSLanguage* language() const { return language_; }

 private:
  struct Symbol {
    std::string_view kind;
    bool named = false;
    bool comment = false;
    bool atomic = false;
    bool no_gaps = false;
  };
  class Walk;

  std::optional<Tree> Read(std::string_view text, const Tree* like, bool recovers) const;

  const TSLanguage* language_;
  const Profile& profile_;
  std::vector<Symbol> symbols_;
};

}  // namespace fuzzd
