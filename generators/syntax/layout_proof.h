// The one comparison that may spare the language's own parser.
#pragma once

#include "generators/syntax/profile.h"
#include "generators/syntax/tree.h"

namespace fuzzd {

// Whether two texts surely differ in nothing but comments and layout without meaning. False proves
// nothing. Both trees come from Language::Scan.
bool DifferOnlyInLayout(const Profile& profile, const Tree& one, const Tree& other);

}  // namespace fuzzd
