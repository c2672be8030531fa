#include "generators/syntax/readable_part.h"

#include <map>
#include <span>
#include <utility>

#include "generators/base/edit.h"

namespace fuzzd {
namespace {

constexpr int kMaxQuestions = 400;

// A statement, together with what the grammar has split off its line as an error.
using Unit = std::vector<NodeId>;

class Search {
 public:
  Search(const Language& language, std::string_view text,
         const std::function<bool(std::string_view)>& reads)
      : profile_(language.profile()), tree_(language.Parse(text)), reads_(reads) {}

  std::optional<ReadablePart> Run() && {
    if (!Open(kRoot) || questions_ > kMaxQuestions) return std::nullopt;
    ReadablePart part{Text()};
    for (const auto& [unit, filler] : cut_)
      part.cut.insert(part.cut.end(), unit.begin(), unit.end());
    part.whole = std::move(tree_);
    return part;
  }

 private:
  std::string Text() const {
    Edits edits;
    for (const auto& [unit, filler] : cut_)
      edits.push_back({{tree_[unit.front()].span.begin, tree_[unit.back()].span.end}, filler});
    return Splice(tree_.text(), edits);
  }

  bool Reads() { return ++questions_ <= kMaxQuestions && reads_(Text()); }

  bool GoTogether(NodeId left, NodeId right) const {
    const Span between{tree_[left].span.end, tree_[right].span.begin};
    return (tree_[left].kind == "ERROR" || tree_[right].kind == "ERROR") &&
           between.In(tree_.text()).find_first_not_of(" \t") == std::string_view::npos &&
           !tree_.Text(left).ends_with(';');
  }

  // The outermost statements within a node. Of a file, all that it holds but its preamble.
  std::vector<Unit> StatementsIn(NodeId outer) const {
    std::vector<Unit> statements;
    for (NodeId id = outer + 1; id < tree_[outer].after;) {
      const Node& node = tree_[id];
      const bool is_preamble = profile_.preamble.Matches(tree_, id);
      const bool is_statement = (outer == kRoot && node.named) || node.layout ||
                                node.kind == "ERROR" || profile_.statements.Matches(tree_, id);
      if (is_statement && !is_preamble) {
        if (statements.empty() || !GoTogether(statements.back().back(), id))
          statements.emplace_back();
        statements.back().push_back(id);
      }
      id = is_statement || is_preamble ? node.after : id + 1;
    }
    return statements;
  }

  // Keeps a node without its statements, and then as many of them as can be read. A semicolon is
  // the first choice to stand for one, as it also keeps the neighbours apart.
  bool Open(NodeId outer) {
    const std::vector<Unit> statements = StatementsIn(outer);
    if (statements.empty()) return false;
    for (const std::string& filler : {std::string(";"), std::string(), profile_.shrink.atoms[0]}) {
      for (const Unit& unit : statements) cut_[unit] = filler;
      if (!Reads()) continue;
      Restore(statements, filler);
      return true;
    }
    for (const Unit& unit : statements) cut_.erase(unit);
    return false;
  }

  void Restore(std::span<const Unit> statements, const std::string& filler) {
    if (questions_ > kMaxQuestions) return;
    for (const Unit& unit : statements) cut_.erase(unit);
    if (Reads() || (statements.size() == 1 && statements[0].size() == 1 && Open(statements[0][0])))
      return;
    for (const Unit& unit : statements) cut_[unit] = filler;
    if (statements.size() == 1) return;
    Restore(statements.first(statements.size() / 2), filler);
    Restore(statements.subspan(statements.size() / 2), filler);
  }

  const Profile& profile_;
  Tree tree_;
  const std::function<bool(std::string_view)>& reads_;
  std::map<Unit, std::string> cut_;  // With what stands in their place.
  int questions_ = 0;
};

}  // namespace

std::optional<ReadablePart> FindReadablePart(const Language& language, std::string_view text,
                                             const std::function<bool(std::string_view)>& reads) {
  return Search(language, text, reads).Run();
}

}  // namespace fuzzd
