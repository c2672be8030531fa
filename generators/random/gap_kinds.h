// Where a language has gaps, by its grammar alone.
#pragma once

#include "generators/random/productions.h"
#include "generators/syntax/profile.h"

namespace fuzzd {

// The node kinds that can have several children with a gap between them, in order of name.
Strings KindsWithGaps(const Productions& productions, const Profile& profile);

}  // namespace fuzzd
