// Puts the shrinker to work on a real target: keeps each input valid, and its bug the same.
#pragma once

#include <optional>
#include <vector>
#include "service/oracle/judge.h"
#include "service/shrink/specimen.h"

namespace fuzzd {

// Another bug, that a shrinking candidate showed in place of the one that was followed.
struct Slip {
  Specimen specimen;
  Violation violation;
};

struct Reduced {
  Specimen specimen;
  std::optional<Violation> violation;  // Empty if the input does not fail.
  bool validated = false;
  bool seems_flaky = false;
  std::optional<std::string>
      trigger;  // For an input that its lane shrank, the place that the lane gave.
  std::vector<Slip> slips;
};

// All are of the judge's language. Each is shrunk for the most severe oracle that it breaks.
std::vector<Reduced> Reduce(Judge& judge, std::vector<Specimen> specimens);

// What it takes to see a violation of this oracle.
JudgeOptions OptionsFor(Oracle oracle);

}  // namespace fuzzd
