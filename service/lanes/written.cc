#include "service/lanes/written.h"

#include "service/lanes/sites.h"

namespace fuzzd {
namespace {

void Quarantine(const Label& label, std::string text, std::string_view reason,
                ChunkResult& result) {
  ++result.skipped;
  result.quarantined.push_back({label, std::move(text), std::string(reason)});
}

// One bug is shrunk once if the comment that sets it off is grouped as in the gaps lane.
Sites CommentsToBlame(Judge& judge, const Seed& seed, const Sites& comments, Violation& violation) {
  if (comments.size() < 2) return comments;
  std::vector<Case> cases;
  for (const Site& site : comments) cases.push_back(MakeCase(seed, {site}));
  const std::vector<Verdict> verdicts = judge.Run(cases);
  for (size_t i = 0; i < verdicts.size(); ++i) {
    const Violation* alone = TrustedViolation(judge, verdicts[i]);
    if (alone == nullptr || alone->oracle != violation.oracle) continue;
    violation = *alone;
    return {comments[i]};
  }
  return comments;
}

Hit HitOf(Judge& judge, const Written& written, Violation violation) {
  const Seed seed(judge.lang.language(), written.bare);
  const Sites culprit = CommentsToBlame(judge, seed, written.comments, violation);
  Hit hit = MakeHit(seed, culprit, violation);
  hit.label = written.label;
  hit.seed = written.bare;
  if (culprit.size() < written.comments.size())
    hit.label.offsets.push_back(seed.gaps()[culprit[0].gap].span.begin);
  if (culprit.empty() && !written.place.empty()) hit.group = GroupKey(violation, written.place);
  return hit;
}

}  // namespace

Case CaseOf(const Language& language, const Written& written) {
  return written.comments.empty() ? Case{written.bare}
                                  : MakeCase(Seed(language, written.bare), written.comments);
}

Hit WrittenHit(Label label, const Case& one, const Violation& violation, const std::string& place) {
  Hit hit{.label = std::move(label),
          .relation = one.relation,
          .violation = violation,
          .context = place,
          .group = GroupKey(violation, place),
          .seed = one.has_twin() ? one.twin : one.input};
  if (one.has_twin()) hit.edits = {{SpanOf(0, one.twin.size()), one.input}};
  return hit;
}

const Violation* TrustedViolation(const Judge& judge, const Verdict& verdict) {
  if (verdict.violations.empty()) return nullptr;
  // Where the language has no parser to ask, the target's refusal counts for more than our grammar.
  const bool valid =
      judge.validator ? verdict.validated : verdict.first->kind != Outcome::Kind::kRejected;
  return valid ? verdict.violations.data() : nullptr;
}

std::vector<Verdict> JudgeWritten(Judge& judge, std::span<const Written> all, ChunkResult& result) {
  std::vector<Case> cases;
  for (const Written& written : all) cases.push_back(CaseOf(judge.lang.language(), written));
  std::vector<Verdict> verdicts = judge.Run(cases);
  for (size_t i = 0; i < all.size(); ++i) {
    const Verdict& verdict = verdicts[i];
    const Violation* violation = TrustedViolation(judge, verdict);
    if (verdict.skip == Skip::kDoesNotParse ||
        (violation == nullptr && !verdict.violations.empty())) {
      Runner* parser = judge.validator.get();
      Quarantine(all[i].label, cases[i].input,
                 (parser != nullptr ? parser->AskOne(cases[i].input) : verdict.first)->message,
                 result);
      continue;
    }
    ++(verdict.skip == Skip::kNone ? result.probes : result.skipped);
    result.reference_failed += static_cast<int>(verdict.reference_failed);
    if (violation != nullptr) result.hits.push_back(HitOf(judge, all[i], *violation));
  }
  return verdicts;
}

void DropInvalid(Judge& judge, std::vector<Written>& all, ChunkResult& result) {
  if (!judge.validator) return;
  std::vector<std::string_view> texts;
  texts.reserve(all.size());
  for (const Written& written : all) texts.push_back(written.bare);
  const std::vector<OutcomePtr> answers = judge.validator->Ask(texts);
  std::vector<Written> valid;
  for (size_t i = 0; i < all.size(); ++i) {
    if (answers[i]->ok()) {
      valid.push_back(std::move(all[i]));
    } else {
      Quarantine(all[i].label, all[i].bare, answers[i]->message, result);
    }
  }
  all = std::move(valid);
}

std::vector<Verdict> JudgePromise(const Judge& judge, std::span<const Case> cases,
                                  const JudgeOptions& options, PromiseCheck check) {
  std::vector<std::string_view> texts;
  for (const Case& one : cases) texts.insert(texts.end(), {one.input, one.twin});
  const std::vector<OutcomePtr> outcomes = judge.formatter->Ask(texts, options.ask);
  std::vector<Verdict> verdicts;
  for (const Case& one : cases) {
    const size_t at = 2 * verdicts.size();
    Verdict& verdict =
        verdicts.emplace_back(Verdict{.first = outcomes[at], .of_twin = outcomes[at + 1]});
    if (!verdict.first->ok() || !verdict.of_twin->ok()) {
      verdict.skip = Skip::kSeedFails;
    } else if (auto violation = check(verdict.first->output, verdict.of_twin->output)) {
      verdict.violations = {std::move(*violation)};
      verdict.validated = !one.only_screens && judge.validator &&
                          judge.validator->AskOne(one.input)->ok() &&
                          judge.validator->AskOne(one.twin)->ok();
    }
  }
  return verdicts;
}

}  // namespace fuzzd
