#include "service/finding/signature.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "generators/syntax/seed.h"
#include "service/reduce/examine.h"
#include "service/reduce/samples.h"
#include "service/target/arguments.h"

namespace fuzzd {
namespace {

constexpr std::string_view kAnyName = "_";
constexpr size_t kLiteralStart = 2;

// Some grammars name their keywords.
bool IsFixed(const Tree& tree, NodeId token) {
  return !tree[token].named || tree[token].kind == tree.Text(token);
}

// A word that the shrinker could not turn into a plain name is part of the bug.
std::string Spelling(const Tree& tree, NodeId token) {
  if (IsFixed(tree, token)) return std::string(tree[token].kind);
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

// The name of the directive that a comment is, or nothing. Shrinking may have cut its end short.
std::string DirectiveIn(std::string_view comment, const std::vector<Directive>& directives) {
  const std::string text = ReplaceAll(comment, " ", "");
  for (const bool whole : {true, false}) {
    for (const Directive& directive : directives) {
      const std::string wanted = ReplaceAll(directive.text, " ", "");
      if (HasText(text, whole ? wanted : wanted.substr(0, wanted.size() - wanted.size() / 4)))
        return directive.name;
    }
  }
  return "";
}

std::string NodeOf(const std::string& context) { return context.substr(0, context.find(": ")); }

// A directive is obeyed by the code for the node that it stands in, or for the block after it.
// What makes it crash lies in the handling of the directive itself.
std::optional<std::string> DescribeDirective(const Tree& tree,
                                             const std::vector<Directive>& directives,
                                             Oracle oracle) {
  for (const Span comment : tree.comments()) {
    const std::string name = DirectiveIn(comment.In(tree.text()), directives);
    if (name.empty()) continue;
    if (oracle == Oracle::kCrash) return "<" + name + ">";
    const Surroundings around = Surroundings::Of(tree, tree.TokensBefore(comment.begin));
    if (RightKind(tree, around) == "{") return fmt::format("<{}> before {{", name);
    return fmt::format("<{}> in {}", name, tree[around.parent].kind);
  }
  return std::nullopt;
}

// It does not matter which declarations a gap lies between, or which line of the preprocessor it
// starts. Several gaps are told well enough by their tokens.
std::string DescribePlace(const Profile& profile, const Tree& tree, const Surroundings& around,
                          const std::string& gap, bool is_alone) {
  const bool has_right = around.right != kNoNode;
  const std::string& directive = profile.lines.directive;
  if (has_right && !directive.empty() && tree.Text(around.right).starts_with(directive))
    return ReplaceAll(gap, "<break ", "<") + " before " + directive;
  if (around.parent == kRoot && around.left != kNoNode && has_right &&
      tree[around.left].parent != kRoot && tree[around.right].parent != kRoot) {
    return gap + " between declarations";
  }
  const std::string sides =
      fmt::format("{} {} {}", around.left == kNoNode ? "^" : Spelling(tree, around.left), gap,
                  has_right ? Spelling(tree, around.right) : "$");
  return is_alone ? sides + " in " + NodeOf(ContextOf(tree, around)) : sides;
}

// The constructs that no sample has, with the innermost spelled out. The ordinary code that they
// need around them is left out.
std::optional<std::string> DescribeRarity(const Language& language, const Tree& tree) {
  const Samples& samples = Samples::Of(language);
  if (samples.gaps().empty() || tree.errors() > 0) return std::nullopt;
  const auto is_rare = [&](NodeId id) {
    return tree[id].named && !IsFixed(tree, id) && samples.Smallest(tree[id].kind).empty();
  };
  std::set<std::string> rarities;
  std::set<std::string> signs;
  for (NodeId id = kRoot + 1; id < tree.size(); ++id) {
    if (tree[id].token && IsFixed(tree, id) && samples.Smallest(tree[id].kind).empty() &&
        !is_rare(tree[id].parent)) {
      signs.insert(std::string(CanonicalToken(language.profile(), tree[id].kind)));
    }
    if (!is_rare(id)) continue;
    Strings spelling;
    bool is_innermost = true;
    for (NodeId inner = id; inner < tree[id].after; ++inner) {
      is_innermost &= inner == id || !is_rare(inner);
      if (tree[inner].token) spelling.push_back(Spelling(tree, inner));
    }
    // How a literal starts tells its sort.
    if (spelling.size() == 1) spelling = {OneLine(tree.Text(id).substr(0, kLiteralStart), 20)};
    rarities.insert(std::string(tree[id].kind) + (is_innermost ? " " + Join(spelling, " ") : ""));
  }
  if (rarities.empty()) return std::nullopt;
  rarities.merge(signs);
  return Join(Strings(rarities.begin(), rarities.end()), ", ");
}

class Describer {
 public:
  Describer(const Language& language, const FailingCase& failing)
      : syntax_(language.profile().comments),
        failing_(failing),
        tree_(language.Parse(failing.input)) {}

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
    for (const Edit& probe : failing_.to_twin) {
      const bool here = probe.span.begin <= gap.end && gap.begin <= probe.span.end;
      if (!here || failing_.relation != &Relation::kWhitespace) continue;
      const std::string part =
          DescribeBlank(probe.span.In(text)) + " for " + DescribeBlank(probe.text);
      if (!Contains(parts, part)) parts.push_back(part);
    }
    return parts.empty() ? "" : "<" + Join(parts, " ") + ">";
  }

 private:
  std::string Comment(std::string_view text) const {
    const bool block = !syntax_.block_open.empty() && text.starts_with(syntax_.block_open);
    if (!block) return "line";
    return HasNewline(text) ? "multi" : "block";
  }

  const CommentSyntax& syntax_;
  const FailingCase& failing_;
  const Tree tree_;
};

struct Fingerprint {
  // The kinds of the comments, with their trigger or else the tokens and the node around each.
  // Where there is no comment, all the tokens. Names and literals are left out.
  std::string text;
  std::string context;  // Of the probe or the first comment, if there is one.
};

Fingerprint FingerprintOf(const Language& language, const std::vector<Directive>& directives,
                          const Reduction& reduced) {
  const Violation violation = reduced.violation.value_or(Violation());
  const Describer describer(language, reduced.failing);
  const Tree& tree = describer.tree();
  Strings skeleton;
  Strings words;
  for (const NodeId token : tree.tokens()) {
    skeleton.push_back(Spelling(tree, token));
    if (!IsFixed(tree, token) && skeleton.back() != kAnyName && !Contains(words, skeleton.back()))
      words.push_back(skeleton.back());
  }
  Fingerprint fingerprint;
  Strings fillings;
  std::vector<Surroundings> places;
  for (size_t index = 0; index <= tree.tokens().size(); ++index) {
    const std::string gap = describer.Gap(index);
    if (gap.empty()) continue;
    places.push_back(Surroundings::Of(tree, index));
    if (fillings.empty()) fingerprint.context = ContextOf(tree, places[0]);
    fillings.push_back(gap);
  }

  // Not as a whole word, since shrinking takes the blanks out of a comment.
  const auto is_mentioned = [&](const std::string& word) {
    return std::ranges::any_of(
        tree.comments(), [&](Span comment) { return HasText(comment.In(tree.text()), word); });
  };
  const auto has_symptom = [&](LayoutSymptom::Kind kind) {
    return violation.layout && violation.layout->kind == kind;
  };
  if (fillings.empty()) {
    if (reduced.tokens_read > 0) skeleton.resize(reduced.tokens_read);
    fingerprint.text = DescribeRarity(language, tree).value_or(Join(skeleton, " "));
  } else if (const auto directive = DescribeDirective(tree, directives, violation.oracle)) {
    fingerprint.text = *directive;
  } else if (has_symptom(LayoutSymptom::Kind::kCommentText) ||
             (fillings.size() > 1 && has_symptom(LayoutSymptom::Kind::kSpacing))) {
    // Formatters print and align comments in a step of its own, whatever code they stand in.
    std::ranges::sort(fillings);
    fingerprint.text = Join(fillings, " ");
  } else if (reduced.trigger) {
    fingerprint.text = fmt::format("{} {}", Join(fillings, " "), *reduced.trigger);
  } else if (!words.empty() && std::ranges::all_of(words, is_mentioned)) {
    fingerprint.text = Join(fillings, " ") + " with names that a comment mentions";
  } else if (!words.empty()) {
    // The code for these words is at fault, wherever among them the gaps are.
    fingerprint.text = Join(fillings, " ") + " with " + Join(words, " ");
  } else {
    Strings placed;
    for (size_t i = 0; i < places.size(); ++i) {
      placed.push_back(
          DescribePlace(language.profile(), tree, places[i], fillings[i], places.size() == 1));
    }
    fingerprint.text = Join(placed, ", ");
  }
  return fingerprint;
}

}  // namespace

Finding Sign(const TargetLanguage& lang, const Reduction& reduced,
             const std::optional<std::string>& apart) {
  constexpr size_t kMaxBytesOfNoProgram = 200;
  const Violation violation = reduced.violation.value_or(Violation());
  const std::string place = reduced.trigger.value_or("");
  const Relation& relation = *reduced.failing.relation;
  Fingerprint fingerprint{place, place};
  if (relation.form == Relation::Form::kBytes) {
    fingerprint.text = OneLine(reduced.failing.input, kMaxBytesOfNoProgram);
  } else if (!relation.is_shrunk_by_lane) {
    fingerprint = FingerprintOf(lang.language(), lang.spec().directives, reduced);
  }
  Strings parts = {std::string(NameOf(violation.oracle)), violation.detail,
                   violation.detail_names_cause ? "" : fingerprint.text};
  // Where a file lies differs from one checkout to the next.
  for (const std::string& arg : reduced.args)
    parts.push_back(MoveFileIn(arg, [](const Path& file) { return file.filename(); }));
  if (apart) parts.push_back("apart " + *apart);
  std::erase(parts, "");
  const std::string signature = Join(parts, " | ");
  return {.id = FindingId(lang.spec().name, signature),
          .target = lang.spec().name,
          .language = lang.language().name(),
          .oracle = violation.oracle,
          .signature = signature,
          .detail = violation.detail,
          .summary = violation.note,
          .context = fingerprint.context,
          .args = reduced.args,
          .shrunk = true,
          .minimal = reduced.failing.ToCase(),
          .validated = reduced.validated,
          .flaky_rate = reduced.flaky_rate,
          .title = reduced.title};
}

Hit HitOfSlip(const Language& language, const Reduction& slip) {
  const FailingCase& failing = slip.failing;
  const Violation violation = slip.violation.value_or(Violation());
  const std::string place = FingerprintOf(language, {}, slip).context;
  const Edits to_twin = failing.uses_twin ? failing.to_twin : Edits();
  return {.label = {.kind = std::string(kSlipKind),
                    .offsets = {to_twin.empty() ? 0 : to_twin[0].span.begin}},
          .edits = Invert(failing.input, to_twin),
          .relation = failing.ToCase().relation,
          .violation = violation,
          .context = place,
          .group = GroupKey(violation, "slip in " + place),
          .seed = Splice(failing.input, to_twin)};
}

}  // namespace fuzzd
