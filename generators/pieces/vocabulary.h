// What the lanes that write programs know about a language, beyond its profile and seeds. All of it
// is optional. corpus/common.toml explains each key of generators.toml.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generators/base/table.h"
#include "generators/syntax/selector.h"

namespace fuzzd {

inline constexpr std::string_view kHole = "@@";

// A text with one hole, which is written "@@".
struct Template {
  std::string before;
  std::string after;

  // The lines of `text` after the first are indented to the hole's column.
  std::string Fill(std::string_view text) const;
};

struct Construct {
  std::string name;
  std::string flat;
  std::string broken;  // Empty if it is to be derived.
};

struct Context {
  std::string name;
  Template program;
};

// Constructs that fit into the same contexts, such as all expressions.
struct Sort {
  std::string name;
  std::string atom;  // The plainest thing that fits.
  std::vector<Construct> constructs;
  std::vector<Context> contexts;
};

// A program that can be made ever deeper or longer.
struct Shape {
  std::string name;
  Template program;
  // Applied in turn around `core`, once for each level. If there are none, `core` is repeated.
  std::vector<Template> wraps;
  std::string core;

  // "{n}" stands for the number of the level or repetition.
  std::string At(uint32_t size) const;
};

// Other texts for some nodes of a seed.
struct Substitution {
  std::string name;
  Strings on;  // "file", "statement", "item", "token", or sorts of the matrix.
  Selector nodes;
  Regex matches;          // If it is not empty, the node's text has to.
  Strings texts;          // In these, "@@" stands for that text.
  Strings inserts;        // Each goes between any two words or signs of it.
  bool keywords = false;  // The grammar's keywords are among the texts.
};

struct Vocabulary {
  std::string hash;
  std::string grammar_json;
  std::string legality;
  std::string legality_origin;

  std::optional<std::string> prelude;         // What every random module starts with.
  std::map<std::string, std::string> tokens;  // The text of the grammar's external tokens.
  std::vector<Sort> matrix;
  std::map<std::string, std::vector<Substitution>> substitutions;  // By lane.
  Selector alone;  // A program with one of these is never joined to another.
  std::vector<Shape> nesting;
  std::vector<Shape> size;
  std::map<std::string, std::string> once;  // Programs that are tried as they are, by name.

  // `bases` are what `own` extends, the nearest first.
  static Vocabulary Read(const Table& own, const std::vector<Table>& bases = {});
};

// Fit for a label.
bool IsPlainName(std::string_view name);

}  // namespace fuzzd
