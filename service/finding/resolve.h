// From a label or a finding's id, as a user typed it, to the input that it stands for.
#pragma once

#include <functional>
#include <optional>

#include "service/lanes/lane.h"
#include "service/store/database.h"
#include "service/store/records.h"
#include "service/target/spec.h"

namespace fuzzd {

struct Reproduction {
  std::string label;  // In its full form.
  Strings targets;    // Those that it may be meant for.
  std::string language;
  Strings args;
  Case input;  // The probe; for an id, the hit that the finding was shrunk from.
  std::optional<Finding> finding;  // If the probe is a stored hit.
  bool by_id = false;
  int64_t hit = 0;                   // Its id, for a label that is one.
  std::vector<Reproduction> merged;  // For an id, the findings that were merged into it.

  std::string growth;  // JSON: CPU time by size, if the hit has that.

  // Throws unless there is exactly one.
  const std::string& target() const;
};

struct ResolveOptions {
  std::string target;  // Empty for any.
  // The target's description, to rebuild a probe that is no stored hit.
  std::function<TargetSpec(const std::string& target)> spec_of;
  bool may_read_files = false;  // Take a label's path for a file, if no stored seed has it.
  LaneSettings settings;
};

// Throws NotFound if it names nothing, and an Error that lists the full labels if it names several.
Reproduction Resolve(Database& db, const std::string& name, const ResolveOptions& options);

}  // namespace fuzzd
