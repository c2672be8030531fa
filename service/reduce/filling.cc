#include "service/reduce/filling.h"

#include <fmt/format.h>

#include <algorithm>

#include "generators/base/regex.h"
#include "generators/syntax/seed.h"

namespace fuzzd {
namespace {

// A shrunk comment stays this long only to take up room.
constexpr size_t kLongComment = 32;
constexpr size_t kLongLine = 60;
constexpr size_t kMostCommentsToPair = 8;

std::string_view TextWithin(const Subject& subject, Span comment) {
  return BodyOf(subject, comment).In(subject.tree.text());
}

std::string_view SortOfComment(const Subject& subject, Span comment) {
  return IsBlock(subject, comment) ? "block" : "line";
}

std::string FormOfComment(const Subject& subject, Span comment, Span gap) {
  const std::string_view text = subject.tree.text();
  const bool ends_line =
      IsBlock(subject, comment) && HasNewline(Span{comment.end, gap.end}.In(text));
  return fmt::format("{}{}{}",
                     HasNewline(Span{gap.begin, comment.begin}.In(text)) ? "own-line " : "",
                     HasNewline(comment.In(text)) ? "multi" : SortOfComment(subject, comment),
                     ends_line ? " break" : "");
}

Strings FormsOfComments(const Subject& subject, std::span<const Span> comments, Span gap) {
  Strings forms;
  if (comments.size() > 2) {
    Strings sorts;
    for (const Span comment : comments) sorts.emplace_back(SortOfComment(subject, comment));
    forms.push_back(Join(sorts, "+"));
  }
  comments = comments.first(std::min(comments.size(), kMostCommentsToPair));
  for (size_t second = 1; second < comments.size(); ++second) {
    for (const Span first : comments.first(second)) {
      forms.push_back(fmt::format("{}+{}", SortOfComment(subject, first),
                                  SortOfComment(subject, comments[second])));
    }
  }
  for (const Span comment : comments) {
    const std::string form = FormOfComment(subject, comment, gap);
    if (comment.size() >= kLongComment) forms.push_back("long " + form);
    forms.push_back(form);
  }
  return forms;
}

std::string_view FormOfBlank(std::string_view blank) {
  if (blank.empty()) return "nothing";
  if (blank.starts_with(kBom)) return "byte-order mark";
  if (HasText(blank, "\r")) return "carriage return";
  const auto breaks = std::ranges::count(blank, '\n');
  if (breaks > 0) return breaks == 1 ? "break" : "blank line";
  if (HasText(blank, "\t")) return "tab";
  return blank.size() > 1 ? "spaces" : "space";
}

const Edit* WhitespaceProbeIn(const Subject& subject, Span gap) {
  if (subject.failing.relation != &Relation::kWhitespace) return nullptr;
  const Edits& probes = subject.failing.to_twin;
  const auto found =
      std::ranges::lower_bound(probes, gap.begin, {}, [](const Edit& one) { return one.span.end; });
  return found != probes.end() && found->span.begin <= gap.end ? &*found : nullptr;
}

}  // namespace

Strings FormsAt(const Subject& subject, size_t index) {
  const std::string_view text = subject.tree.text();
  const Span gap = subject.tree.GapSpan(index);
  const std::span<const Span> comments = CommentsIn(subject.tree, gap);
  Strings forms = FormsOfComments(subject, comments, gap);
  if (const Edit* probe = WhitespaceProbeIn(subject, gap)) {
    const std::string blank =
        fmt::format("{} for {}", FormOfBlank(probe->span.In(text)), FormOfBlank(probe->text));
    const std::string exact = forms.empty() ? blank : fmt::format("{} by {}", blank, forms[0]);
    forms.insert(forms.begin(), {exact, blank});
  }
  const auto breaks = std::ranges::count(gap.In(text), '\n');
  if (breaks > 1 && comments.empty()) forms.emplace_back("blank line");
  if (breaks > 0) forms.emplace_back("break");
  if (gap.size() > 0) forms.emplace_back("space");
  return forms;
}

bool IsTelling(const Subject& subject, size_t index) {
  const Tree& tree = subject.tree;
  const Span gap = tree.GapSpan(index);
  if (!CommentsIn(tree, gap).empty() || WhitespaceProbeIn(subject, gap) != nullptr) return true;
  const Surroundings around = Surroundings::Of(tree, index);
  if (gap.size() == 0) return false;
  // Some languages need the last line to be ended.
  if (around.left == kNoNode || around.right == kNoNode)
    return around.left == kNoNode || gap.In(tree.text()) != "\n";
  const auto breaks = std::ranges::count(gap.In(tree.text()), '\n');
  const auto is_statement = [&](NodeId token) {
    return subject.language.profile().statements.Matches(tree,
                                                         tree.ChildToward(around.parent, token));
  };
  if (around.parent == kRoot || is_statement(around.left) || is_statement(around.right))
    return breaks > 1;
  return breaks > 0 || (gap.begin > 0 && gap.end < tree.text().size() &&
                        IsWordByte(tree.text()[gap.begin - 1]) != IsWordByte(tree.text()[gap.end]));
}

std::string MarkAt(const Subject& subject, size_t index) {
  static const Regex kLetterOrBlank(R"(\b[a-z]\b|\s)");
  static const Regex kProse(R"([\w\s,.])");
  std::string mark;
  for (const Span comment : CommentsIn(subject.tree, subject.tree.GapSpan(index))) {
    mark += (comment.size() >= kLongComment || HasLongLine(subject.tree.text()) ? kProse
                                                                                : kLetterOrBlank)
                .Replace(std::string(TextWithin(subject, comment)), "");
  }
  for (const NodeId token : subject.tree.tokens()) {
    const std::string_view name = subject.tree.Text(token);
    if (subject.tree[token].named && name.size() > 2 && IsLetter(name[0]))
      mark = ReplaceAll(mark, name, "");
  }
  return mark;
}

Strings OtherFillings(const Subject& subject, size_t index) {
  const CommentSyntax& syntax = SyntaxOf(subject);
  const std::string_view text = subject.tree.text();
  const Span gap = subject.tree.GapSpan(index);
  const std::span<const Span> comments = CommentsIn(subject.tree, gap);
  if (const Edit* probe = WhitespaceProbeIn(subject, gap)) {
    const std::string_view form = FormOfBlank(probe->span.In(text));
    return comments.empty() && (form == "tab" || form == "spaces") ? Strings{"\t", "    "}
                                                                   : Strings();
  }
  if (comments.empty() || comments.size() > 2) return {};
  const std::string next = fmt::format("\n{}", Indentation(text, gap.end));
  // Each with what has to follow it.
  const auto sorts_of = [&](Span comment) {
    const std::string body = ReplaceAll(TextWithin(subject, comment), "\n", " ");
    Strings sorts;
    if (!syntax.line.empty()) sorts.push_back(syntax.line + body + next);
    if (!syntax.block_open.empty()) sorts.push_back(syntax.block_open + body + syntax.block_close);
    return sorts;
  };
  Strings fillings;
  if (comments.size() == 2) {
    const std::string lead = HasNewline(Span{gap.begin, comments[0].begin}.In(text)) ? next : " ";
    for (const std::string& first : sorts_of(comments[0])) {
      for (const std::string& second : sorts_of(comments[1]))
        fillings.push_back(fmt::format("{}{}{}", lead, first, second));
    }
    return fillings;
  }
  Strings forms = sorts_of(comments[0]);
  if (!syntax.block_open.empty()) {
    const std::string block = forms.back();
    const std::string multi =
        std::string(block).insert(block.size() - syntax.block_close.size(), next);
    forms.insert(forms.end(), {block + next, multi, multi + next});
  }
  for (const std::string& form : forms) fillings.insert(fillings.end(), {" " + form, next + form});
  return fillings;
}

bool HasLongLine(std::string_view text) {
  return std::ranges::any_of(Split(text, '\n'),
                             [](const std::string& line) { return line.size() >= kLongLine; });
}

bool IsScatteredIn(std::string_view part, std::string_view text) {
  for (const char byte : text) {
    if (part.starts_with(byte)) part.remove_prefix(1);
  }
  return part.empty();
}

}  // namespace fuzzd
