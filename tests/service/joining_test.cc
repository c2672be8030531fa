#include <gmock/gmock.h>

#include "service/finding/gate.h"
#include "tests/service/stored_hits.h"

namespace fuzzd {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Joining : public StoredHits {
 protected:
  void Open(const std::string& id) {
    OpenFinding(db(), context,
                {.id = id,
                 .target = "fake",
                 .language = "c",
                 .oracle = Oracle::kCommentLost,
                 .shrunk = true});
  }
  Hit HitOf(const std::string& word) {
    return LoadHit(db(),
                   db().Int("SELECT max(id) FROM hits WHERE context = ?", {word}).value_or(0));
  }
  Strings Failing() { return IdsOf(DecideGate(db(), context, fake.target).failing); }

  // "older" is accepted, holds the hits of these words, and is signed again as "newer".
  void Upgrade(const Strings& words) {
    AddFinding(context, "older", words);
    ReplaceBaseline(db(), {{"older", "reported"}});
    Finding again = LoadFinding(db(), "older");
    again.id = "newer";
    ReplaceSigned(db(), "older", again);
  }

  FakeTarget fake{Losing("a|b|c"), "first"};
  const RunContext context = BuildOf(fake);
};

TEST_F(Joining, LeavesTheOtherHitsWaitingUnlessItBinds) {
  const std::string group = AddHit(context, "a");
  AddHit(context, "b");
  Open("found");
  JoinFinding(db(), HitOf("a"), "found", Binding::kNone, context.build);
  EXPECT_EQ(HitOf("b").finding, group);
  JoinFinding(db(), HitOf("b"), "found", Binding::kNone, context.build);
  EXPECT_EQ(LoadFinding(db(), group).id, "found");
  EXPECT_EQ(AddHit(context, "c"), group);
  EXPECT_FALSE(LoadFinding(db(), group).shrunk);
}

TEST_F(Joining, BindsAGroupOnOneBuildAndNotOnTheNext) {
  AddHit(context, "a");
  Open("found");
  JoinFinding(db(), HitOf("a"), "found", Binding::kThisBuild, context.build);
  EXPECT_EQ(AddHit(context, "b"), "found");
  EXPECT_NE(AddHit(BuildOf(FakeTarget(Losing("c"), "second")), "c"), "found");
}

TEST_F(Joining, EndsAGroupOfWhichOnlyUnconfirmedHitsAreLeft) {
  const std::string group = AddHit(context, "a");
  AddHit(context, "b");
  ASSERT_TRUE(MarkUnconfirmed(db(), HitOf("a"), context.build));
  Open("found");
  JoinFinding(db(), HitOf("b"), "found", Binding::kNone, context.build);
  EXPECT_EQ(LoadFinding(db(), group).state, State::kUnconfirmed);
}

TEST_F(Joining, AWaitingGroupFailsThoughItsOracleIsAccepted) {
  AddFinding(context, "known", {"a"});
  ReplaceBaseline(db(), {{"known", "reported"}});
  const std::string group = AddHit(context, "b");
  EXPECT_THAT(Failing(), ElementsAre(group));
}

TEST_F(Joining, AHitThatAnAcceptedFindingHeldStaysAcceptedAndANewOneBesideItDoesNot) {
  Upgrade({"a", "b"});
  const std::string group = AddHit(context, "b");
  EXPECT_THAT(Failing(), IsEmpty());
  AddHit(context, "c");
  EXPECT_THAT(Failing(), ElementsAre(group));
  for (const std::string word : {"b", "c"}) {
    Open("from-" + word);
    JoinFinding(db(), HitOf(word), "from-" + word, Binding::kNone, context.build);
  }
  ReplaceBaseline(db(), {{"newer", "reported"}});
  EXPECT_THAT(Failing(), ElementsAre("from-c"));
  EXPECT_EQ(LoadFinding(db(), "from-b").known_because, "reported");
}

TEST_F(Joining, WhatWasAcceptedAlongWithAnotherFailsWhenItComesBack) {
  Upgrade({"a", "b"});
  AddHit(context, "b");
  Open("split");
  JoinFinding(db(), HitOf("b"), "split", Binding::kNone, context.build);
  SetState(db(), context, "split", State::kFixed);
  EXPECT_TRUE(DecideGate(db(), context, fake.target).passed());
  SetState(db(), context, "split", State::kOpen);
  EXPECT_THAT(Failing(), ElementsAre("split"));
}

}  // namespace
}  // namespace fuzzd
