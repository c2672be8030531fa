// Makes a Tree from a profile's lexer rules alone: tokens, grouped by brackets and directives.
//
// It serves languages that have no grammar, and is the fast path for those whose token stream
// decides the program: equal digests then prove equal meaning without a parse.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "generators/syntax/profile.h"
#include "generators/syntax/tree.h"

namespace fuzzd {

class Lexer {
 public:
  // Both must outlive the lexer.
  Lexer(const LexerRules& rules, const Profile& profile);

  Tree Scan(std::string_view text) const;

 private:
  class Pass;

  const LexerRules& rules_;
  const Profile& profile_;
  Strings bracket_kinds_;
  std::array<bool, 256> opens_literal_{};  // Bytes that may start a comment or a string.
  std::array<bool, 256> opens_bracket_token_{};
  std::array<std::vector<std::string_view>, 256> operators_;  // By first byte, longest first.
};

}  // namespace fuzzd
