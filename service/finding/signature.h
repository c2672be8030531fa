// What makes two shrunk reproductions one finding. A finding's id is a hash of its signature.
#pragma once

#include <optional>
#include <string>

#include "service/oracle/hit.h"
#include "service/reduce/reducer.h"
#include "service/store/records.h"

namespace fuzzd {

// All that the signatures of a language depend on. A finding that was signed under another is
// signed again.
std::string SigningOf(const Language& language);

// A finding with its id, signature, pattern, family and reproduction. `apart` keeps it from joining
// others.
Finding Sign(const TargetLanguage& lang, const Reduction& reduced,
             const std::optional<std::string>& apart);

// With its own seed, and grouped by its place.
Hit HitOfSlip(const Language& language, const Reduction& slip);

}  // namespace fuzzd
