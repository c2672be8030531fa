// Blames a violation on what the first pass did to a comment, where that explains it.
//
// A formatter that lays code out around a comment and then prints the comment elsewhere, or in
// another shape, fails in every construct alike. Those hits are one bug, wherever they are.
#pragma once

#include "generators/syntax/profile.h"
#include "generators/syntax/tree.h"
#include "service/oracle/verdict.h"

namespace fuzzd {

bool CourseMayExplain(const Violation& violation);
void BlameCourse(const CommentSyntax& syntax, const Tree& input, const Tree& output,
                 Violation& violation);

}  // namespace fuzzd
