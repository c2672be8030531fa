#include "service/finding/signing.h"

#include <algorithm>
#include <atomic>
#include <map>

#include "service/finding/signature.h"
#include "service/reduce/examine.h"
#include "service/system/log.h"
#include "service/system/threads.h"

namespace fuzzd {
namespace {

constexpr size_t kFindingsToSignAtOnce = 16;

using Batches = std::vector<std::vector<Finding>>;

// Each is of one language and one list of arguments.
Batches FindingsToSign(Database& db, const RunContext& context, const Target& target) {
  Batches batches;
  for (Finding& finding : SelectFindings(
           db, R"(WHERE f.target = ? AND shrunk AND NOT outdated AND state IN ('open', 'reopened')
                                                ORDER BY language, args, f.id)",
           std::array{Value(context.target)})) {
    if (!CanJudge(target, finding.language, finding.oracle) ||
        finding.minimal.relation->is_shrunk_by_lane ||
        finding.signing == SigningOf(target.FindLanguage(finding.language)->language())) {
      continue;
    }
    if (batches.empty() || batches.back().size() == kFindingsToSignAtOnce ||
        batches.back()[0].language != finding.language || batches.back()[0].args != finding.args) {
      batches.emplace_back();
    }
    batches.back().push_back(std::move(finding));
  }
  return batches;
}

// Another may have taken its input over, and must not be accepted in its place.
bool IsStillTheBug(const Violation& violation, const Finding& old) {
  if (violation.DamagesCode()) return Violation{old.oracle}.DamagesCode();
  return violation.oracle == old.oracle &&
         (old.oracle != Oracle::kCrash ||
          HasText(old.signature, violation.detail.substr(0, violation.detail.rfind(" for "))));
}

void SignBatch(SharedDatabase& db, Judges& judges, const std::vector<Finding>& findings) {
  Judge& judge = judges.For(findings[0].language, findings[0].args);
  std::vector<FailingCase> cases;
  for (const Finding& finding : findings) {
    cases.push_back(FailingCase::Of(judge.lang.language(), finding.minimal));
    AdoptComments(judge.lang.language(), cases.back());
  }
  std::vector<Reduction> all = Reduce(judge, std::move(cases));
  for (size_t i = 0; i < all.size(); ++i) {
    const Finding& old = findings[i];
    Reduction& reduced = all[i];
    if (!reduced.violation || !IsStillTheBug(*reduced.violation, old)) continue;
    const Verdict verdict = judge.RunOne(
        reduced.failing.ToCase(), {.repeats = OptionsFor(old.oracle).repeats, .iterate = true});
    if (!Describe(judge, verdict, reduced)) continue;
    reduced.args = old.args;
    reduced.flaky_rate = old.flaky_rate;
    judge.target.CheckUnchanged();
    db.Transact([&](Database& store) {
      if (FindFinding(store, old.id).value_or(Finding()).id != old.id) return;
      Finding finding = Sign(judge.lang, reduced, ApartKey(store, old.id));
      finding.label = old.label;
      finding.original = old.original;
      ReplaceSigned(store, old.id, finding);
    });
  }
}

}  // namespace

void SignAgain(SharedDatabase& db, const RunContext& context, const Target& target, int jobs,
               Stop& stop) {
  const Batches batches =
      db.With([&](Database& store) { return FindingsToSign(store, context, target); });
  if (batches.empty()) return;
  std::atomic<size_t> next = 0;
  RunThreads(jobs, stop, [&](int /*thread*/) {
    Judges judges(target, stop);
    for (size_t index = next++; index < batches.size(); index = next++) {
      ShowProgress(fmt::format("{}: signing findings again, {}%", context.target,
                               100 * index / batches.size()));
      SignBatch(db, judges, batches[index]);
      judges.Trim();
    }
  });
  ClearProgress();
  const auto has_entry = [](const Finding& finding) {
    return finding.known_because && !finding.split_from;
  };
  if (std::ranges::any_of(batches,
                          [&](const auto& batch) { return std::ranges::any_of(batch, has_entry); }))
    LogOnce(
        "the baseline was signed by another fuzzd or profile; `fuzzctl baseline update` renews it");
}

}  // namespace fuzzd
