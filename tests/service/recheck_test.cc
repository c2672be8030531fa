#include "service/finding/recheck.h"
#include <array>
#include "tests/service/stored_hits.h"

namespace fuzzd {
namespace {

using ::testing::ElementsAre;

class Rechecking : public StoredHits {
 protected:
  Rechecked RecheckOn(const std::string& lost_words, bool thorough = false) {
    FakeTarget next(Losing(lost_words), "loses " + lost_words);
    Stop stop;
    const RunContext context = BuildOf(next);
    Explainer explainer(shared, context, next.target);
    return Recheck(shared, context, next.target, explainer, thorough, 1, stop).at(0);
  }

  static Strings Numbered(int count) {
    Strings words(count);
    for (int i = 0; i < count; ++i) words[i] = fmt::format("w{}", i);
    return words;
  }

  Finding Stored() { return LoadFinding(db(), "lost"); }

  const RunContext first = BuildOf(FakeTarget(Losing(R"(\w+)"), "first"));
};

TEST_F(Rechecking, IsFixedOnceEveryHitPasses) {
  AddFinding(first, "lost", {"one", "two", "three"});
  EXPECT_EQ(RecheckOn("none").presence, Presence::kGone);
  EXPECT_EQ(Stored().state, State::kFixed);
  EXPECT_FALSE(Stored().fixed_in_part);
}

TEST_F(Rechecking, StaysOpenWhileTheLastOfManyHitsFails) {
  Strings words = Numbered(50);
  words.emplace_back("thelongest");
  AddFinding(first, "lost", words);
  EXPECT_TRUE(RecheckOn("thelongest").is_fixed_in_part());
  const Finding stored = Stored();
  EXPECT_EQ(stored.state, State::kOpen);
  EXPECT_TRUE(stored.fixed_in_part && stored.outdated);
  EXPECT_EQ(LoadHit(db(), stored.original.value_or(0)).context, "thelongest");

  RecheckOn("none");
  EXPECT_EQ(Stored().state, State::kFixed);
  EXPECT_FALSE(Stored().fixed_in_part || Stored().outdated);
}

TEST_F(Rechecking, SaysThatHitsPassWhileTheShrunkInputFails) {
  AddFinding(first, "lost", {"one", "two"});
  EXPECT_FALSE(RecheckOn("one|two", true).is_fixed_in_part());
  EXPECT_TRUE(RecheckOn("one", true).is_fixed_in_part());
  EXPECT_FALSE(Stored().outdated);
}

TEST_F(Rechecking, AHitOfAMergedFindingKeepsItsParentOpen) {
  AddFinding(first, "lost", {"one"});
  AddFinding(first, "member", {"two", "three"});
  Merge(db(), Stored(), LoadFinding(db(), "member"));
  EXPECT_TRUE(RecheckOn("three").is_fixed_in_part());
  EXPECT_TRUE(LoadFinding(db(), "member").outdated);
}

TEST_F(Rechecking, IsNotFixedIfTimeEndsBeforeItsHits) {
  AddFinding(first, "lost", {"one", "two"});
  FakeTarget next(Losing("none"), "next");
  const auto results = ReplayFindings(shared, next.judges, std::array{Stored()},
                                      BuildOf(next).build, false, After(Seconds(-1)));
  EXPECT_EQ(results.at(0).presence, Presence::kUnknown);
}

TEST_F(Rechecking, GoesOnFromTheHitsThatHavePassed) {
  AddFinding(first, "lost", Numbered(50));
  bool has_stopped = false;
  int formatted = 0;
  const auto stops_at_w40 = [&](std::string_view text) {
    if (HasText(text, "w40") && !std::exchange(has_stopped, true)) throw Stopped();
    formatted += static_cast<int>(HasText(text, "/*w"));
    return std::string(text);
  };
  for (const State state : {State::kOpen, State::kFixed}) {
    formatted = 0;
    FakeTarget next(stops_at_w40, "next");
    Stop own;
    const RunContext context = BuildOf(next);
    Explainer explainer(shared, context, next.target);
    Recheck(shared, context, next.target, explainer, false, 1, own);
    EXPECT_EQ(Stored().state, state);
  }
  EXPECT_LT(formatted, 25);
}

TEST_F(Rechecking, OnlyAProbeThatIsNoneIsGoneWithoutPassing) {
  EXPECT_EQ(PresenceIn({Skip::kNotTheSameProgram}, Oracle::kCommentLost), Presence::kGone);
  EXPECT_EQ(PresenceIn({Skip::kSeedFails}, Oracle::kCommentLost), Presence::kUnknown);
  EXPECT_EQ(PresenceIn({Skip::kDoesNotParse}, Oracle::kCommentLost), Presence::kUnknown);
}

TEST_F(Rechecking, AnUnconfirmedHitGivesWayToTheNextOfItsGroup) {
  const std::string id = AddHit(first, "a");
  AddHit(first, "bb");
  Strings tried;
  for (bool more = true; more;) {
    const Hit hit = SimplestHits(db(), id, first.build, 1).at(0);
    tried.push_back(hit.context);
    more = MarkUnconfirmed(db(), hit, first.build);
  }
  EXPECT_THAT(tried, ElementsAre("a", "bb"));
  SetState(db(), first, id, State::kUnconfirmed);
  AddHit(first, "ccc");
  EXPECT_EQ(LoadFinding(db(), id).state, State::kOpen);
}

}  // namespace

}  // namespace fuzzd
