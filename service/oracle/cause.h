// Names the general cause of a violation, by which findings fall into families.
//
// A formatter that lays code out around a comment and then prints the comment elsewhere, or in
// another shape, fails in many constructs alike. And a shrunk input needs all that it has. So if
// the first pass takes some of that away, such as a line break, that is why the second pass
// differs.
#pragma once

#include <string>
#include <vector>

#include "generators/syntax/language.h"
#include "generators/syntax/profile.h"
#include "generators/syntax/tree.h"
#include "service/oracle/verdict.h"

namespace fuzzd {

// From the shrunk input. Leaves the violation as it is if nothing explains it.
void NameCause(const Language& language, std::string_view shrunk, const Verdict& verdict,
               Violation& violation);

// The shrinker takes out all whitespace that it can, so any that parts no words may be the cause.
struct SpareBlank {
  std::string without;  // The input without it.
  std::string place;    // Such as "whitespace after @".
};
std::vector<SpareBlank> FindSpareBlanks(const Language& language, const Tree& tree);

// Blames an unstable layout, or comments that change places, on what the first pass did to a
// comment.
void BlameCommentMove(const CommentSyntax& syntax, const Tree& input, const Tree& output,
                      Violation& violation);

}  // namespace fuzzd
