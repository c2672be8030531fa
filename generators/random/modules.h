// Random but legal modules.
#pragma once

#include <cstdint>
#include <string>

#include "generators/probe/probe.h"
#include "generators/random/mutator.h"

namespace fuzzd {

inline constexpr int kMaxModuleDepth = 1000;
inline constexpr int kMaxModuleSize = 20'000;

struct ModuleSettings {
  int depth = 20;              // Of the syntax tree, at most.
  int size = 150;              // In tokens, about.
  double comment_rate = 0.02;  // The share of the gaps that hold a comment.
};

struct Module {
  std::string bare;  // Without its comments.
  Sites comments;    // In the gaps of `bare`.
  std::string text;
};

// Module `index` of the series that `seed` names.
Module ModuleAt(const Mutator& mutator, const RecipeBook& book, const ModuleSettings& settings,
                uint32_t seed, uint32_t index);

}  // namespace fuzzd
