#include "service/finding/signature.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "generators/syntax/seed.h"
#include "service/reduce/examine.h"
#include "service/reduce/matcher.h"

namespace fuzzd {
namespace {

// Raise it with any change to shrinking, to patterns or to this file that changes a signature.
constexpr int kSigningVersion = 3;
constexpr size_t kDigitsOfProfile = 8;
constexpr size_t kMaxBytesOfNoProgram = 200;

struct Signature {
  Oracle oracle = Oracle::kCrash;
  std::string detail;
  std::string languages;
  std::string pattern;
  Strings args;
  std::optional<std::string> apart;

  std::string ToString() const {
    Strings parts = {std::string(NameOf(oracle)), detail, languages, pattern};
    // Where a file lies differs from one checkout to the next.
    for (const std::string& arg : args)
      parts.push_back(MoveFileIn(arg, [](const Path& file) { return file.filename(); }));
    if (apart) parts.push_back("apart " + *apart);
    std::erase(parts, "");
    return Join(parts, " | ");
  }
};

// The gaps that hold a comment or a whitespace probe, each by the token after it.
std::vector<size_t> OddGaps(const FailingCase& failing, const Tree& tree) {
  std::set<size_t> gaps;
  for (const Span comment : tree.comments()) gaps.insert(tree.TokensBefore(comment.begin));
  if (failing.relation == &Relation::kWhitespace) {
    for (const Edit& probe : failing.to_twin) gaps.insert(tree.TokensBefore(probe.span.begin));
  }
  return {gaps.begin(), gaps.end()};
}

std::string ContextOfFirstOddGap(const FailingCase& failing, const Tree& tree) {
  const std::vector<size_t> gaps = OddGaps(failing, tree);
  return gaps.empty() ? "" : ContextOf(tree, Surroundings::Of(tree, gaps[0]));
}

Oddness OddnessOf(const Language& language, const FailingCase& failing, const Tree& tree) {
  const std::vector<size_t> gaps = OddGaps(failing, tree);
  if (gaps.empty()) return Oddness::kPlainCode;
  if (gaps.size() > 1 || tree.comments().size() > 1) return Oddness::kSeveral;
  const Surroundings around = Surroundings::Of(tree, gaps[0]);
  const auto is_statement = [&](NodeId token) {
    return language.profile().statements.Matches(tree, tree.ChildToward(around.parent, token));
  };
  const bool is_usual = around.parent == kRoot ||
                        (is_statement(around.left) && is_statement(around.right)) ||
                        Contains(std::array{",", ";", "(", "[", "{"}, LeftKind(tree, around)) ||
                        Contains(std::array{")", "]", "}"}, RightKind(tree, around));
  return is_usual ? Oddness::kUsualPlace : Oddness::kOddPlace;
}

// For an input that could not be shrunk.
Pattern PatternOfWhole(const Tree& tree, const Violation& violation) {
  return {.scope = violation.detail_names_cause ? Pattern::Scope::kSymptom : Pattern::Scope::kShape,
          .symptom = SymptomOf(violation),
          .is_wide = true,
          .text = OneLine(tree.text(), kMaxBytesOfNoProgram)};
}

std::string FamilyOf(const Violation& violation, const std::string& construct) {
  std::string trait = violation.general_cause.empty() ? violation.detail : violation.general_cause;
  if (trait.empty() && !construct.empty()) trait = "in " + construct;
  return std::string(NameOf(violation.oracle)) + (trait.empty() ? "" : ": " + trait);
}

}  // namespace

std::string SigningOf(const Language& language) {
  return fmt::format("{} {}", kSigningVersion, language.profile().hash.substr(0, kDigitsOfProfile));
}

Finding Sign(const TargetLanguage& lang, const Reduction& reduced,
             const std::optional<std::string>& apart) {
  const Language& language = lang.language();
  const Violation violation = reduced.violation.value_or(Violation());
  const FailingCase& failing = reduced.failing;
  Signature signature{
      violation.oracle, violation.TellingDetail(), "", reduced.place, reduced.args, apart};
  Finding finding{.target = lang.spec().name,
                  .language = language.name(),
                  .oracle = violation.oracle,
                  .detail = violation.detail,
                  .summary = violation.note,
                  .context = reduced.place,
                  .args = reduced.args,
                  .shrunk = true,
                  .minimal = failing.ToCase(),
                  .validated = reduced.validated,
                  .flaky_rate = reduced.flaky_rate,
                  .title = reduced.title,
                  .family = FamilyOf(violation, ""),
                  .oddness = Oddness::kNoProgram,
                  .signing = SigningOf(language)};
  if (failing.relation->form == Relation::Form::kBytes) {
    signature.pattern = OneLine(failing.input, kMaxBytesOfNoProgram);
  } else if (!failing.relation->is_shrunk_by_lane) {
    const Tree tree = language.Parse(failing.input);
    Pattern pattern = reduced.pattern ? *reduced.pattern : PatternOfWhole(tree, violation);
    if (!violation.detail_names_cause) signature.languages = language.profile().family;
    signature.pattern = pattern.text;
    std::ranges::transform(signature.args, signature.args.begin(), WithoutNumbers);
    pattern.is_wide |= signature.args != reduced.args;
    finding.pattern = pattern.ToJson();
    finding.context = ContextOfFirstOddGap(failing, tree);
    finding.oddness = OddnessOf(language, failing, tree);
    const NodeId core = NodeAt(tree, pattern.core);
    finding.family =
        FamilyOf(violation, core == kNoNode ? finding.context.substr(0, finding.context.find(": "))
                                            : std::string(tree[core].kind));
  }
  if (violation.detail_names_cause) signature.pattern.clear();
  finding.signature = signature.ToString();
  finding.id = FindingId(finding.target, finding.signature);
  return finding;
}

Hit HitOfSlip(const Language& language, const Reduction& slip) {
  const FailingCase& failing = slip.failing;
  const Violation violation = slip.violation.value_or(Violation());
  const std::string place = ContextOfFirstOddGap(failing, language.Parse(failing.input));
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
