// Every construct in every context, in each layout, and with a comment at either end.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generators/base/text.h"
#include "generators/pieces/program_pack.h"
#include "generators/pieces/seed_pieces.h"
#include "generators/probe/probe.h"

namespace fuzzd {

// Which cells a user wants. An empty list lets all through.
struct MatrixSelection {
  Strings constructs;
  Strings contexts;
  Strings variants;  // Layouts and comments. Each of the two axes is narrowed only if it is named.
};

struct Cell {
  std::string name;  // "call/argument/broken-parens/line-after".
  const Construct* construct = nullptr;
  const Context* context = nullptr;
  const Sort* sort = nullptr;
  bool is_flat = false;  // On one line, without parentheses or a comment.
  std::string bare;      // Without the comment. Empty if the language has no such program.
  Sites comment;         // In the gaps of `bare`.
  Packable program;      // With the comment.
};

// Thread-safe.
class Matrix {
 public:
  // The first two must outlive it. A language without a vocabulary gets one from its seed pieces.
  Matrix(const SeedPieces& seeds, const RecipeBook& book, const MatrixSelection& selection);

  // All cells without a comment come first.
  uint64_t size() const { return pairs_.size() * layouts_.size() * comments_.size(); }
  Cell At(uint64_t index) const;
  std::optional<Cell> Find(std::string_view name) const;
  // Of every construct and context, and of the selected variants.
  MatrixSelection names() const;
  // The constructs and contexts in the selection that mean nothing in this language.
  const Strings& unknown() const { return unknown_; }

 private:
  struct Pair {
    const Sort* sort;
    const Construct* construct;
    const Context* context;
  };

  struct Coordinates {
    Pair pair;
    std::string layout;
    std::string comment;
  };

  void Select(const MatrixSelection& selection);
  Coordinates Locate(uint64_t index) const;
  std::optional<Template> WithinWrapper(const Template& program, const std::string& text) const;
  std::string NameAt(uint64_t index) const;

  const SeedPieces& seeds_;
  const RecipeBook& book_;
  std::vector<Sort> sorts_;
  std::vector<Pair> pairs_;
  Strings layouts_;
  Strings comments_;
  Strings unknown_;
};

// The sort's shortest context.
const Context& PlainestContext(const Sort& sort);

}  // namespace fuzzd
