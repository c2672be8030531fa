#include "service/conformance/formatting.h"

#include <algorithm>
#include <array>

#include "service/oracle/parts.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

void CheckMeaning(FixtureTrial& trial, const Expectation& expectation, const Judge& judge,
                  const Verdict& verdict) {
  if (!expectation.verifier.empty()) {
    trial.Ask("meaning", expectation.verifier, verdict.first->output);
    return;
  }
  if (trial.lang().locator() == NoLanguage()) {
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
  if (is_broken || verdict.first->output == trial.input()) return;
  if (const std::string why = WhyUnvalidated(judge, trial.input()); !why.empty()) {
    trial.result().warnings.push_back(
        fmt::format("the meaning of {} is checked only in part, as {}", trial.fixture().id, why));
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
               is_shown ? std::nullopt
                        : std::optional(Mismatch{expected, again->output, trial.lang().locator()}));
  }
}

// Whether most of the input's letters and digits are still there, in any order.
bool KeepsLetters(std::string_view input, std::string_view output) {
  std::array<int64_t, 256> spare{};
  for (const char c : Lower(output)) ++spare[static_cast<unsigned char>(c)];
  int64_t lead = 0;
  for (const char c : Lower(input)) {
    if (IsWordByte(c)) lead += spare[static_cast<unsigned char>(c)]-- > 0 ? 1 : -1;
  }
  return lead >= 0;
}

// A command that is no formatter, such as `echo` or `cat`, can pass every other check.
void CheckBlessing(FixtureTrial& trial, const Expectation& expectation, Runner& formatter,
                   const std::string& output) {
  if (expectation.verifier.empty() && !trial.result().warnings.empty() &&
      !KeepsLetters(trial.input(), output))
    trial.Fail("bless",
               "most of the input is missing from the output; if that is right, write the "
               "expectation by hand");
  if (output != trial.input() || !expectation.text) return;
  const std::string untidy = fmt::format("\n\n\n{}  \n\n\n", ReplaceAll(output, " ", "   "));
  if (const OutcomePtr answer = formatter.AskOne(untidy); answer->ok() && answer->output == untidy)
    trial.Fail("bless", "the target only echoes its input; check its command");
}

}  // namespace

std::optional<std::string> CheckFormatting(FixtureTrial& trial, const Expectation& expectation) {
  if (expectation.place.line != 0) trial.MoveTo(expectation.place.line);
  Judge& judge = trial.JudgeFor(expectation.options);
  Verdict verdict = judge.RunOne({trial.input()});
  // What is reported or blessed comes from the real command line.
  const bool is_plain = judge.programs.formatter.driver == DriverKind::kProcess;
  if (!is_plain && (!verdict.first->ok() || verdict.first->output != expectation.text))
    verdict = judge.RunOne({trial.input()}, {.ask = {.alone = true}});
  if (verdict.refusal) verdict.first = verdict.refusal;
  if (!verdict.first->ok()) {
    trial.Fail("runs", fmt::format("the target fails ({})", DescribeFailure(*verdict.first)));
    // As for a misspelt value.
    trial.result().failures.back().blames_setup =
        !judge.programs.of_sample.ok() && trial.lang().programs(trial.stop()).of_sample.ok();
    return expectation.text;
  }
  const std::string& output = verdict.first->output;
  std::optional<std::string> expected = expectation.text;
  const bool blesses = trial.Compare("bytes", expectation.place, expected, output);
  if (blesses) expected = output;
  CheckMeaning(trial, expectation, judge, verdict);
  Runner& formatter = *judge.formatter;
  if (blesses) CheckBlessing(trial, expectation, formatter, output);
  CheckConvergence(trial, formatter, output);
  if (expected) CheckFixedPoint(trial, formatter, *expected);
  trial.CheckInvariants(output);
  return expected;
}

}  // namespace fuzzd
