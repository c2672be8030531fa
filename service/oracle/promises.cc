#include "service/oracle/promises.h"

#include <algorithm>

namespace fuzzd {
namespace {

Strings SortedTokens(const Language& language, std::string_view text) {
  const Tree tree = language.Parse(text);
  Strings tokens = {std::to_string(tree.errors())};
  for (const NodeId id : tree.tokens()) tokens.emplace_back(tree.Text(id));
  std::ranges::sort(tokens);
  return tokens;
}

std::optional<Violation> BrokenPromise(Relation relation, std::string_view output,
                                       std::string_view of_twin) {
  const auto more_lines = std::ranges::count(output, '\n') - std::ranges::count(of_twin, '\n');
  if (relation == Relation::kOrder && output != of_twin)
    return Violation{Oracle::kOrderSensitive, "",
                     "another order of a sorted list gives another output"};
  if (relation == Relation::kFlat && more_lines > 0)
    return Violation{Oracle::kLineBreaks, "flat is broken",
                     "a construct on one line is broken over several"};
  if (relation == Relation::kMustBreak && more_lines <= 0)
    return Violation{Oracle::kLineBreaks, "stays flat",
                     "a construct that must break stays on one line"};
  return std::nullopt;
}

}  // namespace

std::vector<Verdict> JudgePromises(const Toolkit& tools, std::span<const Case> cases,
                                   const AskOptions& ask) {
  std::vector<std::string_view> texts;
  for (const Case& one : cases) texts.insert(texts.end(), {one.input, one.twin});
  const std::vector<OutcomePtr> outcomes = tools.formatter->Ask(texts, ask);
  const Language& language = tools.dialect.language();
  std::vector<Verdict> verdicts;
  for (const Case& one : cases) {
    const size_t at = 2 * verdicts.size();
    Verdict& verdict =
        verdicts.emplace_back(Verdict{.first = outcomes[at], .of_twin = outcomes[at + 1]});
    if (one.relation == Relation::kOrder &&
        SortedTokens(language, one.input) != SortedTokens(language, one.twin)) {
      verdict.skip = Skip::kNotTheSameProgram;
    } else if (!verdict.first->ok() || !verdict.of_twin->ok()) {
      verdict.skip = Skip::kSeedFails;
    } else if (auto violation =
                   BrokenPromise(one.relation, verdict.first->output, verdict.of_twin->output)) {
      verdict.violations = {std::move(*violation)};
      verdict.validated = !one.only_screens && tools.validator &&
                          tools.validator->AskOne(one.input)->ok() &&
                          tools.validator->AskOne(one.twin)->ok();
    }
  }
  return verdicts;
}

}  // namespace fuzzd
