// How fast a cost grows with a size.
#pragma once

#include <span>

namespace fuzzd {

struct CostPoint {
  double size = 0;
  double cost = 0;
};

// The k of the best cost = c * size^k, by least squares on the logarithms. All values are above 0.
// It is 0 unless there are two sizes.
double FitExponent(std::span<const CostPoint> points);

}  // namespace fuzzd
