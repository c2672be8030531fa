#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "service/finding/gate.h"
#include "service/store/findings.h"
#include "service/store/pins.h"
#include "service/store/search.h"
#include "tests/service/fake_target.h"

namespace fuzzd {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

class Gating : public testing::Test {
 protected:
  void Open(const std::string& id, Oracle oracle, const std::string& input) {
    OpenFinding(db(), context_,
                {.id = id,
                 .target = "fake",
                 .language = "c",
                 .oracle = oracle,
                 .shrunk = true,
                 .minimal = {input}});
  }

  Database& db() { return db_.alone(); }
  const RunContext& context() const { return context_; }
  Gate Decide() { return DecideGate(db(), context_, fake_.target); }

  static Strings IdsOf(const std::vector<Finding>& findings) {
    Strings ids;
    for (const Finding& finding : findings) ids.push_back(finding.id);
    return ids;
  }

 private:
  const Scratch scratch_;
  SharedDatabase db_{Database::OfState(scratch_.path(), false)};
  FakeTarget fake_{FakeTarget::Replacing("  ", " ")};
  const RunContext context_ = RecordBuild(db_.alone(), fake_.target, PinUse::kLatest);
};

TEST_F(Gating, FailsOnAFindingUntilItIsAcceptedOrIgnored) {
  Open("lost", Oracle::kCommentLost, "/*c*/");
  Open("crash", Oracle::kCrash, "a;");
  EXPECT_THAT(IdsOf(Decide().failing), ElementsAre("crash", "lost"));
  ReplaceBaseline(db(), {{"crash", ""}});
  EXPECT_THAT(IdsOf(Decide().failing), ElementsAre("lost"));
  SetIgnored(db(), "lost", "on purpose");
  EXPECT_TRUE(Decide().passed());
  EXPECT_EQ(Decide().CountWithoutReason(), 1);
}

TEST_F(Gating, FailsOnAnAcceptedFindingThatThisBuildHasFixed) {
  Open("crash", Oracle::kCrash, "a;");
  SetState(db(), context(), "crash", State::kFixed);
  EXPECT_TRUE(Decide().passed());
  ReplaceBaseline(db(), {{"crash", "known"}});
  EXPECT_THAT(IdsOf(Decide().stale), ElementsAre("crash"));
  EXPECT_FALSE(Decide().passed());
}

TEST_F(Gating, LeavesOutDriftWithoutAReference) {
  Open("drift", Oracle::kDrift, "a;");
  EXPECT_THAT(Decide().failing, IsEmpty());
}

TEST_F(Gating, ListsPresentFindingsFirstAndThenBySeverity) {
  Open("slow", Oracle::kSuperlinear, "a;");
  Open("meaning", Oracle::kMeaningChanged, "a;");
  Open("audit", Oracle::kAudit, "a;");
  Open("hang", Oracle::kHang, "a;");
  SetState(db(), context(), "meaning", State::kFixed);
  EXPECT_THAT(IdsOf(ListFindings(db(), {})), ElementsAre("hang", "slow", "audit", "meaning"));
  EXPECT_THAT(IdsOf(ListFindings(db(), {}, Order::kSeverity, {2, 1})),
              ElementsAre("slow", "audit"));
}

}  // namespace

}  // namespace fuzzd
