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
  // The tokens without names and literals, with the kinds of the comments among them; or the
  // comments and their trigger. A long reproduction is mostly padding that brings a line to the
  // margin, so only its comments' contexts count.
  std::string text;
  std::string context;  // Of the probe or the first comment, if there is one.
};

Fingerprint FingerprintOf(const Language& language, const std::vector<Directive>& directives,
                          const Specimen& minimal, const std::optional<std::string>& trigger);

// If the specimen has no probe and all its comments are in one gap, makes that gap the probe.
void AdoptComments(const Language& language, Specimen& specimen);

}  // namespace fuzzd
