// Sets of option values to sweep under. Each holds only a few, as people's configs do, and as one
// option that fails on everything would hide the others.
#pragma once

#include <vector>

#include "service/target/options.h"

namespace fuzzd {

// Every value is in some choice.
std::vector<Choice> CoverValues(const OptionValues& options);

// So is every pair of values of two options. These start with those of CoverValues.
std::vector<Choice> CoverPairs(const OptionValues& options);

}  // namespace fuzzd
