#include "generators/pieces/seed_pieces.h"

#include <algorithm>
#include <tuple>
#include "generators/mutants/sorts.h"

namespace fuzzd {
namespace {

constexpr size_t kMaxPieceTokens = 60;
constexpr size_t kMaxPieceBytes = 600;
constexpr size_t kMaxDeclarationTokens = 200;

bool HasError(const Tree& tree, NodeId id) {
  return std::any_of(&tree[id], &tree[id] + (tree[id].after - id),
                     [](const Node& node) { return node.error; });
}

std::string PreambleOf(const Language& language, const std::vector<Tree>& trees) {
  for (const Tree& tree : trees) {
    for (const NodeId id : tree.Children(kRoot)) {
      if (language.profile().preamble.Matches(tree, id)) return Dedented(tree, id) + "\n\n";
    }
  }
  return "";
}

}  // namespace

Tree WithoutComments(const Language& language, std::string_view file) {
  Tree tree = language.Parse(WithPlainEncoding(file));
  const std::string_view text = tree.text();
  Edits edits;
  for (size_t index = 0; index <= tree.tokens().size(); ++index) {
    const Span gap = tree.GapSpan(index);
    const auto comment = std::ranges::lower_bound(tree.comments(), gap.begin, {}, &Span::begin);
    if (comment == tree.comments().end() || !gap.Covers(*comment)) continue;
    edits.push_back(
        {gap, HasNewline(gap.In(text)) ? "\n" + std::string(Indentation(text, gap.end)) : " "});
  }
  return edits.empty() ? tree : language.Parse(Splice(text, edits));
}

size_t CountTokens(const Tree& tree, NodeId id) {
  return tree.TokensBefore(tree[id].span.end) - tree.TokensBefore(tree[id].span.begin);
}

std::string Dedented(const Tree& tree, NodeId id) {
  return ReplaceAll(tree.Text(id),
                    std::string("\n").append(Indentation(tree.text(), tree[id].span.begin)), "\n");
}

SeedPieces::SeedPieces(const Language& language, Vocabulary vocabulary, Strings files)
    : language_(language), vocabulary_(std::move(vocabulary)), files_(std::move(files)) {
  if (language.grammar() == nullptr) return;
  legality_.emplace(*language.grammar(), vocabulary_.legality, vocabulary_.legality_origin);
  std::vector<Tree> trees;
  for (const std::string& file : files_) trees.push_back(WithoutComments(language, file));
  prelude_ = vocabulary_.prelude.value_or(PreambleOf(language, trees));
  if (language.profile().is_learned) junctions_.emplace(language);
  for (const Tree& tree : trees) {
    Cut(tree);
    if (junctions_ && tree.errors() == 0) junctions_->Add(tree);
  }
  for (auto& [kind, pieces] : pieces_) {
    std::ranges::sort(pieces, {},
                      [](const Piece& piece) { return std::tie(piece.tokens, piece.text); });
    pieces.erase(std::ranges::unique(pieces, {}, &Piece::text).begin(), pieces.end());
  }
}

void SeedPieces::Cut(const Tree& tree) {
  const std::vector<bool> in_preamble = Enclosed(language_.profile().preamble, tree);
  for (NodeId id = kRoot + 1; id < tree.size(); ++id) {
    const Node& node = tree[id];
    if (!node.named) continue;
    const size_t tokens = CountTokens(tree, id);
    if (tokens > kMaxDeclarationTokens || HasError(tree, id) || in_preamble[id]) continue;
    pairs_.emplace(tree[node.parent].kind, node.kind);
    if (tokens <= kMaxPieceTokens && node.span.size() <= kMaxPieceBytes)
      pieces_[node.kind].push_back({Dedented(tree, id), tokens});
    // Some grammars gather the declarations of a file in a node that has no tokens of its own.
    const bool is_gathered = node.parent != kRoot && tree[node.parent].parent == kRoot &&
                             tree[node.parent + 1].named && language_.profile().is_learned &&
                             language_.profile().containers.Matches(tree, node.parent);
    if (node.parent == kRoot || is_gathered) AddDeclaration(tree, id);
  }
}

void SeedPieces::AddDeclaration(const Tree& tree, NodeId id) {
  // Some grammars put a declaration's ';' beside it, and not into it.
  const NodeId next = tree[id].after;
  const bool terminated = next < tree.size() && tree[next].token && !tree[next].named;
  std::optional<Tree> whole = ParseLegal(prelude_ + Dedented(tree, id) +
                                         std::string(terminated ? tree.Text(next) : "") + "\n");
  if (whole) declarations_.push_back(language_.Parse(Respelled(*whole), &*whole));
}

const std::vector<Piece>* SeedPieces::PiecesOf(std::string_view kind) const {
  const auto found = pieces_.find(kind);
  return found == pieces_.end() ? nullptr : &found->second;
}

std::optional<Tree> SeedPieces::ParseLegal(std::string_view text, const Tree* like) const {
  std::optional<Tree> tree = language_.TryParse(text, like);
  if (!tree || (legality_ && !legality_->Allows(*tree))) return std::nullopt;
  // The lexer knows that a directive takes a whole line, which a grammar may not.
  if (legality_ && language_.profile().lexer && language_.Scan(text).errors() > 0)
    return std::nullopt;
  return tree;
}

std::string SeedPieces::Respelled(const Tree& tree) const {
  Edits edits = legality_ ? legality_->Respell(tree) : Edits();
  std::erase_if(edits, [this](const Edit& edit) { return edit.span.begin < prelude_.size(); });
  return Splice(tree.text(), AreDisjoint(edits) ? edits : Edits());
}

const std::vector<SortOfNodes>& SeedPieces::sorts() const {
  std::call_once(has_sorts_,
                 [this] { sorts_ = std::make_shared<std::vector<SortOfNodes>>(FindSorts(*this)); });
  return *sorts_;
}

}  // namespace fuzzd
