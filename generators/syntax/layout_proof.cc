#include "generators/syntax/layout_proof.h"

#include <algorithm>
#include <tuple>
#include <vector>

namespace fuzzd {
namespace {

bool IsOneOf(char c, std::string_view bytes) { return bytes.find(c) != std::string_view::npos; }

// A grammar reads by context, and so may part two tokens that the language would read as one.
bool MayFuse(std::string_view left, std::string_view right) {
  constexpr std::string_view kAlwaysAlone = "()[]{},;";
  constexpr std::string_view kQuotes = "\"'`";
  const char before = left.back();
  const char after = right.front();
  if (IsOneOf(before, kAlwaysAlone) || IsOneOf(after, kAlwaysAlone)) return false;
  if (IsWordByte(before) == IsWordByte(after))
    return IsWordByte(before) || IsOneOf(before, kQuotes) == IsOneOf(after, kQuotes);
  const char sign = IsWordByte(before) ? after : before;
  const bool is_number = IsDigit(IsWordByte(before) ? left.front() : after);
  return IsOneOf(sign, kQuotes) || IsOneOf(sign, "#@$\\") || (sign == '.' && is_number);
}

// Where some line breaks have a meaning, the profile's lists hold only the common cases.
bool BreakMayMatter(const LineRules& rules, std::string_view left, std::string_view right) {
  if (rules.ForbidsBreakAfter(left) || Contains(rules.never_before, right)) return true;
  if (rules.end_statements || (rules.never_after.empty() && rules.never_before.empty()))
    return false;
  return !IsOneOf(left.back(), "([{,;") && !IsOneOf(right.front(), ")]},;");
}

// For each comment that is syntax: how many tokens come before it, its text, and the lines after
// it.
std::vector<std::tuple<size_t, std::string_view, ptrdiff_t>> MeaningfulComments(
    const Regex& meaningful, const Tree& tree) {
  std::vector<std::tuple<size_t, std::string_view, ptrdiff_t>> places;
  for (const Span comment : tree.comments()) {
    const std::string_view text = comment.In(tree.text());
    if (!meaningful.Finds(text)) continue;
    const size_t index = tree.TokensBefore(comment.begin);
    const Span rest{comment.end, tree.GapSpan(index).end};
    places.emplace_back(index, text, std::ranges::count(rest.In(tree.text()), '\n'));
  }
  return places;
}

}  // namespace

bool DifferOnlyInLayout(const Profile& profile, const Tree& one, const Tree& other) {
  if (one.text() == other.text()) return true;
  if (!profile.lines.free_form || one.errors() > 0 || other.errors() > 0 ||
      one.digest() != other.digest() || one.tokens().size() != other.tokens().size())
    return false;
  std::string_view left;
  for (size_t i = 0; i < one.tokens().size(); ++i) {
    const std::string_view right = one.Text(one.tokens()[i]);
    if (right != other.Text(other.tokens()[i])) return false;
    const std::string_view gap = one.GapSpan(i).In(one.text());
    const std::string_view other_gap = other.GapSpan(i).In(other.text());
    if (i > 0 && gap != other_gap) {
      if (gap.empty() != other_gap.empty() && MayFuse(left, right)) return false;
      if (HasNewline(gap) != HasNewline(other_gap) && BreakMayMatter(profile.lines, left, right))
        return false;
    }
    left = right;
  }
  const Regex& meaningful = profile.comments.meaningful;
  return meaningful.empty() ||
         MeaningfulComments(meaningful, one) == MeaningfulComments(meaningful, other);
}

}  // namespace fuzzd
