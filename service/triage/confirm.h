// The last steps from a shrunk input to a finding.
#pragma once

#include <optional>
#include "service/oracle/workbench.h"
#include "service/store/records.h"
#include "service/triage/reducer.h"

namespace fuzzd {

// The fewest of `args` with which the reduced input still shows its bug. Some of them may set the
// options of `choice`.
Strings NeededArgs(Workbench& bench, const std::string& language, Strings args, Choice choice,
                   const Reduced& reduced);

struct Confirmation {
  Violation violation;
  bool validated = false;
  std::optional<double> flaky_rate;
};

// Runs the input through the real command line, in fresh processes. Empty if the oracle holds
// there.
std::optional<Confirmation> Confirm(Judge& judge, const Reduced& reduced);

// A finding with its id, signature, context and reproduction. `apart` keeps it from joining others.
Finding Sign(const Dialect& dialect, const Reduced& reduced, const Violation& violation,
             const Strings& args, const std::optional<std::string>& apart);

}  // namespace fuzzd
