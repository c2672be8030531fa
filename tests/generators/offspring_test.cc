#include "generators/guided/offspring.h"

#include <gtest/gtest.h>

#include <set>

#include "service/lanes/pieces_supply.h"

namespace fuzzd {
namespace {

class OffspringOf : public ::testing::TestWithParam<std::string> {};

TEST_P(OffspringOf, AreVariedProgramsThatDependOnlyOnTheSeedAndTheirNumbers) {
  const auto seeds = LoadSeedPieces(GetParam());
  const Mutator mutator(*seeds);
  const RecipeBook book(seeds->language().profile().comments, {});
  const auto texts = [&](uint32_t series, std::initializer_list<uint32_t> blocks) {
    const Offspring offspring(mutator, {&book}, seeds->files().at(0));
    std::set<std::string> all;
    for (const uint32_t block : blocks) {
      for (const Module& module : offspring.Block(series, block)) all.insert(module.text);
    }
    all.erase("");
    return all;
  };
  const std::set<std::string> first = texts(1, {0, 1, 2, 3});
  EXPECT_EQ(first, texts(1, {3, 2, 1, 0}));
  EXPECT_NE(first, texts(2, {0, 1, 2, 3}));
  EXPECT_GT(first.size(), 2 * kOffspringPerBlock);
  for (const std::string& text : first) EXPECT_TRUE(seeds->language().TryParse(text)) << text;
}

INSTANTIATE_TEST_SUITE_P(Languages, OffspringOf, ::testing::Values("javascript", "python", "go"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace fuzzd
