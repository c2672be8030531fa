// Shrinks a project that a target's writing mode fails on.
#pragma once

#include "service/oracle/judge.h"

namespace fuzzd {

// Leaves out files, and puts the language's sample in place of those that have to stay.
std::string ShrinkProject(Judge& judge, const std::string& text, const Violation& goal);

}  // namespace fuzzd
