// What makes two shrunk reproductions one finding. A finding's id is a hash of its signature, and
// baselines hold it, so a change here needs a migration.
#pragma once

#include "service/oracle/hit.h"
#include "service/reduce/reducer.h"
#include "service/store/records.h"

namespace fuzzd {

// A finding with its id, signature, context and reproduction. `apart` keeps it from joining others.
Finding Sign(const TargetLanguage& lang, const Reduction& reduced,
             const std::optional<std::string>& apart);

// With its own seed, and grouped by its place.
Hit HitOfSlip(const Language& language, const Reduction& slip);

}  // namespace fuzzd
