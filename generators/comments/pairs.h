#pragma once

#include <memory>

#include "generators/probe/generator.h"

namespace fuzzd {

// Comments in two gaps of one declaration, near pairs first. Past the cap, a declaration gets a
// sample that favours near pairs and is seeded by its own text alone.
std::unique_ptr<Generator> MakePairsGenerator(const Seed& seed, const GeneratorOptions& options);

}  // namespace fuzzd
