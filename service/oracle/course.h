// Blames a violation on what the first pass did to a comment, where that explains it.
//
// A formatter that lays code out around a comment and then prints the comment elsewhere, or in
// another shape, fails in every construct alike. Those hits are one bug, wherever they are.
#pragma once

#include "generators/syntax/profile.h"
#include "generators/syntax/tree.h"
#include "service/oracle/verdict.h"

namespace fuzzd {

inline constexpr std::string_view kPullsUp = "pulls a comment up to the code before it";

// A layout's change, without saying whether code or comments lie around it.
std::string_view WithoutSides(std::string_view symptom);
// The second pass's part, as far as it tells one bug from another.
std::string SequelOf(std::string_view symptom);

bool CourseMayExplain(const Violation& violation);
void BlameCourse(const CommentSyntax& syntax, const Tree& input, const Tree& output,
                 Violation& violation);

}  // namespace fuzzd
