// Random choices that are the same on every machine.
#pragma once

#include <rapidcheck/Random.h>

#include <cstddef>
#include <iterator>

namespace fuzzd {

class Dice {
 public:
  explicit Dice(const rc::Random& random) : random_(random) {}

  size_t Below(size_t bound) { return random_.next() % bound; }
  bool Chance(double share) { return static_cast<double>(random_.next() >> 11) < share * 0x1p53; }

  // The range must not be empty.
  template <typename Range>
  const auto& OneOf(const Range& range) {
    return range[Below(std::size(range))];
  }

 private:
  rc::Random random_;
};

}  // namespace fuzzd
