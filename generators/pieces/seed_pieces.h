// What programs are written from: a language's vocabulary, and files cut into pieces.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <memory>
#include <mutex>
#include "generators/base/hash.h"
#include "generators/pieces/junctions.h"
#include "generators/pieces/vocabulary.h"
#include "generators/syntax/language.h"
#include "generators/syntax/legality.h"

namespace fuzzd {

// A subtree's text, without comments, and indented as if it began at the margin.
struct Piece {
  std::string text;
  size_t tokens = 0;
};

// A parent's kind and its child's.
using KindPair = std::pair<std::string_view, std::string_view>;

struct SortOfNodes;

// Immutable, and safe to share between threads.
class SeedPieces {
 public:
  // The language must outlive it. Without a grammar, it has no pieces and no declarations.
  SeedPieces(const Language& language, Vocabulary vocabulary, Strings files);

  const Language& language() const { return language_; }
  const Vocabulary& vocabulary() const { return vocabulary_; }
  const Strings& files() const { return files_; }
  // Names the vocabulary and the files.
  std::string Hash() const { return Sha256(vocabulary_.hash + Join(files_, "\f")); }
  const std::string& prelude() const { return prelude_; }

  // The smallest first. Null if no file has that kind.
  const std::vector<Piece>* PiecesOf(std::string_view kind) const;
  // Each is a whole legal program that starts with the prelude, in the order of the files.
  const std::vector<Tree>& declarations() const { return declarations_; }
  const std::set<KindPair>& pairs() const { return pairs_; }

  // Null unless the language is learned, and so has few rules of what is legal.
  const Junctions* junctions() const { return junctions_ ? &*junctions_ : nullptr; }

  // Worked out when they are first asked for.
  const std::vector<SortOfNodes>& sorts() const;

  // Empty if the grammar or the language's rules object to the text.
  std::optional<Tree> ParseLegal(std::string_view text, const Tree* like = nullptr) const;
  Ruling Rule(const Tree& tree) const { return legality_ ? legality_->Rule(tree) : Ruling(); }
  // The same program with the names that the language's rules ask for.
  std::string Respelled(const Tree& tree) const;

 private:
  void Cut(const Tree& tree);
  void AddDeclaration(const Tree& tree, NodeId id);

  const Language& language_;
  const Vocabulary vocabulary_;
  const Strings files_;
  std::optional<Legality> legality_;
  std::string prelude_;
  std::map<std::string_view, std::vector<Piece>> pieces_;
  std::vector<Tree> declarations_;
  std::set<KindPair> pairs_;
  std::optional<Junctions> junctions_;
  mutable std::once_flag has_sorts_;
  mutable std::shared_ptr<const std::vector<SortOfNodes>> sorts_;
};

// The same tokens, with a line break or a space for each gap that has comments.
Tree WithoutComments(const Language& language, std::string_view file);

size_t CountTokens(const Tree& tree, NodeId id);
// The node's text, indented as if it began at the margin.
std::string Dedented(const Tree& tree, NodeId id);

}  // namespace fuzzd
