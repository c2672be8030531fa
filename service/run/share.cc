#include "service/run/share.h"

#include <algorithm>
#include <cmath>

namespace fuzzd {
namespace {

// Of a lane's own time. What it found that long ago counts for a third.
constexpr Seconds kMemory(30);
// Until it has had this much time, a lane is taken to fare much like the others.
constexpr Seconds kBenefitOfDoubt(4);
constexpr double kMostBoost = 3;

double WorthOf(Oracle oracle) {
  if (oracle <= Oracle::kOutputUnparsable) return 8;
  return oracle <= Oracle::kCommentDuplicated || oracle == Oracle::kVerbatimChanged ? 4 : 1;
}

}  // namespace

// The tenth finding that looks like the others tells a maintainer less than the first.
double Discovery::Worth() const { return WorthOf(oracle) / std::sqrt(alike); }

void Share::Charge(Seconds time) {
  debt_ = debt(time);
  const double kept = std::exp(-time / kMemory);
  yield_ = {yield_.worth * kept, yield_.time * kept + time};
}

void Share::CompareWith(const Yield& all) {
  if (all.worth == 0 || all.time == Seconds()) return;
  const Seconds earned = all.time * (yield_.worth / all.worth);
  boost_ = std::clamp((earned + kBenefitOfDoubt) / (yield_.time + kBenefitOfDoubt), 1 / kMostBoost,
                      kMostBoost);
}

}  // namespace fuzzd
