// Everything that fuzzd knows about a language, as read from its profile.toml.
// docs/languages.md explains each key.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "generators/base/regex.h"
#include "generators/base/table.h"
#include "generators/base/text.h"
#include "generators/syntax/selector.h"

namespace fuzzd {

// The ways to call a program that turns one source text into one result.
struct Tool {
  Strings command;  // One process per input.
  Strings batch;    // Many files per process, rewritten in place.
  Strings worker;   // A long-lived process that speaks the worker protocol.

  bool empty() const { return command.empty() && batch.empty() && worker.empty(); }
  static Tool Read(const Table& table);
};

// Syntax that only recent or some parsers and formatters know.
struct SyntaxSample {
  std::string id;
  std::string name;
  std::string sample;
};

// A language's own parser.
struct Validator {
  Tool tool;
  bool prints_tree = false;  // Its output is the same exactly for programs of the same meaning.
  Tool strict;               // Finds the syntax errors that the parser leaves to a later stage.
  bool is_slow = false;      // Too slow to be asked about all that the grammar refuses.
  std::vector<SyntaxSample> syntax;

  static Validator Read(const Table& table);
  // Those of all its commands.
  Strings Words() const;
};

struct CommentSyntax {
  std::string line;
  Strings other_lines;  // More openers of line comments, which probes do not use.
  std::string block_open;
  std::string block_close;
  bool nested = false;
  Selector kinds;
  Regex meaningful;  // Comments that are syntax, such as Rust's doc comments.
};

struct StringSyntax {
  std::string open;
  std::string close;
  std::string escape;
  bool multiline = false;
  // If set, the text between `open` and this is a tag, which `close` repeats as "{tag}".
  std::string tag_end;
  bool single = false;  // It holds one character. Otherwise its opener is a sign.
};

struct LexerRules {
  std::vector<StringSyntax> strings;
  Strings operators;
  std::vector<std::pair<std::string, std::string>> brackets;
  std::string macro_directive;
  Strings header_directives;   // Those in which "<...>" is one token.
  std::string literal_suffix;  // A word that starts so and touches a string is part of it.
  // An operator of several '>' is taken apart where that many '<' are open.
  bool angle_brackets = false;
  Strings optional_before_close;
  // The normal form is made from tokens, not from the grammar's tree.
  bool decides_meaning = false;
  Strings keywords;
  std::string word_signs;  // These go on with a word.
};

// Where a line may end without changing the program.
struct LineRules {
  std::string directive;  // Opens a construct that ends with its line, like '#' in C.
  std::string continuation;
  bool only_in_brackets = false;
  bool end_statements = false;
  bool free_form = false;  // Other whitespace between tokens has no meaning.
  Strings never_after;
  Strings except_after;
  Strings never_before;
  bool hanging = false;  // What is cut from a line is indented more than that.

  bool ForbidsBreakAfter(std::string_view token) const;
};

struct Respelling {
  Selector nodes;
  bool lowercase = false;
  bool join = false;  // Neighbours with the same prefix are one literal.
  std::vector<std::pair<Regex, std::string>> replacements;
};

// Changes that a formatter may make on purpose. The normal form erases them.
struct Rewrites {
  Selector drop;
  Selector unwrap;
  Selector flatten;
  Selector unordered;
  Selector attached;          // They belong to the unordered item that follows them.
  std::vector<Strings> same;  // Kinds that count as the first of their list.
  std::vector<Respelling> respell;
  Strings allow;  // Differences of the normal forms, by their texts.
};

struct ShrinkRules {
  Strings samples;             // Tiny programs that together show the common constructs.
  Strings wrappers;            // Programs with a hole, '@', that make a fragment whole.
  Strings atoms;               // The smallest expressions, statements and types.
  std::vector<Strings> alike;  // Tokens that can stand in for each other; the first is canonical.
  Strings endings;             // Texts that may complete a program, if they follow it.
};

struct Profile {
  std::string name;
  std::string family;  // The name of the last that it extends, or else its own.
  std::string hash;    // Of the profile's text; part of every cursor's key.
  Strings extensions;
  std::string grammar;  // Empty in a lexer-only profile.
  std::string grammar_symbol;
  CommentSyntax comments;
  std::optional<LexerRules> lexer;
  LineRules lines;
  Selector atomic;
  Selector no_gaps;
  Selector statements;
  Selector containers;
  Selector preamble;
  std::vector<std::pair<std::string, Rewrites>> rewrites;
  ShrinkRules shrink;
  Validator validator;
  bool is_learned = false;  // Its grammar or lexer vouches for nothing.

  static Profile Read(const Table& table);
  // The named rewrites together; all of them if there is no list.
  Rewrites Combine(const std::optional<Strings>& names) const;
};

}  // namespace fuzzd
