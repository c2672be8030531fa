// Finds out by experiment what a reproduction needs. It knows the target only as a predicate, whose
// answers all have to be certain.
//
// A formatter that drops any comment after '(' fails in calls, conditions and parameter lists
// alike. So a probe is first tried in the language's samples, and has a place if it fails in all
// that have, say, the same token on its left. Any other bug has a shape: the smallest node that
// fails in other surroundings, in which a part for which others fail too becomes a wildcard.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "service/reduce/pattern.h"
#include "service/reduce/variants.h"

namespace fuzzd {

struct Trigger {
  GapPlace place;
  Variants witnesses;  // The samples that show it, the plainest first.
};

// One result for each failing case. Only those with a single probed gap can have a trigger.
std::vector<std::optional<Trigger>> FindTriggers(const Language& language,
                                                 std::span<const FailingCase> failing_cases,
                                                 size_t width, const Predicate& reproduces);

struct ToGeneralise {
  FailingCase failing;
  std::optional<Trigger> trigger;
  // Experiments would take too long, or their answers would be chance.
  bool as_it_is = false;
  // It shows only where what the target drops is needed, so most experiments say nothing.
  bool drops_tokens = false;
  bool probe_is_loose = false;
};

// One for each, without its symptom.
std::vector<Pattern> FindPatterns(const Language& language, std::span<const ToGeneralise> all,
                                  size_t width, const Predicate& reproduces);

}  // namespace fuzzd
