#include "service/shrink/signature.h"

#include <fmt/core.h>

#include <algorithm>

#include "generators/syntax/seed.h"
#include "service/oracle/layout.h"

namespace fuzzd {
namespace {

constexpr std::string_view kAnyName = "_";

// A word that the shrinker could not turn into a plain name is part of the bug.
std::string Spelling(const Tree& tree, NodeId token) {
  if (!tree[token].named) return std::string(tree[token].kind);
  const std::string_view text = tree.Text(token);
  const bool telling = !IsDigit(text[0]) && std::ranges::all_of(text, IsWordByte) &&
                       text.find_first_not_of(text[0]) != std::string_view::npos;
  return std::string(telling ? text : kAnyName);
}

std::string DescribeBlank(std::string_view blank) {
  static const Pattern kSpaces("  +");
  static const Pattern kBlankLines(R"((\\n){3,})");
  const std::string text = kSpaces.Replace(OneLine(blank, blank.size() * 4), "  ");
  return "'" + kBlankLines.Replace(text, R"(\\n\\n\\n)") + "'";
}

class Describer {
 public:
  Describer(const Language& language, const std::vector<Directive>& directives,
            const Specimen& specimen)
      : syntax_(language.profile().comments),
        directives_(directives),
        specimen_(specimen),
        tree_(language.Parse(specimen.input)) {}

  const Tree& tree() const { return tree_; }

  // Empty for a gap that holds only ordinary whitespace.
  std::string Gap(size_t index) const {
    const Span gap = tree_.GapSpan(index);
    const std::string_view text = tree_.text();
    Strings parts;
    ByteOffset done = gap.begin;
    for (const Span comment : CommentsIn(tree_, gap)) {
      if (HasNewline(Span{done, comment.begin}.In(text))) parts.emplace_back("break");
      parts.push_back(Comment(comment.In(text)));
      done = comment.end;
    }
    if (!parts.empty() && HasNewline(Span{done, gap.end}.In(text)) &&
        !parts.back().starts_with("line")) {
      parts.emplace_back("break");
    }
    for (const Edit& probe : specimen_.to_twin) {
      const bool here = probe.span.begin <= gap.end && gap.begin <= probe.span.end;
      if (!here || specimen_.relation != Relation::kWhitespace) continue;
      const std::string part =
          DescribeBlank(probe.span.In(text)) + " for " + DescribeBlank(probe.text);
      if (!Contains(parts, part)) parts.push_back(part);
    }
    return parts.empty() ? "" : "<" + Join(parts, " ") + ">";
  }

 private:
  std::string Comment(std::string_view text) const {
    const bool block = !syntax_.block_open.empty() && text.starts_with(syntax_.block_open);
    std::string form = "line";
    if (block) form = HasNewline(text) ? "multi" : "block";
    for (const Directive& directive : directives_) {
      if (HasText(ReplaceAll(text, " ", ""), ReplaceAll(directive.text, " ", "")))
        return form + ":" + directive.name;
    }
    return form;
  }

  const CommentSyntax& syntax_;
  const std::vector<Directive>& directives_;
  const Specimen& specimen_;
  const Tree tree_;
};

}  // namespace

Fingerprint FingerprintOf(const Language& language, const std::vector<Directive>& directives,
                          const Specimen& minimal, const std::string& detail,
                          const std::optional<std::string>& trigger) {
  const Describer describer(language, directives, minimal);
  const Tree& tree = describer.tree();
  Fingerprint fingerprint;
  Strings fillings;
  Strings placed;
  for (size_t index = 0; index <= tree.tokens().size(); ++index) {
    const std::string gap = describer.Gap(index);
    if (gap.empty()) continue;
    const Surroundings around = Surroundings::Of(tree, index);
    const std::string context = ContextOf(tree, around);
    if (fillings.empty()) fingerprint.context = context;
    fillings.push_back(gap);
    placed.push_back(fmt::format("{} {} {} in {}",
                                 around.left == kNoNode ? "^" : Spelling(tree, around.left), gap,
                                 around.right == kNoNode ? "$" : Spelling(tree, around.right),
                                 context.substr(0, context.find(": "))));
  }
  Strings skeleton;
  Strings words;
  for (const NodeId token : tree.tokens()) {
    skeleton.push_back(Spelling(tree, token));
    if (tree[token].named && skeleton.back() != kAnyName && !Contains(words, skeleton.back()))
      words.push_back(skeleton.back());
  }

  if (fillings.empty()) {
    fingerprint.text = Join(skeleton, " ");
  } else if (detail == kCommentTextChanges ||
             (fillings.size() > 1 && detail.starts_with(kSpacingChanges))) {
    // Formatters print and align comments in a step of its own, whatever code they stand in.
    std::ranges::sort(fillings);
    fingerprint.text = Join(fillings, " ");
  } else if (trigger) {
    fingerprint.text = fmt::format("{} {}", Join(fillings, " "), *trigger);
  } else {
    fingerprint.text = Join(placed, ", ") + (words.empty() ? "" : " with " + Join(words, " "));
  }
  return fingerprint;
}

void AdoptComments(const Language& language, Specimen& specimen) {
  if (!specimen.to_twin.empty() || specimen.relation > Relation::kWhitespace) return;
  const Tree tree = language.Parse(specimen.input);
  if (tree.comments().empty()) return;
  const Span gap = tree.GapSpan(tree.TokensBefore(tree.comments().front().begin));
  if (!gap.Covers(tree.comments().back())) return;
  specimen.to_twin = {{gap, " "}};
  specimen.relation = Relation::kComments;
}

}  // namespace fuzzd
