// The examples at the end of each command's --help.
#pragma once

#include <string>

namespace fuzzd {

// `command` is as in "pins add", or empty for fuzzctl itself.
std::string ExamplesOf(const std::string& command);

}  // namespace fuzzd
