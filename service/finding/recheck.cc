#include "service/finding/recheck.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <tuple>

#include "generators/base/error.h"
#include "service/oracle/hit.h"
#include "service/store/findings.h"
#include "service/store/hits.h"
#include "service/store/search.h"
#include "service/store/seeds.h"
#include "service/system/log.h"
#include "service/system/threads.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

constexpr size_t kFindingsPerBatch = 64;
// A bug that shows in 2% of runs gets through these once in 400 times.
constexpr int kFlakyRuns = 30;
constexpr int kFlakyRounds = 10;
constexpr size_t kSeedsToTellEcho = 5;
constexpr size_t kMostTextsToTellEcho = 100;

struct Question {
  size_t owner = 0;
  const Finding* finding = nullptr;
  Case input;
  Strings args;
};

bool FormatsASeed(Judge& judge) {
  return std::ranges::any_of(SomeSeedsOf(judge.lang.locator(), kSeedsToTellEcho),
                             [&](const auto& seed) { return judge.formatter->AskOne(seed)->ok(); });
}

void AskOnce(Judges& judges, const std::vector<Question>& questions,
             std::vector<Presence>& presences) {
  std::map<std::tuple<std::string, Strings, int, bool>, std::vector<const Question*>> batches;
  for (const Question& question : questions) {
    const Finding& finding = *question.finding;
    Presence& presence = presences[question.owner];
    if (!CanJudge(judges.target(), finding.language, finding.oracle)) {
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
    Judge& judge = judges.For(language, args);
    const auto verdicts = judge.Run(cases, {.ask = {.fresh = flaky}, .repeats = repeats});
    // A target that formats nothing at all has not shown any bug.
    const auto formatted = [](const Verdict& verdict) {
      return verdict.first && verdict.first->ok();
    };
    const bool can_run = judge.programs.of_sample.ok() || judge.target.spec().libfuzzer ||
                         FormatsASeed(judge) || std::ranges::any_of(verdicts, formatted);
    for (size_t i = 0; i < batch.size(); ++i) {
      Presence& presence = presences[batch[i]->owner];
      presence = std::max(presence, can_run ? PresenceIn(verdicts[i], batch[i]->finding->oracle)
                                            : Presence::kUnknown);
    }
  }
}

void Ask(Judges& judges, std::vector<Question> questions, std::vector<Presence>& presences) {
  for (int round = 0; round < kFlakyRounds && !questions.empty(); ++round) {
    AskOnce(judges, questions, presences);
    std::erase_if(questions, [](const Question& one) { return !one.finding->flaky_rate; });
  }
}

// Whether it leaves each text as it is, the small sample first.
bool OnlyEchoes(const TargetLanguage& lang, Strings texts, const Stop& stop) {
  const Strings seeds = SomeSeedsOf(lang.locator(), kSeedsToTellEcho);
  texts.insert(texts.begin(), lang.Sample());
  texts.insert(texts.end(), seeds.begin(), seeds.end());
  const Program program = lang.PlainProgram();
  return std::ranges::all_of(texts, [&](const std::string& text) {
    const Outcome outcome = RunAlone(program, text, program.limits.time, stop);
    return outcome.ok() && outcome.output == text;
  });
}

}  // namespace

Presence PresenceIn(const Verdict& verdict, Oracle oracle) {
  if (verdict.Find(oracle) != nullptr) return Presence::kPresent;
  const bool hidden =
      verdict.skip != Skip::kNone || std::ranges::any_of(verdict.violations, &Violation::Masks);
  return hidden || (oracle == Oracle::kDrift && verdict.reference_failed) ? Presence::kUnknown
                                                                          : Presence::kGone;
}

std::vector<Presence> Replay(SharedDatabase& db, Judges& judges,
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
        const Hit hit = LoadHit(store, *member.original);
        originals.push_back({families.size() - 1, &member, hit.ToCase(), hit.args});
      }
    }
  });
  std::vector<Presence> presences(findings.size(), Presence::kGone);
  Ask(judges, shrunk, presences);
  Ask(judges, originals, presences);
  return presences;
}

bool Reproduces(Judges& judges, const Finding& finding) {
  std::vector<Presence> presence = {Presence::kGone};
  Ask(judges, {{0, &finding, finding.minimal, finding.args}}, presence);
  return presence[0] == Presence::kPresent;
}

void RefuseEcho(Database& db, const RunContext& context, const Target& target, const Stop& stop) {
  if (target.spec().parser || target.spec().libfuzzer) return;
  for (const auto& lang : target.languages()) {
    const std::string& language = lang->language().name();
    Strings texts = ChangedOnlyByOthers(db, context, language);
    for (const Finding& finding :
         ListFindings(db, {.target = context.target, .language = language})) {
      // Whitespace may be said to matter of an output that equals its input.
      if (!finding.IsPresent() || finding.checked_build == context.build ||
          finding.oracle == Oracle::kWhitespaceSensitive || texts.size() > kMostTextsToTellEcho)
        continue;
      const Case input = ReproductionOf(db, finding);
      if (input.relation->is_ordinary()) texts.push_back(input.input);
    }
    if (texts.empty() || !OnlyEchoes(*lang, std::move(texts), stop)) continue;
    Fail(
        "this build of {} only echoes its {} input, which an earlier one formatted; nothing was "
        "tested, and no finding was called fixed",
        context.target, language);
  }
}

Presence RecordPresence(Database& db, const RunContext& context, const std::string& id,
                        Presence presence) {
  const Finding finding = LoadFinding(db, id);
  // The build that showed a bug cannot have fixed it. Drift depends on the reference too.
  if (presence == Presence::kGone && finding.IsPresent() &&
      finding.checked_build == context.build && finding.oracle != Oracle::kDrift)
    presence = Presence::kPresent;
  if (presence == Presence::kUnknown) return presence;
  const State state = presence == Presence::kGone ? State::kFixed : State::kOpen;
  SetState(db, context, id, state);
  for (const Finding& member : MergedInto(db, id)) SetState(db, context, member.id, state);
  return presence;
}

std::vector<Rechecked> Recheck(SharedDatabase& db, const RunContext& context, const Target& target,
                               bool all, int jobs, Stop& stop) {
  std::vector<Finding> findings =
      db.With([&](Database& one) { return ListFindings(one, {.target = context.target}); });
  std::erase_if(findings, [&](const Finding& finding) {
    return !CanJudge(target, finding.language, finding.oracle) ||
           finding.state == State::kUnconfirmed ||
           (!all && finding.checked_build == context.build && finding.oracle != Oracle::kDrift);
  });
  std::ranges::stable_sort(findings, {},
                           [](const Finding& f) { return std::pair(!f.known_because, !f.shrunk); });

  const size_t step = std::clamp<size_t>(findings.size() / jobs / 4, 1, kFindingsPerBatch);
  std::vector<Rechecked> results;
  std::atomic<size_t> next = 0;
  RunThreads(jobs, stop, [&](int /*thread*/) {
    Judges judges(target, stop);
    for (size_t first = next.fetch_add(step); first < findings.size();
         first = next.fetch_add(step)) {
      const auto batch =
          std::span(findings).subspan(first, std::min(step, findings.size() - first));
      const std::vector<Presence> presences = Replay(db, judges, batch);
      target.CheckUnchanged();
      db.Transact([&](Database& store) {
        for (size_t i = 0; i < batch.size(); ++i) {
          results.push_back({batch[i], RecordPresence(store, context, batch[i].id, presences[i])});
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
