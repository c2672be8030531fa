#include "service/reduce/title.h"

#include <absl/strings/ascii.h>
#include <algorithm>
#include <map>
#include "service/reduce/samples.h"

namespace fuzzd {
namespace {

constexpr size_t kLongestTitle = 120;

bool IsSpelledOut(const Tree& tree, NodeId token) { return token != kNoNode && !tree[token].named; }

// "as_expression" is "an as expression".
std::string NodeInWords(const Tree& tree, NodeId id) {
  if (id == kNoNode || id == kRoot) return "the top level";
  std::string words = ReplaceAll(std::string(tree[id].kind), "_", " ");
  const bool is_plural = words.ends_with('s') && !words.ends_with("ss") && !words.ends_with("as");
  if (is_plural) return words;
  static const Regex kVowelSound("^([aeio]|u[^ns]|un[^i])");
  return (kVowelSound.Finds(words) ? "an " : "a ") + words;
}

std::string GapInWords(const Tree& tree, ByteOffset offset) {
  const Surroundings around = Surroundings::Of(tree, tree.TokensBefore(offset));
  if (around.left == kNoNode) return "at the start of the file";
  if (around.right == kNoNode) return "at the end of the file";
  std::string side;
  if (IsSpelledOut(tree, around.left)) {
    side = fmt::format("after `{}` ", tree.Text(around.left));
  } else if (IsSpelledOut(tree, around.right)) {
    side = fmt::format("before `{}` ", tree.Text(around.right));
  }
  return side + (around.parent == kRoot ? "at " : "in ") + NodeInWords(tree, around.parent);
}

// The deepest construct, of those that no sample has if there are any.
std::string ConstructInWords(const Language& language, const Tree& tree) {
  NodeId best = kRoot;
  std::pair<bool, int> best_rank;
  std::vector<int> depths(tree.size());
  for (NodeId id = kRoot + 1; id < tree.size(); ++id) {
    depths[id] = depths[tree[id].parent] + 1;
    const bool is_rare = Samples::Of(language).Smallest(tree[id].kind).empty();
    if (!tree[id].named || tree[id].error || (tree[id].token && !is_rare)) continue;
    if (const std::pair rank(is_rare, depths[id]); rank > best_rank) {
      best_rank = rank;
      best = id;
    }
  }
  return NodeInWords(tree, best);
}

std::string CauseInWords(const Language& language, const Tree& tree, const Case& shrunk) {
  if (shrunk.relation == &Relation::kWhitespace) {
    const auto differs = std::ranges::mismatch(shrunk.input, shrunk.twin).in1;
    return "whitespace " + GapInWords(tree, differs - shrunk.input.begin());
  }
  if (tree.comments().empty()) return ConstructInWords(language, tree);
  const Span first = tree.comments()[0];
  const std::string& open = language.profile().comments.block_open;
  const bool is_block = !open.empty() && first.In(tree.text()).starts_with(open);
  const std::string_view one = is_block ? "a block comment" : "a line comment";
  return fmt::format("{} {}", tree.comments().size() > 1 ? "comments" : one,
                     GapInWords(tree, first.begin));
}

// The first keyword or sign that the output has fewer of. Separators come and go by design.
NodeId DroppedToken(const Tree& input, const Tree& output) {
  std::map<std::string_view, int> surplus;
  for (const NodeId id : input.tokens()) ++surplus[input.Text(id)];
  for (const NodeId id : output.tokens()) --surplus[output.Text(id)];
  size_t at = 0;
  for (const NodeId id : input.tokens()) {
    const std::string_view text = input.Text(id);
    const auto other = [&] { return output.Text(output.tokens()[at]); };
    while (at < output.tokens().size() && other() != text && surplus[other()] < 0) ++at;
    if (at < output.tokens().size() && other() == text) {
      ++at;
    } else if (surplus[text] > 0 && IsSpelledOut(input, id) && text != ";") {
      return id;
    }
  }
  return kNoNode;
}

std::string DropInWords(const Tree& tree, NodeId token) {
  const NodeId parent = tree[token].parent;
  if (tree.Text(token) != "(")
    return fmt::format("`{}` dropped from {}", tree.Text(token), NodeInWords(tree, parent));
  const NodeId inner = token + 1;
  if (inner == tree.size() || !tree[inner].named)
    return "parentheses dropped from " + NodeInWords(tree, parent);
  const NodeId outer = token == parent + 1 ? tree[parent].parent : parent;
  return fmt::format("parentheses dropped around {} in {}", NodeInWords(tree, inner),
                     NodeInWords(tree, outer));
}

std::string HarmInWords(Oracle oracle) {
  switch (oracle) {
    case Oracle::kMeaningChanged:
      return "meaning changes with";
    case Oracle::kOutputUnparsable:
      return "output does not parse with";
    case Oracle::kRejectsValid:
      return "valid code rejected with";
    case Oracle::kCommentLost:
      return "loses";
    case Oracle::kCommentDuplicated:
      return "repeats";
    case Oracle::kCommentReordered:
      return "reorders";
    case Oracle::kVerbatimChanged:
      return "formats what it is told to keep, with";
    case Oracle::kNonIdempotent:
      return "unstable output with";
    case Oracle::kWhitespaceSensitive:
      return "output depends on";
    default:
      return fmt::format("{} with", NameOf(oracle));
  }
}

std::string Phrase(const Language& language, const Case& shrunk, const Verdict& verdict,
                   const Violation& violation) {
  if (!shrunk.relation->is_ordinary()) return violation.note;
  if (violation.oracle == Oracle::kMeaningChanged && violation.detail_names_cause)
    return violation.detail;
  const Tree tree = language.Parse(shrunk.input);
  if (violation.oracle <= Oracle::kOutputUnparsable && tree.comments().empty() && verdict.first &&
      verdict.first->ok()) {
    const NodeId dropped = DroppedToken(tree, language.Parse(verdict.first->output));
    if (dropped != kNoNode) return DropInWords(tree, dropped);
  }
  return HarmInWords(violation.oracle) + " " + CauseInWords(language, tree, shrunk);
}

}  // namespace

std::string TitleOf(const Language& language, const Case& shrunk, const Verdict& verdict,
                    const Violation& violation) {
  std::string title = OneLine(Phrase(language, shrunk, verdict, violation), kLongestTitle);
  if (!title.empty()) title[0] = absl::ascii_toupper(title[0]);
  return title;
}

}  // namespace fuzzd
