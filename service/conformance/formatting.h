// The checks that pairs and pages share.
#pragma once

#include <optional>
#include <string>

#include "service/conformance/trial.h"

namespace fuzzd {

struct Expectation {
  std::optional<std::string> text;  // Empty if its file is missing.
  Location place;
  Choice options;
  std::string verifier;
};

// Formats the trial's input. Returns what is expected now, which a blessing changes.
std::optional<std::string> CheckFormatting(FixtureTrial& trial, const Expectation& expectation);

}  // namespace fuzzd
