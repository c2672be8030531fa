#include "service/reduce/examine.h"

#include <algorithm>

#include "generators/base/error.h"
#include "generators/syntax/legality.h"
#include "service/oracle/cause.h"
#include "service/reduce/title.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

constexpr int kAttempts = 5;
// Enough to see one that strikes in 5% of runs nineteen times in twenty.
constexpr int kAttemptsAtCrash = 60;
constexpr int kRunsForRate = 30;
constexpr size_t kMaxTokensToCut = 24;

// A target that takes the same tokens once they touch has tripped over the whitespace.
std::optional<std::string> BlankToBlame(Judge& judge, const Tree& rejected) {
  for (const SpareBlank& blank : FindSpareBlanks(judge.lang.language(), rejected)) {
    const Verdict verdict = judge.RunOne({.input = blank.without}, {});
    if (verdict.skip == Skip::kNone && verdict.Find(Oracle::kRejectsValid) == nullptr)
      return blank.place;
  }
  return std::nullopt;
}

// A target that says just the same of the start of an input has read no further. One that says it
// of the first token alone says it of anything.
size_t CountTokensRead(Judge& judge, const Tree& tree, const Outcome& complaint) {
  if (!tree.comments().empty() || tree.tokens().size() > kMaxTokensToCut) return 0;
  JudgeOptions options;
  options.ask.alone = true;
  for (size_t count = tree.tokens().size(); count > 1; --count) {
    const std::string start(tree.text().substr(0, tree[tree.tokens()[count - 2]].span.end));
    const OutcomePtr answer = judge.RunOne({.input = start}, options).first;
    if (!answer || answer->ok() || answer->message != complaint.message) return count;
  }
  return 0;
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

FailingCase FailingCaseOf(const Language& language, const Hit& hit) {
  return FailingCase::Of(language, hit.seed.value_or(""), hit.edits, hit.relation);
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
    if (goal.oracle != Oracle::kRejectsValid || IsSurelyValid(judge.lang, slip.failing, verdict))
      slips.push_back({slip.failing, verdict.violations[0]});
  }
  return slips;
}

}  // namespace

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
  const Options& options = judges.target().spec().options;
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

bool Confirm(Judge& judge, Reduction& reduced) {
  if (!reduced.violation) return false;
  const Case one = reduced.failing.ToCase();
  const Oracle oracle = reduced.violation->oracle;
  JudgeOptions options = OptionsFor(oracle);
  options.ask.alone = true;
  options.iterate = true;

  const int attempts = AttemptsToConfirm(oracle, *one.relation);
  for (int attempt = 1; attempt <= attempts; ++attempt) {
    const Verdict verdict = judge.RunOne(one, options);
    const Violation* violation = verdict.Find(oracle);
    if (violation == nullptr) continue;
    Violation& shown = reduced.violation.emplace(*violation);
    reduced.validated = verdict.validated;
    reduced.title = TitleOf(judge.lang.language(), one, verdict, shown);
    if (one.relation->is_ordinary()) {
      NameCause(judge.lang.language(), one.input, verdict, shown);
      if (oracle == Oracle::kRejectsValid) {
        const Tree rejected = judge.lang.language().Parse(one.input);
        if (auto place = BlankToBlame(judge, rejected)) {
          shown.detail = std::move(*place);
          shown.detail_names_cause = true;
        } else if (!verdict.first->ok()) {
          reduced.tokens_read = CountTokensRead(judge, rejected, *verdict.first);
        }
      }
    }
    if (attempt > 1 || reduced.seems_flaky) {
      reduced.flaky_rate =
          (1.0 + CountFailures(judge, one, oracle, kRunsForRate)) / (attempt + kRunsForRate);
    }
    return reduced.confirmed = true;
  }
  return false;
}

void Examine(Judges& judges, std::span<const Hit> hits, const Registrar& registrar) {
  Judge& judge = judges.For(hits[0].language, hits[0].args);
  const Language& language = judge.lang.language();
  std::vector<FailingCase> originals;
  for (const Hit& hit : hits) originals.push_back(FailingCaseOf(language, hit));
  std::vector<Reduction> all = Reduce(judge, std::move(originals));
  for (size_t i = 0; i < all.size(); ++i) {
    const Hit& hit = hits[i];
    const auto establish = [&](Reduction one) {
      one.slips.clear();
      one.args = NeededArgs(judges, hit.language, hit.args, ParseChoice(hit.label.options), one);
      if (!registrar.is_known(i, one) && !Confirm(judges.For(hit.language, one.args), one))
        one.violation.reset();
      return one;
    };
    Reduction& reduced = all[i];
    if (hit.relation->is_shrunk_by_lane) reduced.trigger = hit.context;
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
    judge.target.CheckUnchanged();
    registrar.settle(i, result);
  }
}

}  // namespace fuzzd
