// The lanes that exist, and the generator behind each.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "generators/probe/generator.h"

namespace fuzzd {

struct LaneType {
  std::string_view name;
  // Raised whenever an index would give another probe. Only this lane's cursors start again.
  int version = 1;
  int default_weight = 1;
  bool packs = false;
  std::unique_ptr<Generator> (*make)(const Seed&, const GeneratorOptions&) = nullptr;
};

std::span<const LaneType> LaneTypes();
// Throws for an unknown name.
const LaneType& FindLaneType(std::string_view name);

}  // namespace fuzzd
