#include "service/oracle/cause.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>

#include "generators/syntax/seed.h"
#include "service/oracle/layout.h"

namespace fuzzd {
namespace {

constexpr std::string_view kPullsUp = "pulls a comment up to the code before it";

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

struct Cause {
  std::string detail;
  std::string remark;  // For the violation's note, which has the symptom already.

  static Cause Of(const std::string& remark, const std::string& sequel = "") {
    return {remark + sequel, remark};
  }
  static Cause OfFirstPass(std::string_view deed, const std::string& sequel = "") {
    return Of(fmt::format("the first pass {}", deed), sequel);
  }
};

class Passes {
 public:
  Passes(const Language& language, std::string_view input, const Verdict& verdict)
      : language_(language),
        verdict_(verdict),
        input_(language.Parse(input)),
        output_(language.Parse(verdict.first->output)) {}

  std::optional<Cause> WhyUnstable(const LayoutSymptom& symptom, bool grows) const {
    using Kind = LayoutSymptom::Kind;
    if (CountQuoted(output_) > CountQuoted(input_)) return Cause::OfFirstPass("splits a string");
    if (symptom.kind == Kind::kCommentText) return std::nullopt;
    if (grows && symptom.kind == Kind::kSpacing)
      return Cause{symptom.Describe() + " with every pass"};
    if (PullsUp()) return Cause::OfFirstPass(kPullsUp, symptom.DescribeAsSequel());
    if (const auto deed = Baring()) return Cause::OfFirstPass(*deed);
    if (JoinsLines()) return Cause::OfFirstPass("joins lines of code", symptom.DescribeAsSequel());
    if (ReindentsComment()) return Cause::OfFirstPass("re-indents a comment of several lines");
    if (symptom.MovesComment() && HopsOverComma())
      return Cause{symptom.Describe() + " past a comma"};
    if (symptom.InvolvesComment() && input_.comments().size() > 1)
      return Cause{symptom.DescribeWithoutSides() + " among several comments"};
    if (!symptom.InvolvesComment() &&
        (input_.comments().empty() || input_.text().size() > kLongInput)) {
      if (const auto statement = StatementThatChanges())
        return Cause{symptom.Describe() + " in " + *statement};
    }
    return std::nullopt;
  }

  // Two comments within a line are swapped by the rule for their construct. Others are sorted into
  // those that lead and those that trail, alike in all constructs.
  std::optional<Cause> WhyReordered() const {
    if (input_.comments().size() != 2) return std::nullopt;
    const Span first = input_.comments()[0];
    const Span second = input_.comments()[1];
    if (IsWithinLine(first) && IsWithinLine(second)) return std::nullopt;
    const size_t at = output_.text().find(first.In(input_.text()));
    if (!IsBlock(first) && at != std::string_view::npos &&
        HasText(SpanOf(LineStart(output_.text(), at), at).In(output_.text()),
                FirstLine(second.In(input_.text())))) {
      return Cause::Of("a line comment is held back to the end of the line");
    }
    return Cause::Of(fmt::format("{} is put after {}", FormOf(first), FormOf(second)));
  }

  std::optional<Cause> WhyUnparsable() const {
    if (const auto deed = Baring()) return Cause::OfFirstPass(*deed);
    if (IsCommentKept() && LeftKind(input_, Around(input_, input_.comments()[0])) == "," &&
        CountTokens(output_, ",") < CountTokens(input_, ",")) {
      return Cause::OfFirstPass("drops the comma before a comment");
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

// The most telling first.
enum class CommentMove : uint8_t { kWrapped, kBack, kForward, kUp };

constexpr std::array<std::string_view, 4> kMoveTexts = {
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

std::optional<CommentMove> MoveOf(const Placed& was, const Placed& is) {
  if (std::ranges::count_if(is.text, IsWordy) < std::ranges::count_if(was.text, IsWordy) ||
      std::ranges::count(is.text, '\n') > std::ranges::count(was.text, '\n')) {
    return CommentMove::kWrapped;
  }
  // One new neighbour is only a separator or a parenthesis that came or went.
  if (is.letters != was.letters || (is.left != was.left && is.right != was.right)) {
    return std::pair(is.letters, is.signs) < std::pair(was.letters, was.signs)
               ? CommentMove::kBack
               : CommentMove::kForward;
  }
  return was.starts_line && !is.starts_line ? std::optional(CommentMove::kUp) : std::nullopt;
}

bool Explains(CommentMove move, const Placed& was, const Placed& is, const Violation& violation) {
  const bool is_carried = move == CommentMove::kBack || move == CommentMove::kForward;
  if (!violation.layout) return is_carried;
  // The text of a comment is printed by one routine, wherever the comment has come to stand.
  if (violation.layout->kind == LayoutSymptom::Kind::kCommentText)
    return move == CommentMove::kWrapped;
  // A comment that hops over one token with each pass is mishandled by the code for that token.
  const bool hops = is.left == was.right || is.right == was.left;
  return !is_carried || !hops || !violation.layout->MovesComment();
}

}  // namespace

void NameCause(const Language& language, std::string_view shrunk, const Verdict& verdict,
               Violation& violation) {
  if (violation.detail_names_cause || !violation.general_cause.empty() || !verdict.first ||
      !verdict.first->ok())
    return;
  const Passes passes(language, shrunk, verdict);
  std::optional<Cause> cause;
  if (violation.oracle == Oracle::kNonIdempotent && violation.layout && verdict.second) {
    cause = passes.WhyUnstable(*violation.layout, violation.grows);
  } else if (violation.oracle == Oracle::kCommentReordered) {
    cause = passes.WhyReordered();
  } else if (violation.oracle == Oracle::kOutputUnparsable) {
    cause = passes.WhyUnparsable();
  }
  if (!cause) return;
  if (!cause->remark.empty()) violation.note = cause->remark + "; " + violation.note;
  violation.general_cause = cause->detail;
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

void BlameCommentMove(const CommentSyntax& syntax, const Tree& input, const Tree& output,
                      Violation& violation) {
  const auto is_near = [&](const Placed& comment) {
    return std::ranges::any_of(violation.spots, [&](const Spot& spot) {
      return spot.code.begin <= comment.letters && comment.letters <= spot.code.end;
    });
  };
  const std::map<std::string_view, Placed> printed = CommentsByWord(output);
  std::set<CommentMove> blamed;
  for (const auto& [word, was] : CommentsByWord(input)) {
    const auto is = printed.find(word);
    if (is == printed.end() || (!is_near(was) && !is_near(is->second))) continue;
    const std::optional<CommentMove> move = MoveOf(was, is->second);
    // A comment that fits within a line is moved by a rule for its construct, and not of necessity.
    const bool within_line = !syntax.block_open.empty() &&
                             was.text.starts_with(syntax.block_open) && !was.starts_line &&
                             !HasNewline(was.text);
    if (!move || (within_line && move != CommentMove::kWrapped)) continue;
    if (Explains(*move, was, is->second, violation)) blamed.insert(*move);
  }
  if (blamed.empty()) return;
  const CommentMove move = *blamed.begin();
  const std::string cause = fmt::format("the first pass {}", kMoveTexts[static_cast<size_t>(move)]);
  const bool has_sequel = violation.layout && move != CommentMove::kWrapped &&
                          (move == CommentMove::kUp || !violation.layout->InvolvesComment());
  violation.general_cause = cause + (has_sequel ? violation.layout->DescribeAsSequel() : "");
  violation.note = cause + "; " + violation.note;
}

}  // namespace fuzzd
