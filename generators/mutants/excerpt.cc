#include "generators/mutants/excerpt.h"

#include <algorithm>

#include <utility>
#include "generators/base/long_work.h"
#include "generators/pieces/seed_pieces.h"

namespace fuzzd {
namespace {

constexpr size_t kLargestExcerpt = 4000;
constexpr size_t kMostExcerpts = 1000;
// Of a block that does not lead to the statement.
constexpr size_t kStatementsKept = 2;

class Pruner {
 public:
  Pruner(const Language& language, const Tree& tree, bool neighbours)
      : language_(language),
        profile_(language.profile()),
        tree_(tree),
        attached_(profile_.Combine(std::nullopt).attached),
        neighbours_(neighbours) {}

  std::optional<Excerpt> Around(NodeId statement) {
    statement_ = statement;
    // Without a statement that it needs, it may not parse.
    for (const bool only_top_level : {false, true}) {
      Edits cuts;
      Prune(kRoot, only_top_level, cuts);
      SortEdits(cuts);
      const std::string text = Tidied(cuts);
      if (text.size() > kLargestExcerpt) return std::nullopt;
      if (std::optional<Tree> tree = language_.TryParse(text)) {
        const ByteOffset begin = tree_[statement].span.begin;
        const Edits moved = Rebase({{{begin, begin + 1}, ""}}, cuts);
        if (!moved.empty()) return Locate(std::move(*tree), moved[0].span.begin);
      }
    }
    return std::nullopt;
  }

 private:
  bool LeadsToIt(NodeId id) const { return id <= statement_ && statement_ < tree_[id].after; }

  std::string Tidied(const Edits& cuts) const {
    std::string text = Splice(tree_.text(), cuts);
    while (!text.empty() && IsSpace(text.back())) text.pop_back();
    return text + "\n";
  }

  std::vector<bool> ChooseKept(NodeId parent, const std::vector<NodeId>& children) const {
    std::vector<bool> kept(children.size(), true);
    std::vector<size_t> optional;
    for (size_t i = 0; i < children.size(); ++i) {
      if (IsStatement(profile_, tree_, children[i]) &&
          !profile_.preamble.Matches(tree_, children[i]))
        optional.push_back(i);
    }
    const size_t path =
        std::ranges::find_if(optional, [&](size_t i) { return LeadsToIt(children[i]); }) -
        optional.begin();
    // The first clause of a statement may be one that the others need.
    const bool has_clauses =
        parent != kRoot && IsStatement(profile_, tree_, parent) && !IsBracketed(tree_, parent);
    for (size_t at = 0; at < optional.size(); ++at) {
      const bool is_near = at == path || (neighbours_ && (at + 1 == path || at == path + 1));
      kept[optional[at]] =
          path == optional.size() ? at < kStatementsKept : is_near || (has_clauses && at == 0);
    }
    for (size_t i = 1; i < children.size(); ++i)
      kept[i] = kept[i] || (kept[i - 1] && attached_.Matches(tree_, children[i - 1]));
    for (size_t i = children.size(); i-- > 1;)
      kept[i - 1] = kept[i - 1] || (kept[i] && attached_.Matches(tree_, children[i - 1]));
    return kept;
  }

  // A child goes with the separator after it or, at the end of its list, with the one before.
  void Prune(NodeId parent, bool only_top_level, Edits& cuts) const {
    const std::vector<NodeId> children = NamedChildren(tree_, parent);
    const std::vector<bool> kept = ChooseKept(parent, children);
    if (parent == kRoot && !tree_.tokens().empty())
      cuts.push_back({{0, tree_[tree_.tokens()[0]].span.begin}, ""});
    for (size_t first = 0, end = 1; first < children.size(); first = end++) {
      if (kept[first]) {
        if (!only_top_level) Prune(children[first], false, cuts);
        continue;
      }
      while (end < children.size() && !kept[end]) ++end;
      const bool ends_list =
          end == children.size() || (first > 0 && !IsStatement(profile_, tree_, children[end]));
      if (!ends_list) {
        cuts.push_back({{tree_[children[first]].span.begin, tree_[children[end]].span.begin}, ""});
      } else if (first > 0) {
        cuts.push_back(
            {{tree_[children[first - 1]].span.end, tree_[children[end - 1]].span.end}, ""});
      }
    }
  }

  std::optional<Excerpt> Locate(Tree tree, ByteOffset begin) const {
    const auto found =
        std::ranges::find_if(tree.nodes().begin() + 1, tree.nodes().end(), [&](const Node& node) {
          return node.span.begin == begin && node.kind == tree_[statement_].kind;
        });
    if (found == tree.nodes().end()) return std::nullopt;
    const auto statement = static_cast<NodeId>(found - tree.nodes().begin());
    std::vector<NodeId> nodes;
    for (NodeId id = statement; id < tree[statement].after;) {
      const bool is_other = id != statement && IsStatement(profile_, tree, id);
      if (!is_other) nodes.push_back(id);
      id = is_other ? tree[id].after : id + 1;
    }
    return Excerpt{std::move(tree), statement, 0, std::move(nodes)};
  }

  const Language& language_;
  const Profile& profile_;
  const Tree& tree_;
  const Selector attached_;
  const bool neighbours_;
  NodeId statement_ = kRoot;
};

}  // namespace

bool IsStatement(const Profile& profile, const Tree& tree, NodeId id) {
  return id != kRoot && tree[id].named &&
         (tree[id].parent == kRoot || profile.statements.Matches(tree, id));
}

std::vector<Excerpt> ExcerptsOf(const Language& language, std::string_view seed, bool neighbours) {
  const Tree written = language.Parse(seed);
  const Tree bare = WithoutComments(language, seed);
  Pruner pruner(language, bare, neighbours);
  const LongWork work;
  std::vector<Excerpt> excerpts;
  for (NodeId id = kRoot + 1, tried = 0; id < bare.size() && std::cmp_less(tried, kMostExcerpts);
       ++id) {
    if (!IsStatement(language.profile(), bare, id)) continue;
    work.Check();
    ++tried;
    std::optional<Excerpt> excerpt = pruner.Around(id);
    const size_t token = bare.TokensBefore(bare[id].span.begin);
    if (!excerpt || token >= written.tokens().size()) continue;
    excerpt->offset = written[written.tokens()[token]].span.begin;
    excerpts.push_back(std::move(*excerpt));
  }
  return excerpts;
}

}  // namespace fuzzd
