#include "service/run/turns.h"
#include <gtest/gtest.h>
#include <algorithm>

namespace fuzzd {
namespace {

TEST(Shrinking, AFloodOfOneOracleKeepsNoOtherWaiting) {
  std::vector<Backlog> waiting(100, {.oracle = Oracle::kMeaningChanged});
  waiting.insert(waiting.end(),
                 {{"hang", "", Oracle::kHang}, {"layout", "", Oracle::kNonIdempotent}});
  const auto place = [&](const std::string& id, const OracleTurns& used) {
    const std::vector<Backlog> order = InTurns(waiting, used);
    return std::ranges::find(order, id, &Backlog::id) - order.begin();
  };
  EXPECT_EQ(place("layout", {}), 1);
  EXPECT_EQ(place("layout", {{Oracle::kMeaningChanged, 1}}), 0);
  EXPECT_EQ(place("hang", {}), 33);
}

}  // namespace

}  // namespace fuzzd
