// Puts the shrinker to work on a real target: keeps each input valid, and its bug the same.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/oracle/judge.h"
#include "service/reduce/failing_case.h"

namespace fuzzd {

// What becomes of a hit on its way to a finding.
struct Reduction {
  FailingCase failing;
  std::optional<Violation> violation;  // Empty if the input does not fail.
  bool validated = false;
  bool seems_flaky = false;
  std::optional<std::string> trigger;  // If its lane shrank it, the place that the lane gave.
  // Other bugs, that candidates showed in place of the one that was followed.
  std::vector<Reduction> slips;

  Strings args;            // Those that it needs.
  bool confirmed = false;  // On the real command line.
  std::optional<double> flaky_rate;
  size_t tokens_read = 0;  // If not 0, the rest of a rejected input plays no part.
  std::string title;       // Once it is confirmed.
};

// All are of the judge's language. Each is shrunk for the most severe oracle that it breaks.
std::vector<Reduction> Reduce(Judge& judge, std::vector<FailingCase> failing_cases);

}  // namespace fuzzd
