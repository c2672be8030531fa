// Packs probes that are far apart into one input. Packs depend only on the seed and on a fixed
// block of indices, never on how the work was scheduled.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "generators/probe/probe.h"

namespace fuzzd {

// The index at which the block that holds `index` ends, for a generator of `size` probes. The
// first blocks are short, so that a slow target soon has something to show.
uint64_t BlockEnd(const Seed& seed, uint64_t index, uint64_t size);

// Indices into a list of probes.
using Pack = std::vector<uint32_t>;

// Sorts `members` into packs in which no two share a unit or lie in neighbouring gaps. Each pack is
// in text order.
std::vector<Pack> MakePacks(const Seed& seed, std::span<const Sites> probes, const Pack& members);
Sites Combine(std::span<const Sites> probes, const Pack& pack);

}  // namespace fuzzd
