// Random but legal modules.
#pragma once

#include <rapidcheck/Gen.h>

#include <cstdint>
#include <string>

#include "generators/base/edit.h"
#include "generators/probe/probe.h"
#include "generators/random/mutator.h"
#include "generators/random/settings.h"

namespace fuzzd {

struct Module {
  std::string bare;  // Without its comments.
  Sites comments;    // In the gaps of `bare`.
  std::string text;
};

// The generator's size is about the number of tokens. The arguments must outlive it and its
// modules.
rc::Gen<Module> Modules(const Mutator& mutator, const RecipeBook& book,
                        const ModuleSettings& settings);

// Module `index` of the series that `seed` names.
Module ModuleAt(const Mutator& mutator, const RecipeBook& book, const ModuleSettings& settings,
                uint32_t seed, uint32_t index);

}  // namespace fuzzd
