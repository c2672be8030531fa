#include "service/conformance/formatting.h"

#include "service/target/languages.h"

namespace fuzzd {
namespace {

bool CanCompare(const Language& language, std::string_view input, std::string_view output) {
  const Tree scanned = language.Scan(input);
  return scanned.digest() == language.Scan(output).digest() ||
         (language.ScanDecidesMeaning() ? scanned.errors() == 0
                                        : language.TryParse(input).has_value());
}

void CheckMeaning(FixtureTrial& trial, const Expectation& expectation, const Verdict& verdict) {
  if (!expectation.verifier.empty()) {
    trial.Ask("meaning", expectation.verifier, verdict.first->output);
    return;
  }
  if (trial.dialect().reference() == NoLanguage()) {
    trial.result().warnings.emplace_back(
        "the meaning is not checked where the language has no profile");
    return;
  }
  bool is_broken = false;
  for (const Oracle oracle : {Oracle::kMeaningChanged, Oracle::kOutputUnparsable,
                              Oracle::kCommentLost, Oracle::kCommentDuplicated}) {
    const Violation* violation = verdict.Find(oracle);
    if (violation != nullptr)
      trial.Fail("meaning", fmt::format("{}: {}", NameOf(oracle), violation->note));
    is_broken |= violation != nullptr;
  }
  if (!is_broken && !CanCompare(trial.dialect().language(), trial.input(), verdict.first->output)) {
    trial.result().warnings.push_back(
        fmt::format("the meaning of {} is not checked, as fuzzd's grammar cannot read its input",
                    trial.fixture().id));
  }
}

void CheckConvergence(FixtureTrial& trial, Runner& formatter, std::string text) {
  for (int pass = 1;; ++pass) {
    const OutcomePtr next = formatter.AskOne(text);
    if (!next->ok()) {
      trial.Fail("converges", fmt::format("pass {} fails: {}", pass + 1, DescribeFailure(*next)));
      return;
    }
    if (next->output == text) return;
    if (pass == trial.suite().passes) {
      trial.Fail("converges", fmt::format("the output still changes after pass {}", pass));
      return;
    }
    text = next->output;
  }
}

void CheckFixedPoint(FixtureTrial& trial, Runner& formatter, const std::string& expected) {
  const OutcomePtr again = formatter.AskOne(expected);
  if (!again->ok()) {
    trial.Fail("fixed-point", "the target fails on the expectation: " + DescribeFailure(*again));
  } else if (again->output != expected) {
    // One picture is enough where the expectation becomes the output that was just shown.
    const std::vector<Failure>& earlier = trial.result().failures;
    const bool is_shown = std::ranges::any_of(earlier, [&](const Failure& failure) {
      return failure.mismatch && failure.mismatch->expected == expected &&
             failure.mismatch->actual == again->output;
    });
    trial.Fail("fixed-point", "formatting the expectation changes it",
               is_shown
                   ? std::nullopt
                   : std::optional(Mismatch{expected, again->output, trial.dialect().reference()}));
  }
}

}  // namespace

std::optional<std::string> CheckFormatting(FixtureTrial& trial, const Expectation& expectation) {
  if (expectation.place.line != 0) trial.MoveTo(expectation.place.line);
  Judge& judge = trial.JudgeFor(expectation.options);
  Verdict verdict = judge.RunOne({trial.input()});
  // What is reported or blessed comes from the real command line.
  const bool is_plain = judge.tools().programs.formatter.driver == DriverKind::kProcess;
  if (!is_plain && (!verdict.first->ok() || verdict.first->output != expectation.text))
    verdict = judge.RunOne({trial.input()}, {.ask = {.alone = true}});
  if (!verdict.first->ok()) {
    trial.Fail("runs", fmt::format("the target fails ({})", DescribeFailure(*verdict.first)));
    // As for a misspelt value.
    trial.result().failures.back().blames_setup =
        !judge.tools().programs.of_sample.ok() &&
        trial.dialect().programs(trial.stop()).of_sample.ok();
    return expectation.text;
  }
  const std::string& output = verdict.first->output;
  std::optional<std::string> expected = expectation.text;
  if (trial.Compare("bytes", expectation.place, expected, output)) expected = output;
  CheckMeaning(trial, expectation, verdict);
  Runner& formatter = *judge.tools().formatter;
  CheckConvergence(trial, formatter, output);
  if (expected) CheckFixedPoint(trial, formatter, *expected);
  trial.CheckInvariants(output);
  return expected;
}

}  // namespace fuzzd
