#include <memory>
#include "service/finding/gate.h"
#include "tests/service/stored_hits.h"

namespace fuzzd {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

class Regressions : public StoredHits {
 protected:
  Gate Decide(FakeTarget::Format reference, bool only_new, bool has_time = true) {
    ours.CompareWith(std::move(reference), "old");
    context.reference = RecordBuild(db(), *ours.target.reference(), PinUse::kOnce).build;
    RegressionFinder finder(shared, context);
    while (has_time && finder.CompareSomeHits(ours.judges)) ours.judges.Trim();
    Gate gate = DecideGate(db(), context, ours.target);
    ConsultReference(db(), context, finder, ours.judges, only_new, gate);
    return gate;
  }

  FakeTarget ours{Losing("old|older|new"), "new"};
  RunContext context = BuildOf(ours);
};

TEST_F(Regressions, OnlyNewExcusesWhatTheReferenceDoesToo) {
  AddFinding(context, "both", {"old", "older"});
  AddFinding(context, "ours", {"new"});
  const Gate gate = Decide(Losing("old|older"), true);
  EXPECT_THAT(IdsOf(gate.in_reference), ElementsAre("both"));
  EXPECT_THAT(IdsOf(gate.failing), ElementsAre("ours"));
  EXPECT_EQ(LoadFinding(db(), "both").novelty, Novelty::kOld);
  EXPECT_EQ(LoadFinding(db(), "ours").novelty, Novelty::kRegression);
}

TEST_F(Regressions, OneNewHitFailsAnAcceptedFindingOfOldOnes) {
  AddFinding(context, "mixed", {"old", "older", "new"});
  ReplaceBaseline(db(), {{"mixed", "known"}});
  const Gate gate = Decide(Losing("old|older"), false);
  EXPECT_THAT(IdsOf(gate.failing), ElementsAre("mixed"));
  EXPECT_EQ(gate.regressions.at("mixed").input.input, With("new"));
}

TEST_F(Regressions, ANewHitFailsThroughAMergeIntoAnIgnoredFinding) {
  AddFinding(context, "parent", {"old"});
  AddFinding(context, "member", {"older", "new"});
  Merge(db(), LoadFinding(db(), "parent"), LoadFinding(db(), "member"));
  SetIgnored(db(), "parent", "on purpose");
  EXPECT_THAT(IdsOf(Decide(Losing("old|older"), true).failing), ElementsAre("parent"));
}

TEST_F(Regressions, AnUnshrunkGroupIsDecidedByItsHits) {
  AddFinding(context, "accepted", {"old"});
  ReplaceBaseline(db(), {{"accepted", "known"}});
  const std::string old = AddHit(context, "older", "one");
  const std::string fresh = AddHit(context, "new", "another");
  const Gate gate = Decide(Losing("old|older"), true);
  EXPECT_THAT(IdsOf(gate.failing), ElementsAre(fresh));
  EXPECT_THAT(IdsOf(gate.in_reference), ElementsAre(old));
  EXPECT_THAT(gate.undecided, IsEmpty());
}

TEST_F(Regressions, AnEntryOfTheBaselineWithNoHitsIsReplayedToo) {
  OpenFinding(db(), context,
              {.id = "entry",
               .target = "fake",
               .language = "c",
               .oracle = Oracle::kCommentLost,
               .shrunk = true,
               .minimal = {With("new")}});
  ReplaceBaseline(db(), {{"entry", "added by the change itself"}});
  EXPECT_THAT(IdsOf(Decide(Losing("old"), true).failing), ElementsAre("entry"));
}

TEST_F(Regressions, AHitThatWasNotReplayedNeverPasses) {
  AddFinding(context, "accepted", {"old", "older"});
  ReplaceBaseline(db(), {{"accepted", "known"}});
  AddFinding(context, "other", {"new"});
  const Gate gate = Decide(Losing("old|older|new"), true, false);
  EXPECT_FALSE(gate.passed());
  EXPECT_THAT(gate.failing, IsEmpty());
  EXPECT_THAT(IdsOf(gate.undecided), ElementsAre("other"));
}

TEST_F(Regressions, AReferenceThatRefusesTheInputExcusesNothing) {
  AddFinding(context, "ours", {"new"});
  const auto refusing = [](std::string_view text) {
    return HasText(text, "new") ? std::nullopt : std::optional(std::string(text));
  };
  const Gate gate = Decide(refusing, true);
  EXPECT_THAT(IdsOf(gate.failing), ElementsAre("ours"));
  EXPECT_THAT(gate.regressions, IsEmpty());
}

TEST_F(Regressions, OneAccidentOfTheReferenceMakesNoOldBugFail) {
  AddHit(context, "old");
  const auto fails_once = [lose = Losing("old"),
                           runs = std::make_shared<int>(0)](std::string_view text) {
    return HasText(text, "old") && ++*runs == 1 ? std::nullopt : lose(text);
  };
  EXPECT_TRUE(Decide(fails_once, true).passed());
}

TEST_F(Regressions, AHitStaysABuildsOwnAfterAnotherHasShownIt) {
  AddFinding(context, "mixed", {"old", "new"});
  ReplaceBaseline(db(), {{"mixed", "known"}});
  AddHit(BuildOf(FakeTarget(Losing("old|new"), "another")), "new", "mixed");
  EXPECT_THAT(IdsOf(Decide(Losing("old"), true).failing), ElementsAre("mixed"));
}

TEST_F(Regressions, AHitIsReplayedForItsOwnOracle) {
  AddFinding(context, "mixed", {"old", "new"});
  db().Execute("UPDATE findings SET oracle = 'non-idempotent'");
  ReplaceBaseline(db(), {{"mixed", "known"}});
  EXPECT_EQ(Decide(Losing("old"), true).regressions.size(), 1);
}

TEST_F(Regressions, AConfirmedFindingIsNotExcusedForFailingToShow) {
  AddFinding(context, "rare", {"rare"});
  EXPECT_THAT(IdsOf(Decide(Losing("old"), true).failing), ElementsAre("rare"));
}

TEST_F(Regressions, ABugThatTheReferenceShowsNowAndThenIsOld) {
  AddHit(context, "old");
  const auto now_and_then = [lose = Losing("old"),
                             runs = std::make_shared<int>(0)](std::string_view text) {
    return HasText(text, "old") && ++*runs % 11 == 0 ? lose(text)
                                                     : std::optional(std::string(text));
  };
  EXPECT_TRUE(Decide(now_and_then, true).passed());
}

}  // namespace

}  // namespace fuzzd
