#include "service/oracle/broken.h"

#include <fmt/core.h>

#include <algorithm>

#include "service/oracle/failure.h"
#include "service/oracle/follow_up.h"

namespace fuzzd {
namespace {

// The harness library aborts with a line that names the oracle.
std::optional<Violation> OfHarness(const Outcome& outcome) {
  static const Pattern kLine(R"((?m)^fuzzd harness: ([a-z-]+: .*))");
  const Strings lines = kLine.Captures(outcome.message);
  const std::string name = lines.empty() ? "" : lines[0].substr(0, lines[0].find(':'));
  if (!Contains(OracleNames(), name)) return std::nullopt;
  const std::string detail = OneLine(lines[0].substr(name.size() + 2), 200);
  return Violation{.oracle = ParseOracle(name), .detail = detail, .note = detail};
}

std::optional<Violation> FailureOf(const TargetSpec& spec, Outcome outcome) {
  if (outcome.ok()) return std::nullopt;
  if (std::optional<Violation> violation = OfHarness(outcome)) return violation;
  if (outcome.kind != Outcome::Kind::kHung) {
    // A target's own crash pattern may take any refusal for a crash, as it is meant for valid
    // input.
    const bool only_by_pattern =
        spec.errors.crash_pattern.Finds(outcome.message) && !LooksLikeCrash(outcome.message, {});
    const bool refused =
        outcome.kind == Outcome::Kind::kRejected || (outcome.orderly && only_by_pattern);
    if (refused && !spec.libfuzzer) return std::nullopt;
    outcome.kind = Outcome::Kind::kCrashed;
  }
  return ViolationOf(outcome, spec.errors);
}

struct Chain {
  Verdict* verdict = nullptr;
  bool only_screens = false;
  Strings texts;  // The input, and each output so far.
};

// Returns whether the chain goes on.
bool Extend(const TargetSpec& spec, Chain& chain, const OutcomePtr& outcome) {
  Verdict& verdict = *chain.verdict;
  const size_t pass = chain.texts.size();
  if (pass <= 2) (pass == 1 ? verdict.first : verdict.second) = outcome;
  if (std::optional<Violation> failure = FailureOf(spec, *outcome)) {
    if (pass > 1) failure->note = fmt::format("in pass {}: {}", pass, failure->note);
    verdict.violations.push_back(std::move(*failure));
  }
  if (!outcome->ok() || spec.libfuzzer || spec.parser || outcome->output == chain.texts.back())
    return false;
  const bool cycles = Contains(chain.texts, outcome->output);
  if (!cycles && pass < kMaxPasses) {
    chain.texts.push_back(outcome->output);
    return true;
  }
  // An output that loses a little in each pass comes to an end.
  if (cycles || outcome->output.size() > chain.texts[pass / 2].size()) {
    const std::string detail = cycles ? "the output cycles" : "the output grows with every pass";
    verdict.violations.push_back(
        {.oracle = Oracle::kNonIdempotent, .detail = detail, .note = detail});
  }
  return false;
}

}  // namespace

std::vector<Verdict> JudgeBroken(const Toolkit& tools, std::span<const Case> cases,
                                 AskOptions ask) {
  std::vector<Verdict> verdicts(cases.size());
  std::vector<Chain> chains;
  for (const Case& one : cases)
    chains.push_back({&verdicts[chains.size()], one.only_screens, {one.input}});
  while (!chains.empty()) {
    std::vector<std::string_view> texts;
    ask.impatient.clear();
    for (const Chain& chain : chains) {
      texts.push_back(chain.texts.back());
      ask.impatient.push_back(chain.only_screens);
    }
    const std::vector<OutcomePtr> outcomes = tools.formatter->Ask(texts, ask);
    std::vector<Chain> going_on;
    for (size_t i = 0; i < chains.size(); ++i) {
      if (Extend(tools.dialect.spec(), chains[i], outcomes[i]))
        going_on.push_back(std::move(chains[i]));
    }
    chains = std::move(going_on);
  }
  return verdicts;
}

}  // namespace fuzzd
