#include "service/triage/recheck.h"

#include <algorithm>
#include <atomic>
#include <map>
#include "service/store/findings.h"
#include "service/store/hits.h"
#include "service/store/search.h"
#include "service/system/log.h"
#include "service/system/threads.h"
#include "service/triage/reducer.h"

namespace fuzzd {
namespace {

constexpr size_t kFindingsPerBatch = 64;
constexpr int kFlakyRuns = 40;

struct Question {
  size_t owner = 0;
  const Finding* finding = nullptr;
  Case input;
  Strings args;
};

void Ask(Workbench& bench, const std::vector<Question>& questions,
         std::vector<Presence>& presences) {
  std::map<std::tuple<std::string, Strings, int, bool>, std::vector<const Question*>> batches;
  for (const Question& question : questions) {
    const Finding& finding = *question.finding;
    Presence& presence = presences[question.owner];
    if (!bench.variants().CanJudge(finding.language, finding.oracle)) {
      presence = std::max(presence, Presence::kUnknown);
    } else if (presence != Presence::kPresent) {
      const bool flaky = finding.flaky_rate.has_value();
      auto& batch =
          batches[{finding.language, question.args, OptionsFor(finding.oracle).repeats, flaky}];
      batch.insert(batch.end(), flaky ? kFlakyRuns : 1, &question);
    }
  }
  for (const auto& [key, batch] : batches) {
    const auto& [language, args, repeats, flaky] = key;
    std::vector<Case> cases;
    for (const Question* question : batch) cases.push_back(question->input);
    const auto verdicts =
        bench.For(language, args).Run(cases, {.ask = {.fresh = flaky}, .repeats = repeats});
    for (size_t i = 0; i < batch.size(); ++i) {
      Presence& presence = presences[batch[i]->owner];
      presence = std::max(presence, PresenceIn(verdicts[i], batch[i]->finding->oracle));
    }
  }
}

}  // namespace

Presence PresenceIn(const Verdict& verdict, Oracle oracle) {
  if (verdict.Find(oracle) != nullptr) return Presence::kPresent;
  const bool hidden =
      verdict.skip != Skip::kNone || std::ranges::any_of(verdict.violations, &Violation::Masks);
  return hidden || (oracle == Oracle::kDrift && verdict.reference_failed) ? Presence::kUnknown
                                                                          : Presence::kGone;
}

std::vector<Presence> Replay(SharedDatabase& db, Workbench& bench,
                             std::span<const Finding> findings) {
  std::vector<std::vector<Finding>> families;
  std::vector<Question> shrunk;
  std::vector<Question> originals;
  db.With([&](Database& store) {
    for (const Finding& finding : findings) {
      families.push_back(MergedInto(store, finding.id));
      families.back().push_back(finding);
      for (const Finding& member : families.back()) {
        if (member.shrunk)
          shrunk.push_back({families.size() - 1, &member, member.minimal, member.args});
        if (!member.original) continue;
        const StoredHit hit = LoadHit(store, *member.original);
        originals.push_back({families.size() - 1, &member, hit.ToCase(), hit.args});
      }
    }
  });
  std::vector<Presence> presences(findings.size(), Presence::kGone);
  Ask(bench, shrunk, presences);
  Ask(bench, originals, presences);
  return presences;
}

void RecordPresence(Database& db, const RunContext& context, const std::string& id,
                    Presence presence) {
  if (presence == Presence::kUnknown) return;
  const State state = presence == Presence::kGone ? State::kFixed : State::kOpen;
  SetState(db, context, id, state);
  for (const Finding& member : MergedInto(db, id)) SetState(db, context, member.id, state);
}

std::vector<Rechecked> Recheck(SharedDatabase& db, const RunContext& context, Variants& variants,
                               bool all, int jobs, Stop& stop) {
  std::vector<Finding> findings =
      db.With([&](Database& one) { return ListFindings(one, {.target = context.target}); });
  std::erase_if(findings, [&](const Finding& finding) {
    // An unshrunk finding has nothing to reopen: if its hits come back, they are shrunk anew.
    return !variants.CanJudge(finding.language, finding.oracle) ||
           (!finding.shrunk && !finding.IsPresent()) ||
           (!all && finding.checked_build == context.build && finding.oracle != Oracle::kDrift);
  });
  std::ranges::stable_sort(findings, {},
                           [](const Finding& f) { return std::pair(!f.known_because, !f.shrunk); });

  const size_t step = std::clamp<size_t>(findings.size() / jobs / 4, 1, kFindingsPerBatch);
  std::vector<Rechecked> results;
  std::atomic<size_t> next = 0;
  RunThreads(jobs, stop, [&](int /*thread*/) {
    Workbench bench(variants, stop);
    for (size_t first = next.fetch_add(step); first < findings.size();
         first = next.fetch_add(step)) {
      const auto batch =
          std::span(findings).subspan(first, std::min(step, findings.size() - first));
      const std::vector<Presence> presences = Replay(db, bench, batch);
      variants.target().CheckUnchanged();
      db.Transact([&](Database& store) {
        for (size_t i = 0; i < batch.size(); ++i) {
          results.push_back({batch[i], presences[i]});
          RecordPresence(store, context, batch[i].id, presences[i]);
        }
        ShowProgress(fmt::format("{}: rechecked {} of {}", context.target, results.size(),
                                 Count(std::ssize(findings), "finding")));
      });
    }
  });
  ClearProgress();
  std::ranges::sort(results, {}, [](const Rechecked& one) {
    return std::tie(one.finding.oracle, one.finding.id);
  });
  return results;
}

}  // namespace fuzzd
