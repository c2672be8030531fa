#include "service/oracle/growth.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "service/oracle/failure.h"

namespace fuzzd {
namespace {

constexpr Seconds kLeastNoise(0.005);
constexpr double kNoiseInStartUp = 0.2;
// The lane asks for far more before it reports one, so that a finding does not come and go with
// the machine's load.
constexpr double kLeastSeconds = 0.1;
constexpr double kLeastExponent = 1.4;

bool OverflowsStack(const Outcome& outcome) {
  static const Pattern kOverflow(
      R"((?i)stack size exceeded|stack ?overflow|overflowed its stack|recursion (depth|limit)|RecursionError)");
  return kOverflow.Finds(outcome.message);
}

Violation OfFailure(const Toolkit& tools, const Case& one, const Outcome& failed, Seconds limit) {
  Violation violation = ViolationOf(failed, tools.dialect.spec().errors);
  // Which of its limits a blow-up meets first depends on the machine.
  if (failed.ending == Exit{.reason = Exit::Reason::kMemory}.Describe())
    violation = {.oracle = Oracle::kHang, .note = failed.ending};
  // Its frames are wherever the stack happened to end.
  if (OverflowsStack(failed)) {
    violation.detail = "the stack overflows";
    violation.detail_names_cause = true;
  }
  if (const auto parse = tools.stages.find(std::string(kParseStage)); parse != tools.stages.end()) {
    const bool parses = parse->second->Time(one.input, limit)->ok();
    const std::string stage = parses ? "in the formatter" : "in the parser";
    violation.detail += (violation.detail.empty() ? "" : " ") + stage;
    violation.note += ", " + stage;
  }
  return violation;
}

}  // namespace

CostPoint CostOf(Runner& runner, const Dialect& dialect, std::string_view input,
                 const Outcome& outcome) {
  const Seconds start_up = runner.StartUpCpu(dialect.Sample());
  const Seconds noise = std::max(kLeastNoise, start_up * kNoiseInStartUp);
  return {static_cast<double>(input.size() + outcome.output.size() + 1),
          std::max(outcome.cpu - start_up, noise).count()};
}

Verdict JudgeGrowth(const Toolkit& tools, const Case& one, const AskOptions& ask) {
  const Seconds limit = tools.programs.formatter.limits.time * (ask.alone ? 2 : 1);
  const OutcomePtr parsed = tools.validator ? tools.validator->AskOne(one.input) : nullptr;
  // Languages limit nesting too. A parser that only ran out of stack has not said no.
  if (parsed && !parsed->ok() && !OverflowsStack(*parsed)) return {.skip = Skip::kDoesNotParse};
  Verdict verdict{.validated = parsed && parsed->ok()};
  verdict.of_twin = tools.formatter->Time(one.twin, limit);
  if (!verdict.of_twin->ok()) return {.skip = Skip::kSeedFails};
  verdict.first = tools.formatter->Time(one.input, limit);
  if (verdict.first->kind == Outcome::Kind::kRejected && !verdict.validated) {
    verdict.skip = Skip::kDoesNotParse;
  } else if (!verdict.first->ok()) {
    verdict.violations = {OfFailure(tools, one, *verdict.first, limit)};
  } else {
    const std::array points = {CostOf(*tools.formatter, tools.dialect, one.twin, *verdict.of_twin),
                               CostOf(*tools.formatter, tools.dialect, one.input, *verdict.first)};
    if (points[1].cost < kLeastSeconds || FitExponent(points) < kLeastExponent) return verdict;
    verdict.violations = {
        {.oracle = Oracle::kSuperlinear,
         .note = fmt::format("{} bytes take {:.2f} s of CPU time, and {} bytes {:.2f} s",
                             one.input.size(), points[1].cost, one.twin.size(), points[0].cost)}};
  }
  return verdict;
}

}  // namespace fuzzd
