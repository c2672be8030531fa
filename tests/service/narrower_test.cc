#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "service/lanes/narrower.h"
#include "service/target/languages.h"
#include "tests/property.h"

namespace fuzzd {
namespace {

// One block comment in each of 40 declarations.
class Narrowing : public testing::Test {
 protected:
  static constexpr uint32_t kProbes = 40;

  // `verdict_of` stands for the target.
  Narrower Narrowed(const std::function<Verdict(const Pack&)>& verdict_of, bool packed = true) {
    std::vector<Sites> probes(kProbes);
    for (uint32_t i = 0; i < kProbes; ++i) probes[i] = {{3 * i + 1, book_.Find("block")}};
    Narrower narrower(seed_, probes, packed, [](const Sites&) { return true; });
    for (std::vector<Pack> packs; !(packs = narrower.Advance()).empty();) {
      runs_ += packs.size();
      for (const Pack& pack : packs) narrower.Tell(pack, verdict_of(pack));
    }
    return narrower;
  }

  // The target crashes, with no hint of the place, on a pack that holds all of any one set.
  static auto CrashingOn(std::set<Pack> sets) {
    return [sets = std::move(sets)](const Pack& pack) {
      const bool fails = std::ranges::any_of(
          sets, [&](const Pack& set) { return std::ranges::includes(pack, set); });
      return fails ? Verdict{.violations = {{Oracle::kCrash}}} : Verdict();
    };
  }

  size_t runs() const { return runs_; }

 private:
  const std::string text_ = Join(Strings(kProbes, "int a;"), "\n");
  const Seed seed_{LoadLanguage("c"), text_};
  const RecipeBook book_{seed_.language().profile().comments, {}};
  size_t runs_ = 0;
};

TEST_F(Narrowing, CleanProbesTakeOneRun) {
  EXPECT_THAT(Narrowed(CrashingOn({})).failing(), testing::IsEmpty());
  EXPECT_EQ(runs(), 1U);
}

TEST_F(Narrowing, OneCulpritTakesFarFewerRunsThanThereAreProbes) {
  EXPECT_EQ(Narrowed(CrashingOn({{17}})).failing(), std::set<Pack>{{17}});
  EXPECT_LT(runs(), kProbes / 2);
}

TEST_F(Narrowing, ProbesThatFailOnlyTogetherAreFoundAsTheLeastSet) {
  const std::set<Pack> pair = {{3, 31}};
  EXPECT_EQ(Narrowed(CrashingOn(pair)).failing(), pair);
  EXPECT_THAT(Narrowed(CrashingOn(pair), false).failing(), testing::IsEmpty());
}

TEST_F(Narrowing, PacksFindEveryProbeThatFailsAlone) {
  ExpectProperty([&] {
    std::set<Pack> culprits;
    for (int left = *rc::gen::inRange(0, 12); left > 0; --left)
      culprits.insert({*rc::gen::resize(100, rc::gen::inRange<uint32_t>(0, kProbes))});
    RC_ASSERT(Narrowed(CrashingOn(culprits)).failing() == culprits);
  });
}

TEST_F(Narrowing, AProbeThatChangesTheProgramIsSkippedAndHidesNoOther) {
  const Narrower narrower = Narrowed([](const Pack& pack) {
    return Contains(pack, 5U) ? Verdict{.skip = Skip::kNotTheSameProgram} : CrashingOn({{6}})(pack);
  });
  EXPECT_EQ(narrower.skipped(), std::set<uint32_t>{5});
  EXPECT_EQ(narrower.failing(), std::set<Pack>{{6}});
}

}  // namespace

}  // namespace fuzzd
