// From hits to confirmed reproductions. Like running a chunk, it knows nothing of SQLite.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "service/triage/confirm.h"

namespace fuzzd {

// The simplest hit of a group.
struct Suspect {
  std::string seed;
  Edits edits;
  Relation relation = Relation::kNone;
  std::string context;
  Choice choice;
  bool wants_slips = false;
  Oracle oracle = Oracle::kCrash;
};

// Suspects that can be shrunk together.
struct ShrinkOrder {
  std::string language;
  Strings args;
  std::vector<Suspect> suspects;
};

struct Culprit {
  Reduced reduced;                           // It has a violation.
  Strings args;                              // Those that it needs.
  std::optional<Confirmation> confirmation;  // Left out for one that is known.
};

struct Examined {
  std::optional<Culprit> culprit;  // Empty if the real command line does not show the bug.
  std::vector<Hit> slips;          // Each with its own seed.
};

// Both take the suspect's index.
struct Registrar {
  // Whether a finding on this build has that signature, and is no larger.
  std::function<bool(size_t, const Culprit&)> is_known;
  std::function<void(size_t, const Examined&)> settle;
};

void Examine(Workbench& bench, const ShrinkOrder& order, const Registrar& registrar);

}  // namespace fuzzd
