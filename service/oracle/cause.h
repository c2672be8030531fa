// Names the cause of a violation from its shrunk input, where the place is not what matters.
//
// A shrunk input needs all that it has. So if the first pass takes some of that away, such as a
// line break or the parentheses around a comment, that is why the second pass differs.
#pragma once

#include <string>
#include <vector>

#include "generators/syntax/language.h"
#include "service/oracle/verdict.h"

namespace fuzzd {

// Leaves the violation as it is if nothing explains it.
void NameCause(const Language& language, std::string_view shrunk, const Verdict& verdict,
               Violation& violation);

// The shrinker takes out all whitespace that it can, so any that parts no words may be the cause.
struct SpareBlank {
  std::string without;  // The input without it.
  std::string place;    // Such as "whitespace after @".
};
std::vector<SpareBlank> FindSpareBlanks(const Language& language, const Tree& tree);

}  // namespace fuzzd
