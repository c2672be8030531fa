#include "service/target/covering.h"

#include <gtest/gtest.h>

#include <set>

namespace fuzzd {
namespace {

OptionValues ManyOptions(int count) {
  OptionValues options;
  for (int n = 0; n < count; ++n) {
    for (int value = 0; value <= n % 3; ++value)
      options["o" + std::to_string(n)].push_back(std::to_string(value));
  }
  return options;
}

TEST(Covering, EveryPairOfValuesIsInSomeSmallChoice) {
  for (const int count : {1, 2, 5, 30}) {
    const OptionValues options = ManyOptions(count);
    std::set<Strings> pairs;
    for (const Choice& choice : CoverPairs(options)) {
      EXPECT_LE(choice.size(), 8);
      for (const auto& [name, value] : choice) {
        for (const auto& [other, its] : choice) pairs.insert({name, value, other, its});
      }
    }
    size_t values = 0;
    size_t within_options = 0;
    for (const auto& [name, own] : options) {
      values += own.size();
      within_options += own.size() * (own.size() - 1);
    }
    EXPECT_EQ(pairs.size(), values * values - within_options) << count;
  }
}

TEST(Covering, EveryValueComesEarly) {
  const std::vector<Choice> choices = CoverValues(ManyOptions(30));
  std::set<Choice::value_type> values;
  for (const Choice& choice : choices) values.insert(choice.begin(), choice.end());
  EXPECT_EQ(values.size(), 60);
  EXPECT_LE(choices.size(), 10);
}

}  // namespace
}  // namespace fuzzd
