// What has been learned of a language and its formatter so far, and the files that say it.
#pragma once

#include <string>
#include <vector>

#include "generators/syntax/language.h"
#include "service/system/files.h"

namespace fuzzd {

struct LearnedRewrite {
  std::string rule;  // An entry of `allow`.
  std::string example;
  size_t places = 0;
  bool is_on = true;  // If not, it is only proposed.
};

struct Draft {
  Path folder;
  std::string name;
  std::string extension;
  std::string grammar_symbol;  // Empty without a grammar.

  CommentSyntax comments;
  Strings comment_kinds;
  LexerRules lexer{.brackets = {{"(", ")"}, {"[", "]"}, {"{", "}"}}};
  LineRules lines;
  Strings atomic;
  Strings no_gaps;
  Strings statements;
  Strings containers;
  Strings preamble;
  Strings samples;
  std::vector<LearnedRewrite> rewrites;

  // Keys of the target.
  Strings reads = {"blank", "join"};
  Strings verbatim_marks;
  std::string own_comments;
  std::string doc_comments;

  bool has_grammar() const { return !grammar_symbol.empty(); }
  Path ProfilePath() const { return folder / "profile.toml"; }
  std::string TargetKeys() const;
  // Writes the profile, and loads it.
  const Language& Save() const;
};

}  // namespace fuzzd
