#include "service/reduce/reducer.h"

#include <algorithm>

#include <map>
#include "generators/syntax/legality.h"
#include "service/reduce/explain.h"
#include "service/reduce/generalise.h"
#include "service/reduce/shrinker.h"
#include "service/reduce/trials.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

constexpr int kRepeatsToSuspectChance = 3;
constexpr int kAttemptsAtGoal = 5;
constexpr size_t kRunsToSuspectFlakiness = 6;
constexpr int kGeneralisingRounds = 2;
constexpr Seconds kTimePerTinyInput(0.0005);
constexpr double kMostCandidatesPerLaunch = 100;
constexpr size_t kCandidatesPerCase = 2;

// How many candidates to try at once: about as many as cost what starting the target does.
size_t WidthFor(const Program& formatter, size_t failing_cases) {
  if (formatter.driver != DriverKind::kBatch) return 1;
  return static_cast<size_t>(
             std::min(formatter.launch / kTimePerTinyInput, kMostCandidatesPerLaunch)) +
         kCandidatesPerCase * failing_cases;
}

class Reducer {
 public:
  Reducer(Judge& judge, std::vector<FailingCase> failing_cases, std::span<const KnownPattern> known)
      : judge_(judge),
        known_(known),
        language_(judge.lang.language()),
        width_(WidthFor(judge.programs.formatter, failing_cases.size())) {
    for (FailingCase& failing : failing_cases) all_.push_back({std::move(failing)});
  }

  std::vector<Reduction> Run(bool stops_early) && {
    SetGoals();
    for (Reduction& one : all_) {
      if (const auto shrink = one.failing.relation->shrink; shrink != nullptr && one.violation)
        one.failing.input = shrink(judge_, one.failing.input, *one.violation);
    }
    DropTwins();
    ShrinkAll(Failing(), Effort::kIsolate);
    if (stops_early) Compare(ExplainAtProbe);
    SuspectChance();
    DropTwins();
    MoveToTriggers(Failing());
    ShrinkAll(Failing(), Effort::kFull);
    ShrinkAll(DropTwins(), Effort::kFull);
    for (Reduction* one : Failing()) AdoptComments(language_, one->failing);
    ShrinkAll(FollowTwins(), Effort::kFull);
    Compare(ExplainShrunk);
    // The trigger is that of the last input, so that equal reproductions get equal signatures.
    Group moved = MoveToTriggers(Failing());
    for (int round = 0; round < kGeneralisingRounds && !moved.empty(); ++round) {
      ShrinkAll(moved, Effort::kFull);
      moved = MoveToTriggers(moved, round + 1 < kGeneralisingRounds);
    }
    Complete();
    SuspectFlakiness();
    Generalise();
    return std::move(all_);
  }

 private:
  using Group = Reductions;

  // Those that the shrinker works on.
  Group Failing() {
    Group found;
    for (Reduction& one : all_) {
      if (one.violation && !one.failing.relation->is_shrunk_by_lane && one.explained_by.empty())
        found.push_back(&one);
    }
    return found;
  }

  static std::vector<Case> CasesOf(const Group& group) {
    std::vector<Case> cases;
    for (const Reduction* one : group) cases.push_back(one->failing.ToCase());
    return cases;
  }

  void Compare(decltype(ExplainAtProbe) explain) {
    for (Reduction* one : Failing())
      one->explained_by = explain(language_, known_, one->failing, GoalOf(*one));
  }

  // The later attempts are for bugs that strike only now and then.
  void SetGoals() {
    Group open;
    for (Reduction& one : all_) open.push_back(&one);
    for (int attempt = 0; attempt < kAttemptsAtGoal && !open.empty(); ++attempt) {
      const auto verdicts =
          judge_.Run(CasesOf(open), {.ask = {.fresh = attempt > 0}, .repeats = attempt});
      for (size_t i = 0; i < open.size(); ++i) {
        if (!verdicts[i].violations.empty()) open[i]->violation = verdicts[i].violations[0];
        open[i]->validated = verdicts[i].validated;
        if (open[i]->violation && GoalOf(*open[i]).DamagesCode() &&
            open[i]->failing.relation->is_ordinary())
          dropped_at_first_[open[i]] =
              DroppedTokens(language_, open[i]->failing.input, verdicts[i]);
      }
      std::erase_if(open, [](const Reduction* one) { return one->violation.has_value(); });
    }
  }

  // An output that varies by chance looks like many other bugs.
  void SuspectChance() {
    Group group = Failing();
    std::erase_if(group, [](const Reduction* one) {
      return GoalOf(*one).oracle <= Oracle::kNondeterministic;
    });
    const auto verdicts = judge_.Run(CasesOf(group), {.repeats = kRepeatsToSuspectChance});
    for (size_t i = 0; i < group.size(); ++i) {
      if (const Violation* chance = verdicts[i].Find(Oracle::kNondeterministic))
        group[i]->violation = *chance;
    }
  }

  void SuspectFlakiness() {
    Group group = Failing();
    std::erase_if(group, [](const Reduction* one) {
      return GoalOf(*one).oracle == Oracle::kHang ||
             GoalOf(*one).oracle == Oracle::kNondeterministic;
    });
    std::vector<Case> cases;
    for (Case& one : CasesOf(group)) {
      one.only_screens = true;
      cases.insert(cases.end(), kRunsToSuspectFlakiness, one);
    }
    const std::vector<Verdict> verdicts = judge_.Run(cases, {.ask = {.fresh = true}});
    for (size_t i = 0; i < verdicts.size(); ++i) {
      Reduction& one = *group[i / kRunsToSuspectFlakiness];
      one.seems_flaky |= verdicts[i].Find(GoalOf(one).oracle) == nullptr;
    }
  }

  // A twin that passes excuses nothing, and the input can then be shown alone. Returns those that
  // lost theirs.
  Group DropTwins() {
    Group group = Failing();
    std::erase_if(group, [](const Reduction* one) {
      return !one->failing.uses_twin || GoalOf(*one).oracle == Oracle::kWhitespaceSensitive ||
             GoalOf(*one).oracle == Oracle::kOrderSensitive;
    });
    std::vector<Trial> trials;
    std::vector<Case> twins;
    for (const Reduction* one : group) {
      twins.push_back({.input = one->failing.ToCase().twin, .only_screens = true});
      trials.push_back({trials.size(), one->failing});
      trials.back().failing.uses_twin = false;
    }
    const std::vector<Verdict> verdicts = judge_.Run(twins);
    std::erase_if(trials, [&](const Trial& trial) {
      return verdicts[trial.owner].Find(GoalOf(*group[trial.owner]).oracle) != nullptr;
    });
    const std::vector<Answer> answers = Ask(group, trials);
    for (size_t i = 0; i < trials.size(); ++i) {
      if (answers[i] == Answer::kReproduces) group[trials[i].owner]->failing.uses_twin = false;
    }
    std::erase_if(group, [](const Reduction* one) { return one->failing.uses_twin; });
    return group;
  }

  // A probe that fails only in code which the target damages anyway shows that bug and no other.
  // Returns those that now are their twins.
  Group FollowTwins() {
    Group group = Failing();
    std::erase_if(group, [](const Reduction* one) {
      return one->failing.to_twin.empty() || !one->failing.relation->is_ordinary();
    });
    std::vector<Case> twins;
    for (const Reduction* one : group)
      twins.push_back({Splice(one->failing.input, one->failing.to_twin)});
    const std::vector<Verdict> verdicts = judge_.Run(twins);
    Group changed;
    for (size_t i = 0; i < group.size(); ++i) {
      const std::vector<Violation>& found = verdicts[i].violations;
      if (found.empty() || !found[0].DamagesCode() ||
          !(judge_.validator ? verdicts[i].validated
                             : IsAsLegal(twins[i].input, group[i]->failing.input)))
        continue;
      group[i]->failing = {twins[i].input};
      group[i]->violation = found[0];
      triggers_.erase(group[i]);
      dropped_at_first_[group[i]] = DroppedTokens(language_, twins[i].input, verdicts[i]);
      changed.push_back(group[i]);
    }
    return changed;
  }

  // A comment may have ended the line that a directive needs for itself.
  bool IsAsLegal(const std::string& twin, const std::string& input) const {
    const Tree tree = language_.Parse(twin);
    const Legality* rules = LoadLegality(judge_.lang.locator());
    return tree.errors() == 0 &&
           (rules == nullptr ||
            rules->Objections(tree).size() <= rules->Objections(language_.Parse(input)).size());
  }

  void ShrinkAll(const Group& group, Effort effort) {
    std::vector<ShrinkJob> jobs;
    for (const Reduction* one : group) {
      const bool needs_rules = RestsOnLegality(*one) || !one->validated;
      jobs.push_back(
          {one->failing, triggers_.contains(one) || GoalOf(*one).oracle != Oracle::kNonIdempotent,
           needs_rules ? LoadLegality(judge_.lang.locator()) : nullptr, !RestsOnLegality(*one)});
    }
    Shrink(language_, jobs, effort, width_,
           [&](std::span<const Trial> trials) { return Ask(group, trials); });
    for (size_t i = 0; i < jobs.size(); ++i) group[i]->failing = std::move(jobs[i].failing);
  }

  // A target may take a part of a program, which the language does not. Such a reproduction gets
  // the first of the profile's endings that completes it and keeps its bug.
  void Complete() {
    const Strings& endings = language_.profile().shrink.endings;
    const Legality* rules = endings.empty() ? nullptr : LoadLegality(judge_.lang.locator());
    if (rules == nullptr) return;
    const Group group = Failing();
    std::vector<Trial> trials;
    for (size_t i = 0; i < group.size(); ++i) {
      const FailingCase& failing = group[i]->failing;
      if (failing.relation->form == Relation::Form::kBytes ||
          !rules->Rule(language_.Parse(failing.input)).is_incomplete)
        continue;
      for (const std::string& ending : endings) {
        FailingCase whole = failing;
        whole.input += ending;
        const std::optional<Tree> tree = language_.TryParse(whole.input);
        if (tree && !rules->Rule(*tree).is_incomplete)
          trials.push_back({i, std::move(whole), true});
      }
    }
    const std::vector<Answer> answers = Ask(group, trials);
    for (size_t i = trials.size(); i-- > 0;) {
      if (answers[i] == Answer::kReproduces) group[trials[i].owner]->failing = trials[i].failing;
    }
  }

  // Finds the triggers, and moves each input to its trigger's witness. Returns those that moved.
  Group MoveToTriggers(Group group, bool may_move = true) {
    std::erase_if(group, [](const Reduction* one) {
      return !one->failing.relation->is_ordinary() || GoalOf(*one).detail_names_cause ||
             GoalOf(*one).gives_up;
    });
    std::vector<FailingCase> failing_cases;
    for (const Reduction* one : group) failing_cases.push_back(one->failing);
    auto found = FindTriggers(language_, failing_cases, width_, [&](std::span<const Trial> trials) {
      return Observe(judge_, group, trials, {});
    });
    Group moved;
    for (size_t i = 0; i < group.size(); ++i) {
      const auto was = triggers_.extract(group[i]);
      std::optional<Trigger>& trigger = found[i];
      if (!trigger) continue;
      if (may_move && (!was || was.mapped().place != trigger->place)) {
        group[i]->failing = trigger->witnesses.at(0);
        moved.push_back(group[i]);
      }
      triggers_.emplace(group[i], std::move(*trigger));
    }
    // Their symptoms may be others there.
    const std::vector<Verdict> verdicts = judge_.Run(CasesOf(moved));
    for (size_t i = 0; i < moved.size(); ++i) {
      if (HasSymptom(verdicts[i], GoalOf(*moved[i])))
        moved[i]->violation = verdicts[i].violations[0];
    }
    return moved;
  }

  // Any two changes of meaning have one symptom, so only this tells that a candidate has another
  // bug. Parentheses come and go by design.
  bool DropsOtherTokens(const Reduction& one, const std::string& input,
                        const Verdict& verdict) const {
    const auto at_first = dropped_at_first_.find(&one);
    return at_first != dropped_at_first_.end() &&
           std::ranges::any_of(
               DroppedTokens(language_, input, verdict), [&](const std::string& token) {
                 return token != "(" && token != ")" && !Contains(at_first->second, token);
               });
  }

  void Generalise() {
    const Group group = Failing();
    std::vector<ToGeneralise> jobs;
    std::vector<Strings> dropped;
    for (const Reduction* one : group) {
      const Violation& goal = GoalOf(*one);
      const FailingCase& failing = one->failing;
      const bool is_of_code = goal.DamagesCode() && failing.to_twin.empty();
      dropped.push_back(
          is_of_code ? DroppedTokens(language_, failing.input, judge_.RunOne(failing.ToCase()))
                     : Strings());
      const auto trigger = triggers_.find(one);
      jobs.push_back(
          {.failing = failing,
           .trigger = trigger == triggers_.end() ? std::nullopt : std::optional(trigger->second),
           .as_it_is = one->seems_flaky || goal.oracle == Oracle::kHang ||
                       goal.oracle == Oracle::kNondeterministic || !failing.relation->is_ordinary(),
           .drops_tokens = !dropped.back().empty(),
           .probe_is_loose = goal.gives_up});
    }
    std::vector<Pattern> patterns = FindPatterns(
        language_, jobs, width_,
        [&](std::span<const Trial> trials) { return Observe(judge_, group, trials, dropped); });
    for (size_t i = 0; i < group.size(); ++i) {
      patterns[i].symptom = SymptomOf(GoalOf(*group[i]));
      if (GoalOf(*group[i]).detail_names_cause) patterns[i].scope = Pattern::Scope::kSymptom;
      group[i]->pattern = std::move(patterns[i]);
    }
  }

  // One cause upsets a layout in different ways in different code. So while the probe stays as it
  // is, any unstable output is the same bug.
  static bool Reproduces(const Verdict& verdict, const Trial& trial, const Violation& goal) {
    const auto is_layout = [](const Violation& violation) {
      return violation.oracle == Oracle::kNonIdempotent && !violation.detail_names_cause &&
             !violation.spots.empty();
    };
    return ShowsSameBug(verdict, goal) ||
           (trial.keeps_probe && is_layout(goal) && !verdict.violations.empty() &&
            is_layout(verdict.violations[0]));
  }

  static void NoteSlip(Reduction& one, const FailingCase& failing, const Violation& other) {
    // Another layout of the same oracle is too near to be called another bug.
    if (other.oracle == GoalOf(one).oracle && !other.detail_names_cause) return;
    const auto known = std::ranges::find_if(one.slips, [&](const Reduction& slip) {
      return GoalOf(slip).oracle == other.oracle &&
             (!other.detail_names_cause || GoalOf(slip).detail == other.detail);
    });
    if (known == one.slips.end()) one.slips.push_back({failing, other});
  }

  // Screens all trials, and then asks the real parser about each owner's first that reproduces.
  std::vector<Answer> Ask(const Group& group, std::span<const Trial> trials) {
    std::vector<const Trial*> asked;
    for (const Trial& trial : trials) asked.push_back(&trial);
    std::vector<Answer> answers;
    const std::vector<Verdict> screened =
        JudgeTrials(judge_, group, asked, [](const Reduction&) { return true; });
    for (const Verdict& verdict : screened) {
      const Trial& trial = trials[answers.size()];
      const bool same = Reproduces(verdict, trial, GoalOf(*group[trial.owner]));
      if (same && DropsOtherTokens(*group[trial.owner], trial.failing.input, verdict)) {
        answers.push_back(Answer::kInvalid);
        continue;
      }

      const Answer otherwise = verdict.skip == Skip::kNone ? Answer::kPasses : Answer::kInvalid;
      answers.push_back(same ? Answer::kReproduces : otherwise);
    }
    std::vector<bool> certain(group.size());
    while (!asked.empty()) {
      asked.clear();
      std::vector<bool> busy = certain;
      for (size_t i = 0; i < trials.size(); ++i) {
        if (answers[i] != Answer::kReproduces || busy[trials[i].owner]) continue;
        busy[trials[i].owner] = true;
        asked.push_back(&trials[i]);
      }
      const std::vector<Verdict> verdicts =
          JudgeTrials(judge_, group, asked, [](const Reduction&) { return false; });
      for (size_t i = 0; i < asked.size(); ++i) {
        Reduction& one = *group[asked[i]->owner];
        const bool holds = Reproduces(verdicts[i], *asked[i], GoalOf(one)) &&
                           (verdicts[i].validated || !one.validated);
        certain[asked[i]->owner] = holds;
        if (holds) one.violation = verdicts[i].violations[0];
        // Once what the parser could not read is gone, the input has to stay valid.
        one.validated |= holds && verdicts[i].validated;
        if (!holds) answers[asked[i] - trials.data()] = Answer::kInvalid;
      }
    }
    // Which trials follow the one that is taken depends on the batch, so those do not count.
    std::vector<bool> taken(group.size());
    for (size_t i = 0; i < trials.size(); ++i) {
      const size_t owner = trials[i].owner;
      if (answers[i] == Answer::kReproduces) taken[owner] = true;
      if (taken[owner] || answers[i] != Answer::kPasses || screened[i].violations.empty()) continue;
      NoteSlip(*group[owner], trials[i].failing, screened[i].violations[0]);
    }
    return answers;
  }

  Judge& judge_;
  const std::span<const KnownPattern> known_;
  const Language& language_;
  const size_t width_;
  std::vector<Reduction> all_;
  std::map<const Reduction*, Trigger> triggers_;
  std::map<const Reduction*, Strings> dropped_at_first_;
};

}  // namespace

std::vector<Reduction> Reduce(Judge& judge, std::vector<FailingCase> failing_cases,
                              std::span<const KnownPattern> known, bool stops_early) {
  return Reducer(judge, std::move(failing_cases), known).Run(stops_early);
}

}  // namespace fuzzd
