// Shell commands that show a bug without fuzzd. They read no file and leave none.
#pragma once

#include <string>

#include "service/finding/demonstration.h"

namespace fuzzd {

// Trackers take about 64 KB, so a longer input is compressed.
inline constexpr size_t kLongestPlainInput = 8 << 10;

// Each can be run alone.
Strings PlainCommands(const Demonstration& shown);
// All of them, with a long input written once, and a line before each further output that says what
// it is.
std::string PlainScript(const Demonstration& shown);

}  // namespace fuzzd
