// Makes a probe again from its label, with the code that made it.
#pragma once

#include <optional>
#include <string>

#include "service/oracle/verdict.h"
#include "service/sources/settings.h"
#include "service/store/database.h"
#include "service/store/records.h"
#include "service/target/spec.h"

namespace fuzzd {

struct Rebuilt {
  Label label;  // In its full form.
  Case input;
  Strings args;
};

// Of a stored seed. Throws NotFound, with the reason, if it has no such probe.
Rebuilt RebuildOfSeed(const TargetSpec& spec, const std::string& reference, const SeedRecord& seed,
                      const Label& label);
// For a lane that writes programs, whose labels begin with its name: "random.js[random]@0,17".
std::optional<Rebuilt> RebuildWritten(Database& db, const TargetSpec& spec,
                                      const std::string& reference, const LaneSettings& settings,
                                      const Label& label);

}  // namespace fuzzd
