#include "service/lanes/written.h"

#include <numeric>
#include "service/lanes/screening.h"
#include "service/lanes/sites.h"

namespace fuzzd {
namespace {

void Quarantine(const Written& written, std::string text, std::string_view reason,
                ChunkResult& result) {
  ++result.skipped;
  if (!written.is_guess)
    result.quarantined.push_back({written.label, std::move(text), std::string(reason)});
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

void Tally(Judge& judge, const Written& written, const Case& one, const Verdict& verdict,
           ChunkResult& result) {
  const Violation* violation = TrustedViolation(judge, verdict);
  if (written.breaks_rules && !judge.strict_validator &&
      verdict.Find(Oracle::kRejectsValid) != nullptr)
    violation = nullptr;
  if (verdict.skip == Skip::kDoesNotParse ||
      (violation == nullptr && !verdict.violations.empty())) {
    Runner* parser = judge.validator.get();
    return Quarantine(written, one.input,
                      (parser != nullptr ? parser->AskOne(one.input) : verdict.first)->message,
                      result);
  }
  ++(verdict.skip == Skip::kNone ? result.probes : result.skipped);
  result.reference_failed += static_cast<int>(verdict.reference_failed);
  if (violation != nullptr) result.hits.push_back(HitOf(judge, written, *violation));
}

// The programs of a pack as one, under the first one's label.
Written Together(const Written& first, std::string text) {
  Written joined{first.label, std::move(text), {}, "several programs", true};
  joined.label.kind = joined.label.kind.substr(0, joined.label.kind.find(':')) + ":pack";
  return joined;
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
  for (size_t i = 0; i < all.size(); ++i) Tally(judge, all[i], cases[i], verdicts[i], result);
  return verdicts;
}

std::vector<std::vector<bool>> JudgeInPacks(Judge& judge, std::span<const WrittenBlock> blocks) {
  std::vector<Packable> programs;
  std::vector<std::pair<const Written*, ChunkResult*>> owners;
  std::vector<Pack> packs;
  for (const WrittenBlock& block : blocks) {
    Pack members(block.programs.size());
    std::iota(members.begin(), members.end(), programs.size());
    programs.insert(programs.end(), block.programs.begin(), block.programs.end());
    for (const Written& written : block.written) owners.emplace_back(&written, block.result);
    for (Pack& pack : PackPrograms(programs, members)) packs.push_back(std::move(pack));
  }
  const ScreenedPacks screening = Screen(judge, programs, packs);

  std::vector<std::pair<Written, ChunkResult*>> suspects;
  for (size_t i = 0; i < programs.size(); ++i) {
    const auto [written, result] = owners[i];
    if (screening.programs[i] == Screened::kPasses) ++result->probes;
    if (screening.programs[i] == Screened::kSuspect) suspects.emplace_back(*written, result);
    if (screening.programs[i] == Screened::kInvalid)
      Quarantine(*written, programs[i].text, judge.validator->AskOne(programs[i].text)->message,
                 *result);
  }
  for (const Pack& pack : screening.failing_together)
    suspects.emplace_back(Together(*owners[pack[0]].first, JoinPrograms(programs, pack)),
                          owners[pack[0]].second);
  std::vector<Case> cases;
  cases.reserve(suspects.size());
  for (const auto& [written, result] : suspects)
    cases.push_back(CaseOf(judge.lang.language(), written));
  const std::vector<Verdict> verdicts = judge.Run(cases);
  for (size_t i = 0; i < cases.size(); ++i)
    Tally(judge, suspects[i].first, cases[i], verdicts[i], *suspects[i].second);

  std::vector<std::vector<bool>> passed;
  auto next = screening.programs.begin();
  for (const WrittenBlock& block : blocks) {
    std::vector<bool>& own = passed.emplace_back();
    while (own.size() < block.programs.size()) own.push_back(*next++ == Screened::kPasses);
  }
  return passed;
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
      Quarantine(all[i], all[i].bare, answers[i]->message, result);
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
