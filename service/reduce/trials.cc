#include "service/reduce/trials.h"

#include <algorithm>
#include <set>

namespace fuzzd {
namespace {

bool HaveSameOutput(const Verdict& verdict, const OutcomePtr& other) {
  return verdict.first && verdict.first->ok() == other->ok() &&
         (!other->ok() || verdict.first->output == other->output);
}

}  // namespace

const Violation& GoalOf(const Reduction& one) {
  static const Violation kNone;
  return one.violation ? *one.violation : kNone;
}

bool RestsOnLegality(const Reduction& one) {
  return GoalOf(one).oracle == Oracle::kRejectsValid || GoalOf(one).DamagesCode();
}

bool HasSymptom(const Verdict& verdict, const Violation& goal) {
  return !verdict.violations.empty() && SymptomOf(verdict.violations[0]) == SymptomOf(goal);
}

Strings DroppedTokens(const Language& language, const std::string& input, const Verdict& verdict) {
  if (!verdict.first || !verdict.first->ok()) return {};
  const Tree tree = language.Parse(input);
  std::set<std::string_view> tokens;
  for (const NodeId id : tree.tokens()) {
    if (!tree[id].named && !Contains(std::array{";", ",", ""}, Trim(tree.Text(id))))
      tokens.insert(tree.Text(id));
  }
  Strings dropped;
  for (const std::string_view token : tokens) {
    const auto bytes_in = [&](std::string_view text) {
      return text.size() - ReplaceAll(text, token, "").size();
    };
    if (bytes_in(verdict.first->output) < bytes_in(input)) dropped.emplace_back(token);
  }
  return dropped;
}

std::vector<Verdict> JudgeTrials(Judge& judge, const Reductions& group,
                                 const std::vector<const Trial*>& trials,
                                 bool (*only_screens)(const Reduction&)) {
  std::vector<Case> cases;
  // A hang matters only to one that is after it.
  JudgeOptions options{.impatient = std::ranges::none_of(group, [](const Reduction* one) {
                         return GoalOf(*one).oracle == Oracle::kHang;
                       })};
  for (const Trial* trial : trials) {
    cases.push_back(trial->failing.ToCase());
    cases.back().only_screens = only_screens(*group[trial->owner]);
    options.repeats =
        std::max(options.repeats, OptionsFor(GoalOf(*group[trial->owner]).oracle).repeats);
  }
  return judge.Run(cases, options);
}

std::vector<Answer> Observe(Judge& judge, const Reductions& group, std::span<const Trial> trials,
                            std::span<const Strings> dropped) {
  std::vector<const Trial*> asked;
  for (const Trial& trial : trials) asked.push_back(&trial);
  // For most bugs, code that only the parser would refuse is evidence as good as any.
  const std::vector<Verdict> verdicts =
      JudgeTrials(judge, group, asked, [](const Reduction& one) { return !RestsOnLegality(one); });
  std::vector<Answer> answers;
  std::vector<std::string_view> passing;
  std::vector<size_t> doubted;
  for (const Verdict& verdict : verdicts) {
    const Trial& trial = trials[answers.size()];
    const Reduction& one = *group[trial.owner];
    const bool is_harmless =
        !dropped.empty() && !dropped[trial.owner].empty() &&
        std::ranges::includes(DroppedTokens(judge.lang.language(), trial.failing.input, verdict),
                              dropped[trial.owner]);
    if (trial.needs_same_output &&
        !HaveSameOutput(verdict, judge.formatter->AskOne(one.failing.input))) {
      answers.push_back(Answer::kPasses);
    } else if (HasSymptom(verdict, GoalOf(one))) {
      answers.push_back(verdict.validated || !one.validated || !RestsOnLegality(one)
                            ? Answer::kReproduces
                            : Answer::kInvalid);
    } else if (verdict.skip != Skip::kNone || is_harmless ||
               verdict.Find(Oracle::kRejectsValid) != nullptr) {
      answers.push_back(Answer::kInvalid);
    } else {
      if (one.validated && GoalOf(one).DamagesCode() && trial.failing.to_twin.empty()) {
        doubted.push_back(answers.size());
        passing.push_back(trial.failing.input);
      }
      answers.push_back(Answer::kPasses);
    }
  }
  if (!judge.validator) return answers;
  const std::vector<OutcomePtr> parsed = judge.validator->Ask(passing);
  for (size_t i = 0; i < doubted.size(); ++i) {
    if (!parsed[i]->ok()) answers[doubted[i]] = Answer::kInvalid;
  }
  return answers;
}

}  // namespace fuzzd
