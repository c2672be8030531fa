#include "generators/syntax/grammar.h"

#include <malloc.h>
#include <tree_sitter/api.h>

#include <algorithm>
#include <set>

#include "generators/base/error.h"
#include "generators/base/hash.h"
#include "generators/syntax/raw_parse.h"

namespace fuzzd {
namespace {

// tree-sitter's tree takes about a hundred times the size of its text.
constexpr size_t kMaxReusedBytes = 128 << 10;

TSPoint PointAt(std::string_view text, size_t offset) {
  return {static_cast<uint32_t>(std::ranges::count(text.substr(0, offset), '\n')),
          static_cast<uint32_t>(offset - LineStart(text, offset))};
}

// A copy of `tree`, told that all between the texts' common prefix and suffix has changed.
RawTree EditedCopy(const TSTree* tree, std::string_view from, std::string_view to) {
  const size_t prefix = std::ranges::mismatch(from, to).in1 - from.begin();
  const size_t most = std::min(from.size(), to.size()) - prefix;
  size_t suffix = 0;
  while (suffix < most && from[from.size() - 1 - suffix] == to[to.size() - 1 - suffix]) ++suffix;
  const Span old_span = SpanOf(prefix, from.size() - suffix);
  const Span new_span = SpanOf(prefix, to.size() - suffix);
  const TSInputEdit edit{old_span.begin,
                         old_span.end,
                         new_span.end,
                         PointAt(from, prefix),
                         PointAt(from, old_span.end),
                         PointAt(to, new_span.end)};
  RawTree copy(ts_tree_copy(tree), ts_tree_delete);
  ts_tree_edit(copy.get(), &edit);
  return copy;
}

// Where a line's end closes a construct, grammars insist on one at the end of the file too.
std::string Terminated(std::string_view text, const LineRules& rules) {
  const bool needed = (rules.end_statements || !rules.directive.empty()) && !text.ends_with('\n');
  return std::string(text).append(needed ? "\n" : "");
}

uint64_t Digest(const Tree& tree) {
  uint64_t digest = tree.errors();
  for (NodeId id = kRoot + 1; id < tree.size(); ++id) {
    const Node& node = tree[id];
    digest = Hash64(node.token ? tree.Text(id) : node.kind, Mix(digest, node.after));
  }
  return digest;
}

}  // namespace

// Copies a tree-sitter tree into a Tree, without recursion: inputs may nest deeply.
class Grammar::Walk {
 public:
  Walk(const Grammar& grammar, std::string_view text, TSNode root)
      : grammar_(grammar),
        builder_(text, SymbolOf(root).kind),
        cursor_(ts_tree_cursor_new(root)),
        done_(text.starts_with(kBom) ? kBom.size() : 0) {
    if (ts_node_is_error(root)) builder_.MarkError();
  }
  Walk(const Walk&) = delete;
  Walk& operator=(const Walk&) = delete;
  ~Walk() { ts_tree_cursor_delete(&cursor_); }

  Tree Run() {
    for (bool more = ts_tree_cursor_goto_first_child(&cursor_); more;) {
      more = Enter(ts_tree_cursor_current_node(&cursor_)) || Advance();
    }
    CatchUp(static_cast<ByteOffset>(builder_.text().size()));
    return std::move(builder_).Finish();
  }

 private:
  struct OpenNode {
    ByteOffset end = 0;
    bool no_gaps = false;
  };

  const Symbol& SymbolOf(TSNode node) const {
    static constexpr Symbol kError{.kind = "ERROR", .named = true};
    const TSSymbol symbol = ts_node_symbol(node);
    return symbol < grammar_.symbols_.size() ? grammar_.symbols_[symbol] : kError;
  }

  // Returns whether the cursor moved down to a child.
  bool Enter(TSNode node) {
    const Symbol& symbol = SymbolOf(node);
    // The parser may have seen one more newline than the text has.
    const auto size = static_cast<ByteOffset>(builder_.text().size());
    const Span span{std::min(ts_node_start_byte(node), size),
                    std::min(ts_node_end_byte(node), size)};
    const bool leaf = symbol.comment || symbol.atomic || ts_node_child_count(node) == 0;
    CatchUp(span.begin);
    if (leaf) {
      if (ts_node_has_error(node) || ts_node_is_error(node)) builder_.MarkError();
      Leaf(symbol, span);
      return false;
    }
    builder_.Open(symbol.kind, symbol.named);
    if (ts_node_is_error(node)) builder_.MarkError();
    open_.push_back({span.end, symbol.no_gaps});
    return ts_tree_cursor_goto_first_child(&cursor_);
  }

  bool Advance() {
    while (!ts_tree_cursor_goto_next_sibling(&cursor_)) {
      if (open_.empty()) return false;
      ts_tree_cursor_goto_parent(&cursor_);
      CatchUp(open_.back().end);
      open_.pop_back();
      builder_.Close();
    }
    return true;
  }

  // Grammars hide some tokens. Whatever no node covers is a token too, unless it is blank.
  void CatchUp(ByteOffset offset) {
    static constexpr Symbol kHidden{.kind = "text"};
    if (offset > done_) Leaf(kHidden, {done_, offset});
  }

  void Leaf(const Symbol& symbol, Span span) {
    span.begin = std::min(std::max(span.begin, done_), span.end);
    done_ = std::max(done_, span.end);
    const bool blanks_count = !open_.empty() && open_.back().no_gaps;
    if (symbol.comment || !blanks_count) span = Trimmed(span);
    if (span.size() == 0) return;
    if (symbol.comment) {
      builder_.Comment(span);
    } else {
      builder_.Token(symbol.kind, span, symbol.named);
    }
  }

  Span Trimmed(Span span) const {
    const std::string_view text = builder_.text();
    const std::string& continuation = grammar_.profile_.lines.continuation;
    while (span.size() > 0) {
      const std::string_view rest = span.In(text);
      if (IsSpace(rest.front())) {
        ++span.begin;
      } else if (!continuation.empty() && rest.starts_with(continuation) &&
                 rest.substr(continuation.size()).find_first_of("\r\n") == 0) {
        span.begin += continuation.size();
      } else {
        break;
      }
    }
    while (span.size() > 0 && IsSpace(text[span.end - 1])) --span.end;
    return span;
  }

  const Grammar& grammar_;
  TreeBuilder builder_;
  TSTreeCursor cursor_;
  std::vector<OpenNode> open_;
  ByteOffset done_;
};

Grammar::Grammar(const TSLanguage* language, const Profile& profile)
    : language_(language), profile_(profile) {
  const uint32_t abi = ts_language_abi_version(language);
  if (abi < TREE_SITTER_MIN_COMPATIBLE_LANGUAGE_VERSION || abi > TREE_SITTER_LANGUAGE_VERSION) {
    Fail("the grammar of {} has ABI {}; generate it again for ABI {} to {}", profile.name, abi,
         TREE_SITTER_MIN_COMPATIBLE_LANGUAGE_VERSION, TREE_SITTER_LANGUAGE_VERSION);
  }
  for (uint32_t id = 0; id < ts_language_symbol_count(language); ++id) {
    const std::string_view kind = ts_language_symbol_name(language, id);
    const bool named = ts_language_symbol_type(language, id) == TSSymbolTypeRegular;
    symbols_.push_back({kind, named, named && profile.comments.kinds.MatchesKind(kind),
                        named && profile.atomic.MatchesKind(kind),
                        named && profile.no_gaps.MatchesKind(kind)});
  }
}

Tree Grammar::Parse(std::string_view text, const Tree* like) const {
  return *Read(text, like, true);
}

std::optional<Tree> Grammar::TryParse(std::string_view text, const Tree* like) const {
  return Read(text, like, false);
}

std::optional<Tree> Grammar::Read(std::string_view text, const Tree* like, bool recovers) const {
  // Error recovery depends on which nodes are reused, so only clean trees are.
  const bool reuse = like != nullptr && like->reusable_ && like->errors() == 0;
  const std::string source = Terminated(text, profile_.lines);
  const RawTree old =
      reuse ? EditedCopy(like->reusable_.get(), Terminated(like->text(), profile_.lines), source)
            : RawTree(nullptr, ts_tree_delete);
  RawTree parsed = ParseRaw(language_, source, old.get(), recovers);
  if (!parsed) return std::nullopt;
  const TSNode root = ts_tree_root_node(parsed.get());
  Tree tree = Walk(*this, text, root).Run();
  // A missing token that the grammar hides has no node.
  if (tree.errors_ == 0 && ts_node_has_error(root)) tree.errors_ = 1;
  if (reuse && tree.errors_ > 0) return Parse(text, nullptr);
  tree.digest_ = Digest(tree);
  if (text.size() <= kMaxReusedBytes) {
    tree.reusable_ = std::move(parsed);
  } else {
    // Its many small blocks are of no use to the large arrays that come next.
    parsed.reset();
    malloc_trim(0);
  }
  return tree;
}

Strings Grammar::AllKinds() const {
  Strings kinds = {"text", "ERROR"};
  for (size_t id = 0; id < symbols_.size(); ++id) {
    if (ts_language_symbol_type(language_, id) <= TSSymbolTypeAnonymous)
      kinds.emplace_back(symbols_[id].kind);
  }
  return kinds;
}

Strings Grammar::NamedKinds() const {
  std::set<std::string> kinds;
  for (const Symbol& symbol : symbols_) {
    if (symbol.named) kinds.emplace(symbol.kind);
  }
  return {kinds.begin(), kinds.end()};
}

Strings Grammar::Literals() const {
  Strings literals;
  for (uint32_t id = 0; id < symbols_.size(); ++id) {
    if (ts_language_symbol_type(language_, id) == TSSymbolTypeAnonymous)
      literals.emplace_back(symbols_[id].kind);
  }
  return literals;
}

}  // namespace fuzzd
