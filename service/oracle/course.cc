#include "service/oracle/course.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>

#include "service/oracle/layout.h"

namespace fuzzd {
namespace {

// The most telling first.
enum class Course : uint8_t { kWrapped, kBack, kForward, kUp };

constexpr std::array<std::string_view, 4> kCourseTexts = {
    "wraps a comment", "carries a comment back past code", "carries a comment forward past code",
    kPullsUp};

bool IsWordy(char c) { return IsLetter(c) || IsDigit(c); }

struct Placed {
  std::string_view text;
  bool starts_line = false;
  ByteOffset letters = 0;  // Of the code before it.
  size_t signs = 0;        // Tokens between the last of those letters and it.
  std::string_view left;
  std::string_view right;

  std::string_view FirstWord() const {
    const auto* const begin = std::ranges::find_if(text, IsWordy);
    return {begin, std::find_if_not(begin, text.end(), IsWordy)};
  }
};

Placed Place(const Tree& tree, const CodeRuler& ruler, Span comment) {
  const std::vector<NodeId>& tokens = tree.tokens();
  const size_t index = tree.TokensBefore(comment.begin);
  const Span before = SpanOf(LineStart(tree.text(), comment.begin), comment.begin);
  Placed placed{comment.In(tree.text()), Trim(before.In(tree.text())).empty(),
                ruler.At(comment.begin)};
  if (index > 0) placed.left = tree[tokens[index - 1]].kind;
  if (index < tokens.size()) placed.right = tree[tokens[index]].kind;
  while (placed.signs < index &&
         std::ranges::none_of(tree.Text(tokens[index - 1 - placed.signs]), IsLetter)) {
    ++placed.signs;
  }
  return placed;
}

// Only those that can be told from all others by their first word.
std::map<std::string_view, Placed> CommentsByWord(const Tree& tree) {
  const CodeRuler ruler(tree);
  std::map<std::string_view, Placed> comments;
  std::vector<std::string_view> repeated = {""};
  for (const Span comment : tree.comments()) {
    const Placed placed = Place(tree, ruler, comment);
    if (!comments.emplace(placed.FirstWord(), placed).second)
      repeated.push_back(placed.FirstWord());
  }
  for (const std::string_view word : repeated) comments.erase(word);
  return comments;
}

std::optional<Course> CourseOf(const Placed& was, const Placed& is) {
  if (std::ranges::count_if(is.text, IsWordy) < std::ranges::count_if(was.text, IsWordy) ||
      std::ranges::count(is.text, '\n') > std::ranges::count(was.text, '\n')) {
    return Course::kWrapped;
  }
  // One new neighbour is only a separator or a parenthesis that came or went.
  if (is.letters != was.letters || (is.left != was.left && is.right != was.right)) {
    return std::pair(is.letters, is.signs) < std::pair(was.letters, was.signs) ? Course::kBack
                                                                               : Course::kForward;
  }
  return was.starts_line && !is.starts_line ? std::optional(Course::kUp) : std::nullopt;
}

bool Explains(Course course, const Placed& was, const Placed& is, const Violation& violation) {
  const bool is_carried = course == Course::kBack || course == Course::kForward;
  if (violation.oracle == Oracle::kCommentReordered) return is_carried;
  // The text of a comment is printed by one routine, wherever the comment has come to stand.
  if (violation.detail == kCommentTextChanges) return course == Course::kWrapped;
  // A comment that hops over one token with each pass is mishandled by the code for that token.
  const bool hops = is.left == was.right || is.right == was.left;
  return !is_carried || !hops || !violation.detail.starts_with(kCommentMoves);
}

}  // namespace

std::string_view WithoutSides(std::string_view symptom) {
  return symptom.substr(0, symptom.find(" between "));
}

std::string SequelOf(std::string_view symptom) {
  if (!HasText(symptom, "comment")) return ", and the second lays that code out anew";
  return fmt::format(", and then {}",
                     symptom.starts_with(kCommentMoves) ? kCommentMoves : WithoutSides(symptom));
}

bool CourseMayExplain(const Violation& violation) {
  return violation.oracle == Oracle::kNonIdempotent ||
         violation.oracle == Oracle::kCommentReordered;
}

void BlameCourse(const CommentSyntax& syntax, const Tree& input, const Tree& output,
                 Violation& violation) {
  const auto is_near = [&](const Placed& comment) {
    return std::ranges::any_of(violation.spots, [&](const Spot& spot) {
      return spot.code.begin <= comment.letters && comment.letters <= spot.code.end;
    });
  };
  const std::map<std::string_view, Placed> printed = CommentsByWord(output);
  std::set<Course> blamed;
  for (const auto& [word, was] : CommentsByWord(input)) {
    const auto is = printed.find(word);
    if (is == printed.end() || (!is_near(was) && !is_near(is->second))) continue;
    const std::optional<Course> course = CourseOf(was, is->second);
    // A comment that fits within a line is moved by a rule for its construct, and not of necessity.
    const bool within_line = !syntax.block_open.empty() &&
                             was.text.starts_with(syntax.block_open) && !was.starts_line &&
                             !HasNewline(was.text);
    if (!course || (within_line && course != Course::kWrapped)) continue;
    if (Explains(*course, was, is->second, violation)) blamed.insert(*course);
  }
  if (blamed.empty()) return;
  const Course course = *blamed.begin();
  const std::string cause =
      fmt::format("the first pass {}", kCourseTexts[static_cast<size_t>(course)]);
  const bool has_sequel = violation.oracle == Oracle::kNonIdempotent &&
                          course != Course::kWrapped &&
                          (course == Course::kUp || !HasText(violation.detail, "comment"));
  violation.detail = cause + (has_sequel ? SequelOf(violation.detail) : "");
  violation.note = cause + "; " + violation.note;
  violation.detail_names_cause = true;
}

}  // namespace fuzzd
