// Puts the shrinker to work on a real target: keeps each input valid, and its bug the same.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/oracle/judge.h"
#include "service/reduce/failing_case.h"
#include "service/reduce/pattern.h"

namespace fuzzd {

// What becomes of a hit on its way to a finding.
struct Reduction {
  FailingCase failing;
  std::optional<Violation> violation;  // Empty if the input does not fail.
  bool validated = false;
  bool seems_flaky = false;
  std::string place;               // If its lane shrank it, the one that the lane gave.
  std::optional<Pattern> pattern;  // Of one that the shrinker has finished.
  std::string explained_by;        // A finding whose pattern ended the shrinking, or spared it.
  bool is_put_off = false;         // Nothing was done, as another hit of its group goes first.
  // Other bugs, that candidates showed in place of the one that was followed.
  std::vector<Reduction> slips;

  Strings args;            // Those that it needs.
  bool confirmed = false;  // On the real command line.
  std::optional<double> flaky_rate;

  std::string title;  // Once it is confirmed.
};

// All are of the judge's language. Each is shrunk for the most severe oracle that it breaks, until
// one of the `known` patterns explains it. Without `stops_early`, only the end result is compared.
std::vector<Reduction> Reduce(Judge& judge, std::vector<FailingCase> failing_cases,
                              std::span<const KnownPattern> known = {}, bool stops_early = true);

}  // namespace fuzzd
