// One parse of a seed for all the lanes that are at work on it.
#pragma once

#include <memory>
#include <string_view>

#include "generators/syntax/seed.h"

namespace fuzzd {

// Thread-safe. The seed lives as long as somebody holds it.
std::shared_ptr<const Seed> SharedSeed(const Language& language, std::string_view text);

}  // namespace fuzzd
