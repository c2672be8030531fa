#include "service/run/share.h"

#include <gtest/gtest.h>

namespace fuzzd {
namespace {

// Two lanes of one weight each find something every second. Returns the first one's seconds of 100.
int SecondsOfFirst(const Discovery& first, const Discovery& second) {
  std::array<Share, 2> shares = {Share(1), Share(1)};
  int seconds = 0;
  for (int turn = 0; turn < 100; ++turn) {
    const bool is_first = shares[0].debt() <= shares[1].debt();
    seconds += static_cast<int>(is_first);
    shares[is_first ? 0 : 1].Charge(Seconds(1));
    shares[is_first ? 0 : 1].Reward((is_first ? first : second).Worth());
    const Yield all{shares[0].yield().worth + shares[1].yield().worth,
                    shares[0].yield().time + shares[1].yield().time};
    for (Share& share : shares) share.CompareWith(all);
  }
  return seconds;
}

TEST(Share, LanesThatFareAlikeGetTheSame) {
  EXPECT_NEAR(SecondsOfFirst({.oracle = Oracle::kCrash}, {.oracle = Oracle::kCrash}), 50, 1);
}

TEST(Share, SevereFindingsEarnMoreTimeButStarveNoLane) {
  const int seconds =
      SecondsOfFirst({.oracle = Oracle::kMeaningChanged}, {.oracle = Oracle::kNonIdempotent});
  EXPECT_GT(seconds, 65);
  EXPECT_LE(seconds, 90);
}

TEST(Share, MoreOfTheSameEarnsLess) { EXPECT_GT(SecondsOfFirst({.alike = 1}, {.alike = 25}), 60); }

}  // namespace
}  // namespace fuzzd
