#include "service/reduce/examine.h"

#include <algorithm>

#include <set>
#include "generators/base/error.h"
#include "generators/syntax/legality.h"
#include "service/oracle/cause.h"
#include "service/reduce/explain.h"
#include "service/reduce/title.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

constexpr int kAttempts = 5;
// Enough to see one that strikes in 5% of runs nineteen times in twenty.
constexpr int kAttemptsAtCrash = 60;
// For what the fast driver shows every time, and so is no matter of chance.
constexpr int kAttemptsIfSteady = 2;
constexpr int kRunsToSeeSteadiness = 4;

constexpr int kRunsForRate = 30;

// A target that takes the same tokens once they touch has tripped over the whitespace.
std::optional<std::string> BlankToBlame(Judge& judge, const Tree& rejected) {
  for (const SpareBlank& blank : FindSpareBlanks(judge.lang.language(), rejected)) {
    const Verdict verdict = judge.RunOne({.input = blank.without}, {});
    if (verdict.skip == Skip::kNone && verdict.Find(Oracle::kRejectsValid) == nullptr)
      return blank.place;
  }
  return std::nullopt;
}

int CountFailures(Judge& judge, const Case& one, Oracle oracle, int runs) {
  JudgeOptions options = OptionsFor(oracle);
  options.ask.fresh = true;
  int failures = 0;
  for (const Verdict& verdict : judge.Run(std::vector(runs, one), options)) {
    failures += static_cast<int>(verdict.Find(oracle) != nullptr);
  }
  return failures;
}

// For an input that the shrinker made up, and no person wrote.
bool IsSurelyValid(const TargetLanguage& lang, const FailingCase& failing, const Verdict& verdict) {
  const Legality* legality = LoadLegality(lang.locator());
  return verdict.validated &&
         (legality == nullptr || legality->Allows(lang.language().Parse(failing.input)));
}

std::vector<Reduction> SlipsThatHold(Judge& judge, const Reduction& reduced) {
  std::vector<Reduction> slips;
  for (const Reduction& slip : reduced.slips) {
    const Violation goal = slip.violation.value_or(Violation());
    const Verdict verdict = judge.RunOne(slip.failing.ToCase());
    if (!ShowsSameBug(verdict, goal) || (reduced.validated && !verdict.validated)) continue;
    // Made-up code sets off rewrites that no file has shown to be intended.
    const bool needs_vouching =
        goal.oracle == Oracle::kRejectsValid ||
        (goal.oracle == Oracle::kMeaningChanged && judge.lang.language().profile().is_learned);
    if (!needs_vouching || IsSurelyValid(judge.lang, slip.failing, verdict))
      slips.push_back({slip.failing, verdict.violations[0]});
  }
  return slips;
}

// The fast driver's verdict, if the real command line gives each output that it rests on. That
// spares the processes for the other passes.
std::optional<Verdict> VerdictThatHoldsAlone(Judge& judge, const Case& one, Oracle oracle) {
  if (!one.relation->is_ordinary() || oracle == Oracle::kNondeterministic ||
      oracle > Oracle::kWhitespaceSensitive)
    return std::nullopt;
  Verdict verdict = judge.RunOne(one, {.iterate = true});
  if (verdict.Find(oracle) == nullptr || !verdict.first->ok() || verdict.refusal)
    return std::nullopt;
  std::vector<std::pair<std::string_view, OutcomePtr>> passes = {{one.input, verdict.first}};
  if (oracle == Oracle::kNonIdempotent ||
      (!verdict.second->ok() && !(verdict.validated && oracle == Oracle::kOutputUnparsable)))
    passes.emplace_back(verdict.first->output, verdict.second);
  if (one.has_twin()) passes.emplace_back(one.twin, verdict.of_twin);
  for (const auto& [input, expected] : passes) {
    const OutcomePtr real = judge.formatter->AskOne(input, {.alone = true});
    if (!real->ok() || !expected->ok() || real->output != expected->output) return std::nullopt;
  }
  return verdict;
}

// Settles the hits that need no shrinking. Returns what to shrink for each of the others.
std::map<size_t, FailingCase> ExplainHits(Judge& judge, std::span<const Hit> hits,
                                          std::span<const KnownPattern> known,
                                          const Registrar& registrar) {
  std::map<size_t, FailingCase> open;
  std::vector<size_t> unprobed;
  Strings inputs;
  for (size_t i = 0; i < hits.size(); ++i) {
    const FailingCase& failing = open[i] = FailingCaseOf(judge.lang.language(), hits[i]);
    if (failing.relation != &Relation::kNone || hits[i].violation.oracle == Oracle::kHang) continue;
    unprobed.push_back(i);
    inputs.push_back(failing.input);
  }
  std::vector<Explanation> explanations = ExplainByTakingOut(judge, known, inputs);
  judge.target.CheckUnchanged();
  for (size_t i = 0; i < unprobed.size(); ++i) {
    if (const auto& rest = explanations[i].rest) open[unprobed[i]] = {rest->first};
    if (explanations[i].finding.empty()) continue;
    registrar.settle(unprobed[i], {.explained_by = explanations[i].finding});
    open.erase(unprobed[i]);
  }
  std::set<std::string_view> groups;
  std::erase_if(open, [&](const auto& entry) {
    if (groups.insert(hits[entry.first].finding).second) return false;
    registrar.settle(entry.first, {.is_put_off = true});
    return true;
  });
  return open;
}

// What fails in an unprobed input once the bug that it was shrunk to is taken out.
std::optional<Reduction> SecondBugIn(Judge& judge, const std::string& input, const Reduction& first,
                                     std::vector<KnownPattern> known) {
  if (first.pattern && !first.seems_flaky)
    known.push_back({.reproduction = first.failing.input, .pattern = *first.pattern});
  const auto rest = ExplainByTakingOut(judge, known, {input})[0].rest;
  return rest ? std::optional(Reduction{{rest->first}, rest->second}) : std::nullopt;
}

}  // namespace

FailingCase FailingCaseOf(const Language& language, const Hit& hit) {
  return FailingCase::Of(language, hit.seed.value_or(""), hit.edits, hit.relation);
}

Strings NeededArgs(Judges& judges, const std::string& language, Strings args, Choice choice,
                   const Reduction& reduced) {
  if (args.empty() || !reduced.violation) return args;
  const Violation& goal = *reduced.violation;
  const auto suffice = [&](const Strings& fewer) {
    try {
      Judge& judge = judges.For(language, fewer);
      return judge.programs.of_sample.ok() &&
             ShowsSameBug(judge.RunOne(reduced.failing.ToCase(), OptionsFor(goal.oracle)), goal);
    } catch (const Error&) {
      return false;  // The target cannot even start without them.
    }
  };
  if (suffice({})) return {};
  // Several options may share one argument.
  const Options options = judges.target().spec().options.WithAnyValue();
  const Strings& given = judges.target().spec().args;
  if (choice.size() > 1 && options.Declares(choice) && options.Apply(choice, given) == args) {
    for (const auto& option : Choice(choice)) {
      choice.erase(option.first);
      if (!suffice(options.Apply(choice, given))) choice.insert(option);
    }
    args = options.Apply(choice, given);
  }
  // A flag goes together with the values that follow it.
  const auto is_flag = [](const std::string& word) { return word.starts_with('-'); };
  for (ptrdiff_t first = 0; first < std::ssize(args);) {
    const ptrdiff_t end =
        std::find_if(args.begin() + first + 1, args.end(), is_flag) - args.begin();
    Strings fewer = args;
    fewer.erase(fewer.begin() + first, fewer.begin() + end);
    if (suffice(fewer)) {
      args = std::move(fewer);
    } else {
      first = end;
    }
  }
  return args;
}

int AttemptsToConfirm(Oracle oracle, const Relation& relation) {
  if (oracle == Oracle::kHang || relation.is_timed) return 1;
  return oracle == Oracle::kCrash ? kAttemptsAtCrash : kAttempts;
}

bool Describe(Judge& judge, const Verdict& verdict, Reduction& reduced) {
  const Violation* violation =
      reduced.violation ? verdict.Find(reduced.violation->oracle) : nullptr;
  if (violation == nullptr) return false;
  const Language& language = judge.lang.language();
  const Case one = reduced.failing.ToCase();
  Violation& shown = reduced.violation.emplace(*violation);
  reduced.validated = verdict.validated;
  reduced.title = TitleOf(language, one, verdict, shown);
  if (!one.relation->is_ordinary()) return true;
  NameCause(language, one.input, verdict, shown);
  if (shown.oracle == Oracle::kRejectsValid)
    shown.general_cause = BlankToBlame(judge, language.Parse(one.input)).value_or("");
  return true;
}

bool Confirm(Judge& judge, Reduction& reduced) {
  if (!reduced.violation) return false;
  const Case one = reduced.failing.ToCase();
  const Oracle oracle = reduced.violation->oracle;
  JudgeOptions options = OptionsFor(oracle);
  options.ask.alone = true;
  options.iterate = true;

  const int attempts = AttemptsToConfirm(oracle, *one.relation);
  for (int attempt = 1; attempt <= attempts; ++attempt) {
    std::optional<Verdict> quick;
    if (attempt == 1 && !reduced.seems_flaky) quick = VerdictThatHoldsAlone(judge, one, oracle);
    const Verdict verdict = quick ? *quick : judge.RunOne(one, options);
    if (!Describe(judge, verdict, reduced)) {
      if (attempt == kAttemptsIfSteady &&
          CountFailures(judge, one, oracle, kRunsToSeeSteadiness) == kRunsToSeeSteadiness)
        return false;
      continue;
    }
    if (attempt > 1 || reduced.seems_flaky) {
      reduced.flaky_rate =
          (1.0 + CountFailures(judge, one, oracle, kRunsForRate)) / (attempt + kRunsForRate);
    }
    return reduced.confirmed = true;
  }
  return false;
}

void Examine(Judges& judges, const ShrinkOrder& order, const Registrar& registrar) {
  const std::vector<Hit>& hits = order.hits;
  Judge& judge = judges.For(hits.at(0).language, hits[0].args);
  const Language& language = judge.lang.language();
  const std::map<size_t, FailingCase> open = ExplainHits(judge, hits, order.known, registrar);
  std::vector<FailingCase> originals;
  originals.reserve(open.size());
  for (const auto& [index, failing] : open) originals.push_back(failing);
  std::vector<Reduction> all =
      Reduce(judge, std::move(originals), order.known, !hits[0].group.ends_with(kTestOfPattern));
  auto next = all.begin();
  for (const auto& entry : open) {
    const size_t i = entry.first;
    const Hit& hit = hits[i];
    const auto establish = [&](Reduction one) {
      one.slips.clear();
      if (!one.explained_by.empty()) return one;
      one.args = NeededArgs(judges, hit.language, hit.args, ParseChoice(hit.label.options), one);
      if (!registrar.is_known(i, one) && !Confirm(judges.For(hit.language, one.args), one))
        one.violation.reset();
      return one;
    };
    Reduction& reduced = *next++;

    if (hit.relation->is_shrunk_by_lane) reduced.place = hit.context;
    Reduction result = reduced.violation ? establish(reduced) : Reduction();
    // Shrinking may have followed a difference between the fast driver and the command line. And
    // what did crash once may do so too rarely for the shrinker to see.
    const bool came_shrunk = hit.relation->is_shrunk_by_lane && hit.relation->shrink == nullptr;
    if (!result.violation && !came_shrunk &&
        (reduced.violation || hit.violation.oracle == Oracle::kCrash))
      result = establish(
          {FailingCaseOf(language, hit), reduced.violation.value_or(Violation{Oracle::kCrash})});
    // Slips of slips would have no end.
    if (hit.relation->reports_slips && hit.label.kind != kSlipKind)
      result.slips = SlipsThatHold(judge, reduced);
    if (hit.relation == &Relation::kNone && result.violation &&
        result.violation->oracle != Oracle::kHang) {
      if (auto second = SecondBugIn(judge, entry.second.input, result, order.known))
        result.slips.push_back(std::move(*second));
    }
    judge.target.CheckUnchanged();
    registrar.settle(i, result);
  }
}

}  // namespace fuzzd
