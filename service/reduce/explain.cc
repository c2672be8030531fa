#include "service/reduce/explain.h"

#include <algorithm>
#include <deque>
#include <ranges>

#include <set>
#include "service/reduce/matcher.h"

namespace fuzzd {
namespace {

constexpr size_t kMostProbesOfAPlace = 2;
// Each match that is taken out costs some parses.
constexpr size_t kMostBytesToParse = 1 << 20;
constexpr size_t kMostMatchesToTakeOut = 64;
constexpr int kMostLevelsToTakeAlong = 3;
// What a match holds may be a second bug, so each of its largest parts is left in its place in
// turn.
constexpr size_t kPartsToKeep = 3;
constexpr size_t kNoPart = SIZE_MAX;

using Patterns = std::vector<const KnownPattern*>;

bool HasComment(const Matcher& matcher) { return !matcher.reproduction().comments().empty(); }

// Without a comment to point at, nothing says which of a wide pattern's matches is on a long line.
bool CanBeFound(const Matcher& matcher, const Pattern& pattern) {
  return pattern.scope != Pattern::Scope::kSymptom && (!pattern.is_wide || HasComment(matcher));
}

Patterns WithSymptom(std::span<const KnownPattern> known, const Violation& violation) {
  const std::string symptom = SymptomOf(violation);
  Patterns chosen;
  for (const KnownPattern& one : known) {
    if (one.pattern.symptom == symptom) chosen.push_back(&one);
  }
  return chosen;
}

std::string ExplainBySymptom(const Patterns& patterns) {
  const auto found = std::ranges::find(patterns, Pattern::Scope::kSymptom,
                                       [](const KnownPattern* one) { return one->pattern.scope; });
  return found == patterns.end() ? "" : (*found)->finding;
}

Patterns FoundIn(const Subject& subject, Patterns patterns) {
  std::erase_if(patterns, [&](const KnownPattern* one) {
    const Matcher& matcher = Matcher::Of(subject.language, *one);
    return !CanBeFound(matcher, one->pattern) || matcher.FindAll(subject).empty();
  });
  return patterns;
}

bool SpellsNothing(const Tree& tree, NodeId id) {
  return tree[id].token && SpellingOf(tree, id).empty();
}

// The changes that may rid the input of a match, those that keep the most first.
Changes WaysToTakeOut(const Subject& subject, const Match& match, size_t kept_part) {
  const Tree& tree = subject.tree;
  for (const size_t index : match.gaps) {
    const Span gap = tree.GapSpan(index);
    if (CommentsIn(tree, gap).empty()) continue;
    const std::string line_break = "\n" + std::string(Indentation(tree.text(), gap.end));
    return {{{gap, HasNewline(gap.In(tree.text())) ? line_break : " "}}};
  }
  Changes changes;
  NodeId id = match.core;
  for (int level = 0; level < kMostLevelsToTakeAlong && id > kRoot; ++level, id = tree[id].parent) {
    Strings texts;
    for (const NodeId child : tree.Children(id)) {
      if (tree[child].named && !SpellsNothing(tree, child) && tree[child].span != tree[id].span)
        texts.emplace_back(tree.Text(child));
    }
    std::ranges::stable_sort(texts, std::greater(), &std::string::size);
    texts = kept_part < texts.size() ? Strings{texts[kept_part]} : Strings();
    const Strings& atoms = subject.language.profile().shrink.atoms;
    texts.insert(texts.end(), atoms.begin(), atoms.end());
    texts.emplace_back();
    for (std::string& text : texts) {
      if (text.size() < tree[id].span.size())
        changes.push_back({Replace(subject, tree[id].span, std::move(text))});
    }
  }
  return changes;
}

std::string TakeOut(const Language& language, const std::string& input, const Patterns& patterns,
                    size_t kept_part) {
  FailingCase rest{input};
  Tree tree = language.Parse(input);
  size_t allowance = std::min(kMostMatchesToTakeOut, kMostBytesToParse / (input.size() + 1));
  const auto take_out = [&](const Match& match) {
    for (const Edits& change : WaysToTakeOut({language, rest, tree}, match, kept_part)) {
      std::string text = Splice(rest.input, change);
      std::optional<Tree> parsed =
          tree.errors() == 0 ? language.TryParse(text, &tree) : language.Parse(text, &tree);
      if (!parsed || parsed->errors() > tree.errors()) continue;
      rest.input = std::move(text);
      tree = std::move(*parsed);
      return true;
    }
    return false;
  };
  for (const KnownPattern* one : patterns) {
    const Matcher& matcher = Matcher::Of(language, *one);
    // The innermost first.
    while (allowance > 0 &&
           std::ranges::any_of(matcher.FindAll({language, rest, tree}) | std::views::reverse,
                               take_out))
      --allowance;
  }
  return rest.input;
}

const Violation* WithSymptomOf(const Verdict& verdict, const Violation& goal) {
  const auto found = std::ranges::find(verdict.violations, SymptomOf(goal), SymptomOf);
  return found == verdict.violations.end() ? nullptr : &*found;
}

// One input on its way to an explanation.
struct Inquiry {
  const std::string& input;
  Explanation& result;
  Violation goal;
  bool was_valid = false;
  Patterns found;
  std::optional<size_t> passes_keeping;  // It passes with this part of each match in its place.
};

void TakeOutAll(Judge& judge, std::deque<Inquiry>& inquiries) {
  std::vector<Case> cases;
  std::vector<std::pair<Inquiry*, size_t>> askers;
  for (Inquiry& one : inquiries) {
    std::set<std::string> tried = {one.input};
    for (size_t turn = 0; turn <= kPartsToKeep; ++turn) {
      const size_t part = turn < kPartsToKeep ? turn : kNoPart;
      std::string rest = TakeOut(judge.lang.language(), one.input, one.found, part);
      if (!tried.insert(rest).second) continue;
      cases.push_back({std::move(rest)});
      askers.emplace_back(&one, part);
    }
  }
  const std::vector<Verdict> verdicts = judge.Run(cases);
  std::vector<std::string_view> texts;
  texts.reserve(cases.size());
  for (const Case& one : cases) texts.push_back(one.input);
  const std::vector<OutcomePtr> parsed =
      judge.validator ? judge.validator->Ask(texts) : std::vector<OutcomePtr>();
  for (size_t i = 0; i < askers.size(); ++i) {
    const auto [one, part] = askers[i];
    const Verdict& verdict = verdicts[i];
    if (verdict.skip != Skip::kNone || (one->was_valid && !parsed.at(i)->ok()) || one->result.rest)
      continue;
    if (const Violation* same = WithSymptomOf(verdict, one->goal)) {
      one->result.rest = {cases[i].input, *same};
      one->passes_keeping.reset();
    } else if (!one->passes_keeping &&
               std::ranges::none_of(verdict.violations, &Violation::SpoilsSeed)) {
      one->passes_keeping = part;
    }
  }
}

// Of several patterns, the first that is enough to make the input fail.
void FindCulprits(Judge& judge, std::deque<Inquiry>& inquiries) {
  std::vector<Case> cases;
  std::vector<std::pair<Inquiry*, const KnownPattern*>> askers;
  for (Inquiry& one : inquiries) {
    if (!one.passes_keeping) continue;
    if (one.found.size() == 1) one.result.finding = one.found[0]->finding;
    for (size_t kept = 0; one.found.size() > 1 && kept < one.found.size(); ++kept) {
      Patterns others = one.found;
      std::erase(others, one.found[kept]);
      cases.push_back(
          {.input = TakeOut(judge.lang.language(), one.input, others, *one.passes_keeping),
           .only_screens = true});
      askers.emplace_back(&one, one.found[kept]);
    }
  }
  const std::vector<Verdict> verdicts = judge.Run(cases);
  for (size_t i = 0; i < askers.size(); ++i) {
    const auto [one, pattern] = askers[i];
    if (one->result.finding.empty() && WithSymptomOf(verdicts[i], one->goal) != nullptr)
      one->result.finding = pattern->finding;
  }
}

}  // namespace

std::vector<KnownPattern> PatternsFor(std::span<const KnownPattern> all, const Language& language,
                                      const Strings& args) {
  std::vector<KnownPattern> chosen;
  std::ranges::copy_if(all, std::back_inserter(chosen), [&](const KnownPattern& one) {
    return (one.languages == language.profile().family ||
            one.pattern.scope == Pattern::Scope::kSymptom) &&
           HasArguments(args, one.args);
  });
  return chosen;
}

bool HasPlace(const FailingCase& failing) {
  return failing.relation->is_ordinary() && !failing.to_twin.empty() &&
         failing.to_twin.size() <= kMostProbesOfAPlace;
}

std::string ExplainAtProbe(const Language& language, std::span<const KnownPattern> known,
                           const FailingCase& failing, const Violation& violation) {
  const Patterns patterns = WithSymptom(known, violation);
  std::string finding = ExplainBySymptom(patterns);
  if (!finding.empty() || patterns.empty() || !HasPlace(failing)) return finding;
  const Tree tree = language.Parse(failing.input);
  for (const KnownPattern* one : patterns) {
    for (const Edit& probe : failing.to_twin) {
      if (Matcher::Of(language, *one)
              .MatchesAt({language, failing, tree}, tree.TokensBefore(probe.span.begin)))
        return one->finding;
    }
  }
  return "";
}

std::string ExplainShrunk(const Language& language, std::span<const KnownPattern> known,
                          const FailingCase& failing, const Violation& violation) {
  std::string finding = ExplainAtProbe(language, known, failing, violation);
  if (!finding.empty() || !failing.relation->is_ordinary()) return finding;
  const Tree tree = language.Parse(failing.input);
  const Patterns found = FoundIn({language, failing, tree}, WithSymptom(known, violation));
  return found.empty() ? "" : found[0]->finding;
}

std::vector<Explanation> ExplainByTakingOut(Judge& judge, std::span<const KnownPattern> known,
                                            const Strings& inputs) {
  std::vector<Explanation> results(inputs.size());
  if (known.empty()) return results;
  const Language& language = judge.lang.language();
  std::vector<Case> cases;
  for (const std::string& input : inputs) cases.push_back({input});
  const std::vector<Verdict> verdicts = judge.Run(cases);
  std::deque<Inquiry> inquiries;
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (verdicts[i].violations.empty()) continue;
    const Violation& goal = verdicts[i].violations[0];
    const Patterns patterns = WithSymptom(known, goal);
    results[i].finding = ExplainBySymptom(patterns);
    if (patterns.empty() || !results[i].finding.empty()) continue;
    Patterns found = FoundIn({language, {inputs[i]}, language.Parse(inputs[i])}, patterns);
    if (!found.empty())
      inquiries.push_back({inputs[i], results[i], goal, verdicts[i].validated, std::move(found)});
  }
  TakeOutAll(judge, inquiries);
  FindCulprits(judge, inquiries);
  return results;
}

bool Covers(const Language& language, const KnownPattern& wide, const KnownPattern& narrow) {
  const Pattern& outer = wide.pattern;
  const Pattern& inner = narrow.pattern;
  if (outer.symptom != inner.symptom || outer.scope > inner.scope ||
      outer.other_gaps.size() < inner.other_gaps.size() || inner.scope == Pattern::Scope::kSymptom)
    return false;
  if (outer.scope == Pattern::Scope::kPlace && inner.scope == Pattern::Scope::kPlace &&
      !outer.place.Covers(inner.place))
    return false;
  const auto has_forms_of_one = [&](const Pattern::Gap& gap) {
    return std::ranges::any_of(inner.gaps, [&](const Pattern::Gap& own) {
      return std::ranges::includes(gap.forms, own.forms);
    });
  };
  return std::ranges::all_of(outer.gaps, has_forms_of_one) &&
         !FoundIn({language, {narrow.reproduction}, Matcher::Of(language, narrow).reproduction()},
                  {&wide})
              .empty();
}

}  // namespace fuzzd
