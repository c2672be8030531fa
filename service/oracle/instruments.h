// Reads what a target's own `trace` and `audit` commands print. docs/formatters.md gives the form.
#pragma once

#include <string>
#include <vector>

#include "generators/base/text.h"
#include "service/target/outcome.h"

namespace fuzzd {

// The names of the decisions that two traces make differently at the same place, sorted.
Strings FlippedDecisions(const Outcome& first, const Outcome& second);

struct AuditRoot {
  std::string kind;
  std::string message;
  int propagated = 0;  // The disagreements that follow from this one.
};

std::vector<AuditRoot> AuditRoots(const Outcome& audit);

}  // namespace fuzzd
