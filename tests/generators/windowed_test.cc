#include <gtest/gtest.h>

#include "generators/probe/generator.h"

namespace fuzzd {
namespace {

class Counting : public Generator {
 public:
  uint64_t size() const override { return 1'000'003; }
  Sites At(uint64_t index) const override { return {{static_cast<uint32_t>(index)}}; }
  uint64_t illegal() const override { return 7; }
};

TEST(Windowed, GivesTheSameProbesAndSeldomMakesThemAgain) {
  int made = 0;
  const auto generator = Windowed([&made] {
    ++made;
    return std::make_unique<Counting>();
  });
  EXPECT_EQ(generator->illegal(), 7U);
  for (uint64_t index = 0; index < generator->size(); ++index)
    ASSERT_EQ(generator->At(index)[0].gap, index);
  EXPECT_EQ(generator->At(5)[0].gap, 5U);
  EXPECT_GT(made, 1);
  EXPECT_LT(made, 20);
}

}  // namespace
}  // namespace fuzzd
