// What makes two shrunk reproductions one finding. A finding's id is a hash of this text, and
// baselines hold it, so a change here needs a migration.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generators/probe/recipe.h"
#include "generators/syntax/language.h"
#include "service/shrink/specimen.h"

namespace fuzzd {

struct Fingerprint {
  // The kinds of the comments, with their trigger or else the tokens and the node around each.
  // Where there is no comment, all the tokens. Names and literals are left out.
  std::string text;
  std::string context;  // Of the probe or the first comment, if there is one.
};

Fingerprint FingerprintOf(const Language& language, const std::vector<Directive>& directives,
                          const Specimen& minimal, const Violation& violation,
                          const std::optional<std::string>& trigger);

// If the specimen has no probe and all its comments are in one gap, makes that gap the probe.
void AdoptComments(const Language& language, Specimen& specimen);

}  // namespace fuzzd
