// Decides whether a run passes.
#pragma once

#include <vector>

#include "service/store/database.h"
#include "service/store/records.h"
#include "service/target/target.h"

namespace fuzzd {

// Labels the findings that match. A tag changes nothing about whether one fails a run.
struct TagRule {
  std::string tag;
  std::string target;  // Empty for all.
  std::optional<Oracle> oracle;
  Pattern pattern;  // Looked for in the signature, the context and the reproduction.
};

void ApplyTags(Database& db, const std::string& target, const std::vector<TagRule>& rules);

// Each of the target's findings that concerns this run is in one list.
struct Gate {
  std::vector<Finding> failing;
  std::vector<Finding> stale;  // In the baseline, but this build passes them.
  std::vector<Finding> known;
  std::vector<Finding> ignored;
  std::vector<Finding> in_reference;  // Not new, and so excused.
  std::vector<Finding> undecided;     // Unshrunk, and may yet turn out to be known.

  bool passed() const { return failing.empty() && stale.empty(); }
  int64_t CountPresent() const;
  int64_t CountWithoutReason() const;
};

Gate DecideGate(Database& db, const RunContext& context, const Target& target);

// Excuses the failing findings that the reference has too, and drift on an input for which the
// reference breaks an oracle. Those that there is no time to replay become undecided.
void ExcuseOld(SharedDatabase& db, const Target& reference, const Stop& stop, Gate& gate);

}  // namespace fuzzd
