// Finds out whether a bug depends on the construct that it was found in.
//
// A formatter that drops any comment after '(' fails in calls, conditions and parameter lists
// alike, and each shrinks to another program. So the probe is tried in the language's samples.
// Only if it fails in every one that has, say, the same token on its left, is that its trigger.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "generators/syntax/language.h"
#include "service/reduce/failing_case.h"

namespace fuzzd {

struct Trigger {
  std::string place;    // "anywhere", "after (", "before ;", "between ( and )", "under arguments".
  FailingCase witness;  // The simplest sample that shows it.
};

// One result for each failing case. Only those with a single probed gap can have a trigger.
std::vector<std::optional<Trigger>> FindTriggers(const Language& language,
                                                 std::span<const FailingCase> failing_cases,
                                                 size_t width, const Predicate& reproduces);

}  // namespace fuzzd
