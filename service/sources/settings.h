// What users can choose about the lanes. docs/generators.md explains each.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "generators/base/duration.h"
#include "generators/matrix/selection.h"
#include "generators/probe/generator.h"
#include "generators/random/settings.h"

namespace fuzzd {

inline constexpr int kMaxModuleDepth = 1000;
inline constexpr int kMaxModuleSize = 20'000;

// A user's own generator.
struct CommandLane {
  Strings command;       // With "{seed}" in it.
  std::string language;  // Empty for the target's first.
};

struct LaneSettings {
  int64_t pairs_cap = GeneratorOptions().pairs_cap;
  std::optional<uint64_t> seed;   // Fixes the order of the files, and names a series of modules.
  std::optional<uint32_t> count;  // Of modules. Without it, their lanes have no end.
  ModuleSettings modules;
  MatrixSelection cells;
  uint32_t nesting_depth = 256;
  uint32_t size_bytes = 64 << 10;
  uint32_t trials = 12;
  bool keeps_projects = false;
  Seconds slice{30};
  std::map<std::string, CommandLane> commands;

  uint32_t series() const {
    return static_cast<uint32_t>(seed.value_or(0) ^ (seed.value_or(0) >> 32));
  }
};

}  // namespace fuzzd
