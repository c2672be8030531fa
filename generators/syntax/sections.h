// Cuts a large file into sections: runs of declarations, each with all that has to stand around it.
// A probe then costs the same in a file of any size.
#pragma once

#include <string_view>

#include "generators/syntax/language.h"

namespace fuzzd {

inline constexpr size_t kLargestUncutSeed = 3000;

// A declaration that is too large is cut between its own statements or items. Empty for a text that
// is small, or that has no place to cut.
Strings CutIntoSections(const Language& language, std::string_view text);

}  // namespace fuzzd
