// Tells programs that a grammar lets pass, though the language does not, by tree-sitter queries.
// docs/languages.md explains the captures and predicates.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "generators/base/edit.h"
#include "generators/syntax/grammar.h"

namespace fuzzd {

// All that the rules say of one program.
struct Ruling {
  std::vector<uint32_t> objections;  // The number of the rule, for each, in order.
  std::vector<Span> fresh;           // Names that it declares.
  std::vector<uint64_t> once;        // Hashes of what a file may hold only once.
  bool is_incomplete = false;        // It is only a part of a program.
};

// Thread-safe.
class Legality {
 public:
  // `origin` is the name that errors give for the rules.
  Legality(const Grammar& grammar, std::string_view rules, const std::string& origin);
  Legality(const Legality&) = delete;
  Legality& operator=(const Legality&) = delete;
  ~Legality();

  // The tree has no error, and no rule objects to it.
  bool Allows(const Tree& tree) const;
  // For each objection to it, the number of the rule, in order.
  std::vector<uint32_t> Objections(const Tree& tree) const;
  Ruling Rule(const Tree& tree) const;
  // Makes the names unique that must be, and gives those that must be declared a declared spelling.
  Edits Respell(const Tree& tree) const;

 private:
  struct Rules;
  class Reading;

  std::unique_ptr<const Rules> rules_;
};

}  // namespace fuzzd
