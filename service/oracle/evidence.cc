#include "service/oracle/evidence.h"

#include <algorithm>

#include "generators/syntax/layout_proof.h"
#include "service/oracle/cause.h"
#include "service/oracle/failure.h"
#include "service/oracle/judge.h"
#include "service/oracle/layout.h"
#include "service/oracle/verbatim.h"

namespace fuzzd {
namespace {

void AddLayoutViolation(Oracle oracle, const std::vector<LayoutChange>& changes,
                        std::string_view when, Verdict& verdict) {
  if (changes.empty()) return;
  const LayoutSymptom& symptom = changes[0].symptom;
  verdict.violations.push_back({.oracle = oracle,
                                .detail = symptom.Describe(),
                                .note = std::string(when) + symptom.Describe(),
                                .spots = SpotsOf(changes),
                                .layout = symptom});
}

std::vector<Spot> Excused(const Evidence& evidence, Oracle oracle) {
  return evidence.twin == nullptr ? std::vector<Spot>() : evidence.twin->SpotsOf(oracle);
}

// Returns whether the outputs differ.
bool CheckWhitespace(const TargetLanguage& lang, Evidence& evidence) {
  const std::string output = WithPlainEncoding(evidence.verdict.first->output);
  const std::string expected = WithPlainEncoding(evidence.verdict.of_twin->output);
  if (output == expected) return false;
  const auto changes = CompareLayouts(lang.language().Scan(expected), output, {});
  AddLayoutViolation(Oracle::kWhitespaceSensitive, changes,
                     "the twin differs only in whitespace, and against its output ",
                     evidence.verdict);
  const auto as_written = [&](const LayoutChange& change) {
    return HasText(evidence.input, FirstLine(change.new_lines));
  };
  if (lang.spec().gives_up && !HasText(evidence.input, "\r") &&
      std::ranges::all_of(changes, as_written)) {
    Violation& violation = evidence.verdict.violations.back();
    violation.detail = violation.note = "code is left as it was written";
    violation.layout.reset();
    violation.gives_up = true;
  }
  return true;
}

void CheckSecondPass(const TargetLanguage& lang, const Tree& output, Evidence& evidence) {
  const Outcome& second = *evidence.verdict.second;
  if (second.ok()) {
    AddLayoutViolation(
        Oracle::kNonIdempotent,
        CompareLayouts(output, second.output, Excused(evidence, Oracle::kNonIdempotent)),
        "on the second pass ", evidence.verdict);
    return;
  }
  Violation violation = ViolationOfProgram(output.text(), second, lang.spec().errors);
  violation.note = "on its own output: " + violation.note;
  evidence.verdict.violations.push_back(std::move(violation));
}

void CheckDirectives(const TargetLanguage& lang, Evidence& evidence) {
  const auto is_there = [&](const Directive& one) { return HasText(evidence.input, one.text); };
  if (std::ranges::none_of(lang.spec().directives, is_there) ||
      !Excused(evidence, Oracle::kVerbatimChanged).empty())
    return;
  const Tree input = lang.language().Parse(
      evidence.input, evidence.twin != nullptr ? &evidence.twin->input : nullptr);
  if (auto violation =
          CheckKept(input, SpansKeptByDirectives(lang, input), evidence.verdict.first->output))
    evidence.verdict.violations.push_back(std::move(*violation));
}

void CheckDrift(const Tree& output, Evidence& evidence) {
  const OutcomePtr& reference = evidence.verdict.of_reference;
  if (!reference || !reference->ok()) return;
  AddLayoutViolation(Oracle::kDrift,
                     CompareLayouts(output, reference->output, Excused(evidence, Oracle::kDrift)),
                     "in the reference's output ", evidence.verdict);
}

}  // namespace

bool TwinRecord::IsUsable() const {
  return verdict.first && verdict.first->ok() &&
         std::ranges::none_of(verdict.violations, &Violation::SpoilsSeed);
}

std::vector<Spot> TwinRecord::SpotsOf(Oracle oracle) const {
  const Violation* violation = verdict.Find(oracle);
  return violation == nullptr ? std::vector<Spot>() : violation->spots;
}

std::string_view Evidence::Reference() const {
  return twin == nullptr ? input : twin->verdict.first->output;
}

std::optional<MeaningDoubt> DoubtOf(const TargetLanguage& lang, const TwinRecord* twin,
                                    const Tree& output, const Tree& seed) {
  if (twin == nullptr || !twin->output) return CompareMeaning(lang, output, seed);
  const std::optional<MeaningDoubt> doubt = CompareMeaning(lang, output, *twin->output);
  // An output that kept its own input's meaning is right, whatever became of the twin's.
  std::optional<MeaningDoubt> own = doubt ? CompareMeaning(lang, output, seed) : std::nullopt;
  if (!own || lang.rewrites().allow.empty()) return own ? doubt : std::nullopt;
  // What is allowed goes from an input to its output, and not from one output to another.
  const MeaningDoubt of_twin = CompareMeaning(lang, *twin->output, seed).value_or(MeaningDoubt());
  for (const std::string& change : of_twin.changes) {
    if (const auto same = std::ranges::find(own->changes, change); same != own->changes.end())
      own->changes.erase(same);
  }
  return own->changes.empty() && !own->has_new_errors ? std::nullopt : own;
}

void Examine(const Judge& judge, Evidence& evidence) {
  const TargetLanguage& lang = judge.lang;
  const Language& language = lang.language();
  const TwinRecord* twin = evidence.twin;
  Verdict& verdict = evidence.verdict;
  if (!evidence.formatted()) {
    verdict.violations.push_back(
        ViolationOfProgram(evidence.input, *verdict.first, lang.spec().errors));
    return;
  }
  if (lang.spec().parser) return ExamineTree(lang.spec().tree, evidence);
  verdict.reference_failed = verdict.of_reference && !verdict.of_reference->ok();
  const bool of_whitespace =
      evidence.relation == &Relation::kWhitespace && !lang.spec().formats_a_range;
  if (of_whitespace && !CheckWhitespace(lang, evidence) && !verdict.of_reference) return;

  const Tree* twin_output = twin != nullptr && twin->output ? &*twin->output : nullptr;
  Tree output = language.Scan(verdict.first->output, twin_output);
  std::optional<Tree> scanned;
  const auto input = [&]() -> const Tree& {
    if (evidence.record != nullptr) return evidence.record->input;
    if (scanned) return *scanned;
    return scanned.emplace(language.Scan(evidence.input, twin == nullptr ? nullptr : &twin->input));
  };

  evidence.kept_tokens = DifferOnlyInLayout(language.profile(), output,
                                            twin_output != nullptr ? *twin_output : input());
  if (!evidence.kept_tokens && judge.trees() == nullptr)
    evidence.doubt = DoubtOf(lang, twin, output, twin == nullptr ? input() : twin->input);
  CommentDamage damage;
  if (!SameCommentWords(evidence.input, evidence.comments, output)) {
    damage = FindCommentDamage(lang, input(), output);
    AddCommentViolations(damage, twin == nullptr ? CommentDamage() : twin->damage,
                         verdict.violations);
  }
  // An unstable output follows from reading the whitespace, and is not a second bug.
  if (!of_whitespace || !verdict.second->ok()) CheckSecondPass(lang, output, evidence);
  CheckDirectives(lang, evidence);
  CheckDrift(output, evidence);
  for (Violation& violation : verdict.violations) {
    const bool may_be_explained =
        violation.oracle == Oracle::kNonIdempotent || violation.oracle == Oracle::kCommentReordered;
    if (may_be_explained && !evidence.comments.empty() && !evidence.only_screens)
      BlameCommentMove(language.profile().comments, input(), output, violation);
  }
  if (evidence.record != nullptr) {
    evidence.record->output = std::move(output);
    evidence.record->damage = std::move(damage);
  }
}

}  // namespace fuzzd
