// Markdown that can be filed in a formatter's tracker as it is.
#pragma once

#include <string>
#include "service/finding/demonstration.h"

namespace fuzzd {

// It has the whole input, commands that need no other file, and no path of this machine.
std::string BugReport(const Reproduction& reproduction, Demonstration shown);

}  // namespace fuzzd
