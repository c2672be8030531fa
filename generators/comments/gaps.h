// The generators that fill one gap at a time.
#pragma once

#include <memory>

#include "generators/probe/generator.h"

namespace fuzzd {

// One comment of each kind in every gap. A directive that switches formatting off cannot be packed,
// so it goes into a few dozen gaps of different contexts.
std::unique_ptr<Generator> MakeGapsGenerator(const Seed& seed, const GeneratorOptions& options);
// Several comments in one gap, repeated or mixed.
std::unique_ptr<Generator> MakeRunsGenerator(const Seed& seed, const GeneratorOptions& options);

}  // namespace fuzzd
