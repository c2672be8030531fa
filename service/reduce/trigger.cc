#include "service/reduce/trigger.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>

#include "service/reduce/samples.h"

namespace fuzzd {
namespace {

constexpr size_t kMaxWitnesses = 10;

struct Hypothesis {
  size_t owner = 0;
  std::string place;
  size_t needed = 2;  // Fewer witnesses than this prove nothing.
  std::vector<const SampleGap*> witnesses;
  size_t asked = 0;
  std::vector<const SampleGap*> failed;
  bool refuted = false;
};

struct Sides {
  std::string_view left;
  std::string_view right;
  std::string_view parent;

  static Sides Of(const Tree& tree, const Surroundings& around) {
    return {LeftKind(tree, around), RightKind(tree, around), tree[around.parent].kind};
  }
  static Sides Of(const SampleGap& gap) { return Of(gap.sample->tree(), gap.gap->around); }
};

// First one gap for each parent, then any with a new neighbour.
std::vector<const SampleGap*> Witnesses(const Language& language, bool breaks_line,
                                        const std::function<bool(const Sides&)>& matches) {
  std::vector<const SampleGap*> chosen;
  std::set<std::string> parents;
  std::set<std::pair<std::string_view, std::string_view>> neighbours;
  for (const bool by_parent : {true, false}) {
    for (const SampleGap& gap : Samples::Of(language).gaps()) {
      const Sides sides = Sides::Of(gap);
      const bool inner = gap.gap->around.left != kNoNode && gap.gap->around.right != kNoNode;
      const bool fits = gap.gap->has_newline ? breaks_line : !breaks_line || gap.gap->may_break;
      if (!matches(sides) || !fits || (!inner && matches({})) ||
          language.profile().preamble.Encloses(gap.sample->tree(), gap.gap->around.left)) {
        continue;
      }
      const bool is_new = by_parent ? parents.insert(gap.slot.parent).second
                                    : !neighbours.contains({sides.left, sides.right});
      if (!is_new || chosen.size() == kMaxWitnesses - (by_parent ? 3 : 0)) continue;
      neighbours.emplace(sides.left, sides.right);
      chosen.push_back(&gap);
    }
  }
  return chosen;
}

// The most general first.
void AddHypotheses(const Language& language, const FailingCase& failing, size_t owner,
                   std::vector<Hypothesis>& all) {
  if (failing.to_twin.size() != 1) return;
  const Edit& probe = failing.to_twin[0];
  const Tree tree = language.Parse(failing.input);
  const size_t index = tree.TokensBefore(probe.span.begin);
  if (tree.GapSpan(index) != probe.span || probe.span.size() == 0) return;
  const Sides own = Sides::Of(tree, Surroundings::Of(tree, index));
  const bool breaks_line =
      HasNewline(probe.span.In(tree.text())) || (failing.uses_twin && HasNewline(probe.text));
  const auto add = [&](std::string place, size_t needed, auto matches) {
    all.push_back({owner, std::move(place), needed, Witnesses(language, breaks_line, matches)});
  };
  add("anywhere", 5, [](const Sides&) { return true; });
  add(fmt::format("after {}", own.left), 2, [&](const Sides& s) { return s.left == own.left; });
  add(fmt::format("before {}", own.right), 2, [&](const Sides& s) { return s.right == own.right; });
  add(fmt::format("between {} and {}", own.left, own.right), 2,
      [&](const Sides& s) { return s.left == own.left && s.right == own.right; });
  add(fmt::format("under {}", own.parent), 3,
      [&](const Sides& s) { return s.parent == own.parent; });
}

// A plain name on the other side is the least likely to set off a second bug.
const SampleGap& Plainest(const std::vector<const SampleGap*>& gaps) {
  return **std::ranges::min_element(gaps, {}, [](const SampleGap* gap) {
    const Tree& tree = gap->sample->tree();
    const auto odd = [&](NodeId id) { return static_cast<int>(id == kNoNode || !tree[id].named); };
    return odd(gap->gap->around.left) + odd(gap->gap->around.right);
  });
}

}  // namespace

std::vector<std::optional<Trigger>> FindTriggers(const Language& language,
                                                 std::span<const FailingCase> failing_cases,
                                                 size_t width, const Predicate& reproduces) {
  std::vector<Hypothesis> all;
  for (size_t owner = 0; owner < failing_cases.size(); ++owner) {
    AddHypotheses(language, failing_cases[owner], owner, all);
  }
  std::erase_if(all, [](const Hypothesis& h) { return h.witnesses.size() < h.needed; });
  const auto in_sample = [&](const Hypothesis& hypothesis, const SampleGap& gap) {
    const FailingCase& failing = failing_cases[hypothesis.owner];
    return failing.Changed(Transplant(failing, gap));
  };
  // Most hypotheses fall at their first witness.
  for (size_t step = 1;; step = width == 1 ? 1 : kMaxWitnesses) {
    std::vector<Trial> trials;
    std::vector<std::pair<Hypothesis*, const SampleGap*>> asked;
    for (Hypothesis& h : all) {
      for (size_t n = 0; n < step && !h.refuted && h.asked < h.witnesses.size(); ++n) {
        asked.emplace_back(&h, h.witnesses[h.asked++]);
        trials.push_back({h.owner, in_sample(h, *asked.back().second)});
      }
    }
    if (trials.empty()) break;
    const std::vector<Answer> answers = reproduces(trials);
    for (size_t i = 0; i < answers.size(); ++i) {
      asked[i].first->refuted |= answers[i] == Answer::kPasses;
      if (answers[i] == Answer::kReproduces) asked[i].first->failed.push_back(asked[i].second);
    }
  }
  std::vector<std::optional<Trigger>> triggers(failing_cases.size());
  for (const Hypothesis& h : all) {
    if (triggers[h.owner] || h.refuted || h.failed.size() < h.needed) continue;
    triggers[h.owner] = {h.place, in_sample(h, Plainest(h.failed))};
  }
  return triggers;
}

}  // namespace fuzzd
