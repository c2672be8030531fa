// Decides whether a run passes.
#pragma once

#include <vector>

#include <map>
#include "service/finding/regression.h"
#include "service/store/database.h"
#include "service/store/records.h"
#include "service/target/target.h"

namespace fuzzd {

// Labels the findings that match. A tag changes nothing about whether one fails a run.
struct TagRule {
  std::string tag;
  std::string target;  // Empty for all.
  std::optional<Oracle> oracle;
  Regex pattern;  // Looked for in the signature, the family, the context and the reproduction.
};

void ApplyTags(Database& db, const std::string& target, const std::vector<TagRule>& rules);

// Each of the target's findings that concerns this run is in one list.
struct Gate {
  std::vector<Finding> failing;
  std::vector<Finding> stale;  // In the baseline, but this build passes them.
  std::vector<Finding> known;
  std::vector<Finding> ignored;
  std::vector<Finding> in_reference;  // Not new, and so excused.
  std::vector<Finding> undecided;     // Not replayed on the reference in time, so the run fails.
  // For some of the failing, by id: an input that passes on the reference.
  std::map<std::string, Sighting> regressions;
  bool is_unfinished = false;  // There was no time to replay all on the reference.

  bool passed() const { return failing.empty() && stale.empty() && !is_unfinished; }
  // Groups that wait are not among them.
  int64_t CountPresent() const;
  int64_t CountWithoutReason() const;
};

Gate DecideGate(Database& db, const RunContext& context, const Target& target);

// Fails each finding with an input that passes on the reference, whatever list it is in. With
// `only_new`, excuses those of which every input fails there too.
void ConsultReference(Database& db, const RunContext& context, RegressionFinder& finder,
                      Judges& judges, bool only_new, Gate& gate);

}  // namespace fuzzd
