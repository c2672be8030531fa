#include "service/triage/confirm.h"

#include <algorithm>

#include "generators/base/error.h"
#include "service/oracle/cause.h"
#include "service/shrink/signature.h"
#include "service/target/arguments.h"

namespace fuzzd {
namespace {

constexpr int kAttempts = 5;
// Enough to see one that strikes in 5% of runs nineteen times in twenty.
constexpr int kAttemptsAtCrash = 60;
constexpr int kRunsForRate = 30;
constexpr size_t kMaxBrokenBytes = 200;
constexpr size_t kMaxTokensToCut = 24;

// A target that takes the same tokens once they touch has tripped over the whitespace.
std::optional<std::string> BlankToBlame(Judge& judge, const Tree& rejected) {
  for (const SpareBlank& blank : FindSpareBlanks(judge.dialect().language(), rejected)) {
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

void ExplainRejection(Judge& judge, const std::string& input, const Outcome& complaint,
                      Violation& violation) {
  const Tree rejected = judge.dialect().language().Parse(input);
  if (auto place = BlankToBlame(judge, rejected)) {
    violation.detail = std::move(*place);
    violation.detail_names_cause = true;
  } else if (!complaint.ok()) {
    violation.tokens_read = CountTokensRead(judge, rejected, complaint);
  }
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

}  // namespace

Strings NeededArgs(Workbench& bench, const std::string& language, Strings args, Choice choice,
                   const Reduced& reduced) {
  if (args.empty() || !reduced.violation) return args;
  const Violation& goal = *reduced.violation;
  const auto suffice = [&](const Strings& fewer) {
    try {
      Judge& judge = bench.For(language, fewer);
      return judge.tools().programs.of_sample.ok() &&
             ShowsSameBug(judge.RunOne(reduced.specimen.ToCase(), OptionsFor(goal.oracle)), goal);
    } catch (const Error&) {
      return false;  // The target cannot even start without them.
    }
  };
  if (suffice({})) return {};
  // Several options may share one argument.
  const Options& options = bench.variants().target().spec().options;
  const Strings& given = bench.variants().target().spec().args;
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

std::optional<Confirmation> Confirm(Judge& judge, const Reduced& reduced) {
  if (!reduced.violation) return std::nullopt;
  const Case one = reduced.specimen.ToCase();
  const Oracle oracle = reduced.violation->oracle;
  JudgeOptions options = OptionsFor(oracle);
  options.ask.alone = true;
  options.iterate = true;

  int attempts = oracle == Oracle::kCrash ? kAttemptsAtCrash : kAttempts;
  if (oracle == Oracle::kHang || one.relation == Relation::kSize) attempts = 1;
  for (int attempt = 1; attempt <= attempts; ++attempt) {
    const Verdict verdict = judge.RunOne(one, options);
    const Violation* violation = verdict.Find(oracle);
    if (violation == nullptr) continue;
    Confirmation confirmation{*violation, verdict.validated};
    if (one.relation <= Relation::kWhitespace) {
      NameCause(judge.dialect().language(), one.input, verdict, confirmation.violation);
      if (oracle == Oracle::kRejectsValid)
        ExplainRejection(judge, one.input, *verdict.first, confirmation.violation);
    }
    if (attempt > 1 || reduced.seems_flaky) {
      confirmation.flaky_rate =
          (1.0 + CountFailures(judge, one, oracle, kRunsForRate)) / (attempt + kRunsForRate);
    }
    return confirmation;
  }
  return std::nullopt;
}

Finding Sign(const Dialect& dialect, const Reduced& reduced, const Violation& violation,
             const Strings& args, const std::optional<std::string>& apart) {
  const std::string place = reduced.trigger.value_or("");
  const Relation relation = reduced.specimen.relation;
  Fingerprint fingerprint{place, place};
  if (relation == Relation::kBroken) {
    fingerprint.text = OneLine(reduced.specimen.input, kMaxBrokenBytes);
  } else if (!IsShrunkByItsLane(relation) && relation != Relation::kProject) {
    fingerprint = FingerprintOf(dialect.language(), dialect.spec().directives, reduced.specimen,
                                violation, reduced.trigger);
  }
  Strings parts = {std::string(NameOf(violation.oracle)), violation.detail,
                   violation.detail_names_cause ? "" : fingerprint.text};
  // Where a file lies differs from one checkout to the next.
  for (const std::string& arg : args)
    parts.push_back(MoveFileIn(arg, [](const Path& file) { return file.filename(); }));
  if (apart) parts.push_back("apart " + *apart);
  std::erase(parts, "");
  const std::string signature = Join(parts, " | ");
  return {.id = FindingId(dialect.spec().name, signature),
          .target = dialect.spec().name,
          .language = dialect.language().name(),
          .oracle = violation.oracle,
          .signature = signature,
          .detail = violation.detail,
          .summary = violation.note,
          .context = fingerprint.context,
          .args = args,
          .shrunk = true,
          .minimal = reduced.specimen.ToCase()};
}

}  // namespace fuzzd
