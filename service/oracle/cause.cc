#include "service/oracle/cause.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "generators/syntax/seed.h"
#include "service/oracle/course.h"
#include "service/oracle/layout.h"

namespace fuzzd {
namespace {

// An input stays this long only if it has to overflow a line. Its comments then only take up room.
constexpr size_t kLongInput = 72;

size_t CountTokens(const Tree& tree, std::string_view text) {
  return std::ranges::count_if(tree.tokens(), [&](NodeId id) { return tree.Text(id) == text; });
}

size_t CountQuoted(const Tree& tree) {
  return std::ranges::count_if(tree.tokens(), [&](NodeId id) {
    return tree.Text(id).size() > 1 &&
           (tree.Text(id).ends_with('"') || tree.Text(id).ends_with('\''));
  });
}

class Passes {
 public:
  Passes(const Language& language, std::string_view input, const Verdict& verdict)
      : language_(language),
        verdict_(verdict),
        input_(language.Parse(input)),
        output_(language.Parse(verdict.first->output)) {}

  std::optional<std::string> WhyUnstable(const Violation& violation) const {
    const std::string& symptom = violation.detail;
    const bool of_comment = HasText(symptom, "comment");
    const auto then = [&](std::string_view deed) {
      return fmt::format("the first pass {}{}", deed, SequelOf(symptom));
    };
    if (CountQuoted(output_) > CountQuoted(input_)) return "the first pass splits a string";
    if (symptom == kCommentTextChanges) return std::nullopt;
    if (violation.grows && symptom.starts_with(kSpacingChanges))
      return symptom + " with every pass";
    if (PullsUp()) return then(kPullsUp);
    if (const auto deed = Baring()) return "the first pass " + *deed;
    if (JoinsLines()) return then("joins lines of code");
    if (ReindentsComment()) return "the first pass re-indents a comment of several lines";
    if (symptom.starts_with(kCommentMoves) && HopsOverComma()) return symptom + " past a comma";
    if (of_comment && input_.comments().size() > 1)
      return std::string(WithoutSides(symptom)) + " among several comments";
    if (!of_comment && (input_.comments().empty() || input_.text().size() > kLongInput)) {
      if (const auto statement = StatementThatChanges()) return symptom + " in " + *statement;
    }
    return std::nullopt;
  }

  // Two comments within a line are swapped by the rule for their construct. Others are sorted into
  // those that lead and those that trail, alike in all constructs.
  std::optional<std::string> WhyReordered() const {
    if (input_.comments().size() != 2) return std::nullopt;
    const Span first = input_.comments()[0];
    const Span second = input_.comments()[1];
    if (IsWithinLine(first) && IsWithinLine(second)) return std::nullopt;
    const size_t at = output_.text().find(first.In(input_.text()));
    if (!IsBlock(first) && at != std::string_view::npos &&
        HasText(SpanOf(LineStart(output_.text(), at), at).In(output_.text()),
                FirstLine(second.In(input_.text())))) {
      return "a line comment is held back to the end of the line";
    }
    return fmt::format("{} is put after {}", FormOf(first), FormOf(second));
  }

  std::optional<std::string> WhyUnparsable() const {
    if (const auto deed = Baring()) return "the first pass " + *deed;
    if (IsCommentKept() && LeftKind(input_, Around(input_, input_.comments()[0])) == "," &&
        CountTokens(output_, ",") < CountTokens(input_, ",")) {
      return "the first pass drops the comma before a comment";
    }
    return std::nullopt;
  }

 private:
  // Whether the only comment is still one, and has swallowed no code.
  bool IsCommentKept() const {
    return input_.comments().size() == 1 && output_.comments().size() == 1 &&
           Trim(input_.comments()[0].In(input_.text())).back() ==
               Trim(output_.comments()[0].In(output_.text())).back();
  }

  std::optional<std::string> Baring() const {
    if (!IsCommentKept()) return std::nullopt;
    const Surroundings was = Around(input_, input_.comments()[0]);
    const Surroundings is = Around(output_, output_.comments()[0]);
    const bool has_fewer = CountTokens(output_, "(") < CountTokens(input_, "(");
    const bool is_open = RightKind(output_, is) != ")" && RightKind(output_, is) != ",";
    if (RightKind(input_, was) == ")" && LeftKind(input_, was) == LeftKind(output_, is) &&
        (has_fewer || is_open)) {
      return "drops the parenthesis after a comment";
    }
    if (LeftKind(input_, was) == "(" && has_fewer) return "drops the parenthesis before a comment";
    return std::nullopt;
  }

  static Surroundings Around(const Tree& tree, Span comment) {
    return Surroundings::Of(tree, tree.TokensBefore(comment.begin));
  }

  static bool StartsLine(const Tree& tree, Span comment) {
    return Trim(SpanOf(LineStart(tree.text(), comment.begin), comment.begin).In(tree.text()))
        .empty();
  }

  bool IsBlock(Span comment) const {
    const std::string& open = language_.profile().comments.block_open;
    return !open.empty() && comment.In(input_.text()).starts_with(open);
  }

  bool IsWithinLine(Span comment) const {
    return IsBlock(comment) && !StartsLine(input_, comment) &&
           !HasNewline(comment.In(input_.text()));
  }

  std::string_view FormOf(Span comment) const {
    if (StartsLine(input_, comment)) return "a comment that starts a line";
    return IsBlock(comment) ? "a block comment" : "a comment that ends a line";
  }

  bool PullsUp() const {
    return input_.comments().size() == 1 && output_.comments().size() == 1 &&
           input_.comments()[0].begin > 0 && StartsLine(input_, input_.comments()[0]) &&
           !StartsLine(output_, output_.comments()[0]);
  }

  // In the second pass, and as the first comment that moves.
  bool HopsOverComma() const {
    const Tree again = language_.Parse(verdict_.second->output);
    if (again.comments().size() != output_.comments().size() ||
        again.tokens().size() != output_.tokens().size()) {
      return false;
    }
    for (size_t index = 0; index < again.comments().size(); ++index) {
      const size_t was = output_.TokensBefore(output_.comments()[index].begin);
      const size_t is = again.TokensBefore(again.comments()[index].begin);
      if (was == is) continue;
      const size_t crossed = std::min(was, is);
      return std::max(was, is) == crossed + 1 && again.Text(again.tokens()[crossed]) == ",";
    }
    return false;
  }

  bool ReindentsComment() const {
    return std::ranges::any_of(input_.comments(), [&](Span comment) {
      const std::string_view text = comment.In(input_.text());
      return HasNewline(text) && !HasText(output_.text(), text);
    });
  }

  // The breaks between tokens of one statement, each as the tokens on its sides.
  Strings InnerBreaks(const Tree& tree) const {
    Strings breaks;
    for (size_t index = 1; index < tree.tokens().size(); ++index) {
      const std::string_view gap = tree.GapSpan(index).In(tree.text());
      const Surroundings around = Surroundings::Of(tree, index);
      if (!HasNewline(gap) || !Trim(gap).empty() || around.parent == kRoot ||
          language_.profile().statements.Matches(tree,
                                                 tree.ChildToward(around.parent, around.left))) {
        continue;
      }
      breaks.push_back(fmt::format("{} {}", LeftKind(tree, around), RightKind(tree, around)));
    }
    return breaks;
  }

  bool JoinsLines() const {
    const Strings before = InnerBreaks(input_);
    const Strings after = InnerBreaks(output_);
    return std::ranges::any_of(before, [&](const std::string& sides) {
      return std::ranges::count(after, sides) < std::ranges::count(before, sides);
    });
  }

  std::optional<std::string> StatementThatChanges() const {
    const std::string_view first = output_.text();
    const size_t at = std::ranges::mismatch(first, verdict_.second->output).in1 - first.begin();
    NodeId id = Surroundings::Of(output_, output_.TokensBefore(at)).parent;
    while (id != kNoNode && !language_.profile().statements.Matches(output_, id))
      id = output_[id].parent;
    return id == kNoNode ? std::nullopt : std::optional(std::string(output_[id].kind));
  }

  const Language& language_;
  const Verdict& verdict_;
  const Tree input_;
  const Tree output_;
};

}  // namespace

void NameCause(const Language& language, std::string_view shrunk, const Verdict& verdict,
               Violation& violation) {
  if (violation.detail_names_cause || !verdict.first || !verdict.first->ok()) return;
  const Passes passes(language, shrunk, verdict);
  std::optional<std::string> cause;
  if (violation.oracle == Oracle::kNonIdempotent && !violation.spots.empty() && verdict.second) {
    cause = passes.WhyUnstable(violation);
  } else if (violation.oracle == Oracle::kCommentReordered) {
    cause = passes.WhyReordered();
  } else if (violation.oracle == Oracle::kOutputUnparsable) {
    cause = passes.WhyUnparsable();
  }
  if (!cause) return;
  // The note has the symptom already.
  if (violation.oracle != Oracle::kNonIdempotent || cause->starts_with("the first pass"))
    violation.note = cause->substr(0, cause->find(", and the")) + "; " + violation.note;
  violation.detail = *cause;
  violation.detail_names_cause = true;
}

std::vector<SpareBlank> FindSpareBlanks(const Language& language, const Tree& tree) {
  const std::string_view shrunk = tree.text();
  std::vector<SpareBlank> blanks;
  if (!tree.comments().empty() || shrunk.size() > kLongInput) return blanks;
  for (size_t index = 1; index < tree.tokens().size(); ++index) {
    const Span gap = tree.GapSpan(index);
    const std::string_view left = tree.Text(tree.tokens()[index - 1]);
    const std::string_view right = tree.Text(tree.tokens()[index]);
    if (gap.size() == 0 || left.empty() || right.empty()) continue;
    const bool is_left_word = IsWordByte(left.back());
    if (is_left_word == IsWordByte(right.front())) continue;
    std::string without = fmt::format("{}{}", shrunk.substr(0, gap.begin), shrunk.substr(gap.end));
    // In a shell, `[[a` is a word.
    if (language.Parse(without).tokens().size() != tree.tokens().size()) continue;
    // Punctuation that leads is the likelier cause.
    blanks.insert(is_left_word ? blanks.end() : blanks.begin(),
                  {std::move(without), is_left_word ? fmt::format("whitespace before {}", right)
                                                    : fmt::format("whitespace after {}", left)});
  }
  return blanks;
}

}  // namespace fuzzd
