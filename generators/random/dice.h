// Random choices that are the same on every machine.
#pragma once

#include <cstddef>
#include <iterator>
#include <random>

namespace fuzzd {

class Dice {
 public:
  // Two numbers name the choices.
  Dice(uint32_t series, uint32_t index) : random_(uint64_t{series} << 32 | index) {}

  size_t Below(size_t bound) { return random_() % bound; }
  bool Chance(double share) { return static_cast<double>(random_() >> 11) < share * 0x1p53; }

  // The range must not be empty.
  template <typename Range>
  const auto& OneOf(const Range& range) {
    return range[Below(std::size(range))];
  }

 private:
  std::mt19937_64 random_;  // The standard fixes its numbers, and not those of its distributions.
};

}  // namespace fuzzd
