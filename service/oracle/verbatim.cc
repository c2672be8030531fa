#include "service/oracle/verbatim.h"

#include <algorithm>

#include "generators/mutants/excerpt.h"
#include "generators/syntax/seed.h"
#include "service/oracle/layout.h"

namespace fuzzd {
namespace {

bool StartsLine(std::string_view text, size_t offset) {
  return LineStart(text, offset) + Indentation(text, offset).size() == offset;
}

bool EndsLine(std::string_view text, size_t offset) {
  return Trim(SpanOf(offset, LineEnd(text, offset)).In(text)).empty();
}

// One of the statements of a file or a block, and not a clause or the body of another.
bool IsInBlock(const Profile& profile, const Tree& tree, NodeId id) {
  const NodeId parent = tree[id].parent;
  return IsStatement(profile, tree, id) && !tree[id].error &&
         (parent == kRoot || tree[parent + 1].kind == "{" ||
          (!IsStatement(profile, tree, parent) && tree[parent + 1].named));
}

// Targets add and drop the separator.
Span WithoutSeparator(const Tree& tree, Span span) {
  while (span.size() > 0 && HasText(";, \t\r\n", tree.text().substr(span.end - 1, 1))) --span.end;
  return span;
}

class DirectiveReader {
 public:
  DirectiveReader(const TargetLanguage& lang, const Tree& tree)
      : profile_(lang.language().profile()),
        attached_(lang.rewrites().attached),
        tree_(tree),
        text_(tree.text()) {}

  void Read(const Directive& directive, std::vector<Span>& kept) const {
    if (directive.is_code) return ReadCode(directive, kept);
    for (const Span comment : tree_.comments()) {
      if (!Says(comment, directive.text) || !EndsLine(text_, comment.end)) continue;
      const size_t gap = tree_.TokensBefore(comment.begin);
      if (!StartsLine(text_, comment.begin)) {
        if (directive.keeps == Directive::Keeps::kLine)
          kept.push_back(SimpleStatementBefore(gap, comment));
        continue;
      }
      const NodeId next = StatementAfter(gap);
      const bool is_last = Trim(Span{comment.end, tree_.GapSpan(gap).end}.In(text_)).empty();
      if (next == kNoNode || !is_last || directive.not_before.Matches(tree_, next) ||
          Indentation(text_, comment.begin) != Indentation(text_, tree_[next].span.begin))
        continue;
      if (directive.keeps == Directive::Keeps::kNext) kept.push_back(tree_[next].span);
      if (!directive.on.empty()) kept.push_back(RegionFrom(next, directive.on));
    }
  }

 private:
  bool Says(Span comment, const std::string& words) const {
    const std::string_view text = Trim(comment.In(text_));
    const CommentSyntax& syntax = profile_.comments;
    return text == fmt::format("{} {}", syntax.line, words) ||
           text == fmt::format("{} {} {}", syntax.block_open, words, syntax.block_close);
  }

  NodeId StatementAfter(size_t gap) const {
    const Surroundings around = Surroundings::Of(tree_, gap);
    if (around.right == kNoNode) return kNoNode;
    for (NodeId id = tree_.ChildToward(around.parent, around.right); id <= around.right; ++id) {
      if (IsStatement(profile_, tree_, id)) return IsInBlock(profile_, tree_, id) ? id : kNoNode;
    }
    return kNoNode;
  }

  Span SimpleStatementBefore(size_t gap, Span comment) const {
    NodeId id = gap == 0 ? kRoot : tree_.tokens()[gap - 1];
    while (id != kRoot && !IsStatement(profile_, tree_, id)) id = tree_[id].parent;
    const Span span = tree_[id].span;
    const bool is_whole_line = id != kRoot && IsInBlock(profile_, tree_, id) &&
                               StartsLine(text_, span.begin) && span.end <= comment.begin &&
                               !HasNewline(Span{span.begin, comment.begin}.In(text_));
    return is_whole_line ? span : Span();
  }

  // The statements of its block that end before the next comment that switches on.
  Span RegionFrom(NodeId first, const std::string& on) const {
    Span region{tree_[first].span.begin, tree_[first].span.begin};
    const size_t end = std::min(text_.find(on, region.begin), text_.size());
    for (NodeId id = first; id < tree_[tree_[first].parent].after && tree_[id].span.end <= end;
         id = tree_[id].after) {
      if (IsStatement(profile_, tree_, id)) region.end = tree_[id].span.end;
    }
    return region;
  }

  void ReadCode(const Directive& directive, std::vector<Span>& kept) const {
    for (NodeId id = kRoot + 1; id < tree_.size() && directive.keeps == Directive::Keeps::kNext;
         ++id) {
      if (tree_.Text(id) != directive.text) continue;
      NodeId next = tree_[id].after;
      while (next < tree_.size() && attached_.Matches(tree_, next)) next = tree_[next].after;
      if (next < tree_.size() && tree_[next].parent == tree_[id].parent &&
          IsInBlock(profile_, tree_, next))
        kept.push_back(tree_[next].span);
    }
  }

  const Profile& profile_;
  const Selector& attached_;
  const Tree& tree_;
  const std::string_view text_;
};

// Declarations of one kind in a row that the target sorts, and so may rewrite as a whole. A blank
// line ends no run, as a target may regroup the items, like clang-format in Google's style.
std::vector<Span> SortedRuns(const TargetLanguage& lang, const Tree& tree) {
  std::vector<Span> runs;
  for (NodeId before = kNoNode; const NodeId id : tree.Children(kRoot)) {
    const bool is_sorted = lang.spec().sorts.Matches(tree, id);
    if (is_sorted && (before == kNoNode || tree[before].kind != tree[id].kind))
      runs.push_back(tree[id].span);
    if (is_sorted) runs.back().end = tree[id].span.end;
    before = is_sorted ? id : kNoNode;
  }
  return runs;
}

std::string Unindented(std::string_view text) {
  static const Regex kIndentation(R"(\n[ \t]+)");
  return kIndentation.Replace(std::string(text), "\n");
}

size_t Occurrences(std::string_view text, std::string_view part) {
  return (text.size() - ReplaceAll(text, part, "").size()) / part.size();
}

}  // namespace

std::vector<Span> SpansKeptByDirectives(const TargetLanguage& lang, const Tree& input) {
  std::vector<Span> kept;
  const DirectiveReader reader(lang, input);
  for (const Directive& directive : lang.spec().directives) {
    if (input.errors() == 0) reader.Read(directive, kept);
  }
  return kept;
}

std::vector<Span> SpansOutsideRange(const TargetLanguage& lang, const Tree& input, Span range) {
  const Profile& profile = lang.language().profile();
  const std::string_view text = input.text();
  const auto lines_of = [&](Span span) {
    return SpanOf(LineStart(text, span.begin), LineEnd(text, span.end));
  };
  const auto meets = [](Span a, Span b) { return a.begin <= b.end && b.begin <= a.end; };
  // A target may widen the range to whole lines, and to the declarations on those.
  Span reach = lines_of(range);
  for (const NodeId id : input.Children(kRoot)) {
    const Span lines = lines_of(input[id].span);
    if (meets(lines, reach))
      reach = {std::min(reach.begin, lines.begin), std::max(reach.end, lines.end)};
  }
  for (const Span list : SortedRuns(lang, input)) {
    if (meets(list, reach))
      reach = {std::min(reach.begin, list.begin), std::max(reach.end, list.end)};
  }
  std::vector<Span> outside;
  for (const NodeId id : input.Children(kRoot)) {
    if (input.errors() == 0 && IsStatement(profile, input, id) && !meets(input[id].span, reach))
      outside.push_back(input[id].span);
  }
  return outside;
}

std::optional<Violation> CheckKept(const Tree& input, const std::vector<Span>& kept,
                                   std::string_view output) {
  const std::array<std::string, 2> outputs = {WithPlainEncoding(output),
                                              Unindented(WithPlainEncoding(output))};
  // By whether it is in a block, as the same code may be kept in several places.
  std::map<std::pair<bool, std::string>, std::set<ByteOffset>> places;
  for (const Span whole : kept) {
    const Span span = WithoutSeparator(input, whole);
    const std::string text = WithPlainEncoding(span.In(input.text()));
    const bool is_nested = LineStart(input.text(), span.begin) != span.begin;
    if (!text.empty()) places[{is_nested, is_nested ? Unindented(text) : text}].insert(span.begin);
  }
  Violation violation{Oracle::kVerbatimChanged};
  for (const auto& [key, offsets] : places) {
    if (Occurrences(outputs[static_cast<size_t>(key.first)], key.second) >= offsets.size())
      continue;
    violation.note =
        fmt::format("the output does not keep '{}' as it is written", OneLine(key.second, 60));
    for (const ByteOffset offset : offsets) violation.spots.push_back(SpotAt(input, offset));
  }
  return violation.spots.empty() ? std::nullopt : std::optional(violation);
}

}  // namespace fuzzd
