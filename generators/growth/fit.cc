#include "generators/growth/fit.h"

#include <cmath>

namespace fuzzd {

double FitExponent(std::span<const CostPoint> points) {
  double mean = 0;
  for (const CostPoint& point : points)
    mean += std::log(point.size) / static_cast<double>(points.size());
  double covariance = 0;
  double variance = 0;
  for (const CostPoint& point : points) {
    const double offset = std::log(point.size) - mean;
    covariance += offset * std::log(point.cost);
    variance += offset * offset;
  }
  return variance < 1e-12 ? 0 : covariance / variance;
}

}  // namespace fuzzd
