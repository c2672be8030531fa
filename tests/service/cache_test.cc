#include "service/target/cache.h"

#include <gtest/gtest.h>

#include <string>

namespace fuzzd {
namespace {

constexpr size_t kLimit = 100'000;
constexpr size_t kOutputBytes = 1000;

OutcomeCache::Key KeyOf(int number) { return OutcomeCache::KeyOf(1, std::to_string(number)); }

OutcomePtr OutcomeOf(size_t bytes) {
  return std::make_shared<Outcome>(Outcome{.output = std::string(bytes, 'x')});
}

TEST(OutcomeCache, StaysWithinItsSizeAndDropsWhatWasUsedLongestAgo) {
  OutcomeCache cache(kLimit);
  for (int number = 0; number < 1000; ++number) {
    cache.Add(KeyOf(number), OutcomeOf(kOutputBytes));
    ASSERT_NE(cache.Find(KeyOf(0)), nullptr);
    ASSERT_LE(cache.Recent(SIZE_MAX).size() * kOutputBytes, kLimit);
  }
  EXPECT_GE(cache.Recent(SIZE_MAX).size() * kOutputBytes, kLimit / 2);
  EXPECT_EQ(cache.Find(KeyOf(1)), nullptr);
  EXPECT_NE(cache.Find(KeyOf(999)), nullptr);
}

TEST(OutcomeCache, DoesNotKeepAnOutcomeLargerThanItself) {
  OutcomeCache cache(kLimit);
  cache.Add(KeyOf(0), OutcomeOf(2 * kLimit));
  cache.Add(KeyOf(1), OutcomeOf(kOutputBytes));
  EXPECT_EQ(cache.Find(KeyOf(0)), nullptr);
  EXPECT_NE(cache.Find(KeyOf(1)), nullptr);
}

TEST(OutcomeCache, KeepsProgramsApart) {
  OutcomeCache cache(kLimit);
  cache.Add(OutcomeCache::KeyOf(1, "int a;"), OutcomeOf(kOutputBytes));
  EXPECT_EQ(cache.Find(OutcomeCache::KeyOf(2, "int a;")), nullptr);
}

}  // namespace
}  // namespace fuzzd
