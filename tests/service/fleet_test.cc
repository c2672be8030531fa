#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "service/fleet/settings.h"
#include "service/fleet/task_table.h"
#include "tests/property.h"

namespace fuzzd {
namespace {

using ::testing::ElementsAre;
using Kind = TaskTable::Ruling::Kind;

class Boards : public ::testing::Test {
 protected:
  void Greet(const std::string& worker, bool is_leaving = false) {
    workers_.Greet({worker, worker, std::string(FleetVersion()), 1, "", true, is_leaving});
  }
  Kind Start(const std::string& worker, uint64_t ticket = 1) {
    return tasks_.Start({worker, ticket}).kind;
  }
  void Refill(std::optional<uint64_t> count) {
    tasks_.Refill([&] { return count; });
  }
  TaskTable& tasks() { return tasks_; }
  const std::vector<uint64_t>& pushed() const { return pushed_; }

 private:
  static constexpr std::chrono::hours kLease{1};
  std::vector<uint64_t> pushed_;
  WorkerTable workers_{kLease};
  TaskTable tasks_{workers_, kLease, [this](uint64_t ticket) { pushed_.push_back(ticket); }};
};

TEST_F(Boards, GiveATaskToOneKnownWorkerAtATime) {
  tasks().Add(ShrinkBatch());
  Greet("a");
  Greet("b");
  EXPECT_EQ(Start("stranger"), Kind::kLater);
  EXPECT_EQ(Start("a"), Kind::kGranted);
  EXPECT_EQ(Start("a"), Kind::kGranted);
  EXPECT_EQ(Start("b"), Kind::kLater);
  Greet("a", true);
  EXPECT_EQ(Start("b"), Kind::kGranted);
}

TEST_F(Boards, TakeOnlyTheFirstResult) {
  tasks().Add(ShrinkBatch());
  Greet("a");
  EXPECT_NE(tasks().Close(1), nullptr);
  EXPECT_EQ(tasks().Close(1), nullptr);
  EXPECT_EQ(Start("a"), Kind::kFinished);
  tasks().Remove(1);
  EXPECT_EQ(Start("a"), Kind::kFinished);
  EXPECT_TRUE(tasks().IsEmpty());
}

TEST_F(Boards, DoNotCountAWorkerThatLeavesAsALoss) {
  tasks().Add(ShrinkBatch());
  for (const char* worker : {"a", "b", "c", "d"}) {
    Greet(worker);
    const TaskTable::Ruling ruling = tasks().Start({worker, 1});
    EXPECT_EQ(ruling.kind, Kind::kGranted);
    EXPECT_THAT(ruling.lost, ElementsAre());
    Greet(worker, true);
  }
}

TEST_F(Boards, GiveAWorkerOneSuspectTaskAtATime) {
  tasks().Add(ShrinkBatch(), {"gone"});
  tasks().Add(ShrinkBatch(), {"gone"});
  tasks().Add(ShrinkBatch());
  Greet("a");
  EXPECT_EQ(Start("a", 1), Kind::kGranted);
  EXPECT_EQ(Start("a", 2), Kind::kLater);
  EXPECT_EQ(Start("a", 3), Kind::kGranted);
}

TEST_F(Boards, RefillOnlyAQueueThatHasLostSome) {
  for (int i = 0; i < 3; ++i) tasks().Add(ShrinkBatch());
  tasks().Close(2);
  Refill(2);
  Refill(std::nullopt);
  EXPECT_THAT(pushed(), ElementsAre(1, 2, 3));
  Refill(1);
  EXPECT_THAT(pushed(), ElementsAre(1, 2, 3, 1, 3));
}

TEST_F(Boards, StartNothingOnceTheyDrain) {
  tasks().Add(ShrinkBatch());
  Greet("a");
  tasks().Drain();
  EXPECT_EQ(Start("a"), Kind::kLater);
  EXPECT_FALSE(tasks().IsInHand());
}

TEST(Messages, KeepAnyBytesAndRefuseWhatIsCutShort) {
  ExpectProperty([] {
    const auto text = *rc::gen::arbitrary<std::string>();
    ChunkResult result{.probes = 7};
    result.hits.push_back({.edits = {{{1, 2}, text}}, .seed = text});
    const std::string bytes = Encode(FleetCall(calls::Swept{{text, 3}, {{result}}}));
    const auto swept = std::get<calls::Swept>(Decode<FleetCall>(bytes));
    RC_ASSERT(swept.claim.worker == text);
    RC_ASSERT(swept.result.chunks.at(0).hits.at(0).edits.at(0).text == text);
    RC_ASSERT(Encode(FleetCall(swept)) == bytes);
    const std::string part = bytes.substr(0, *rc::gen::inRange<size_t>(0, bytes.size()));
    RC_ASSERT_THROWS_AS(Decode<FleetCall>(part), NotFound);
  });
}

TEST(BrokerUrls, KeepTheirSecretsApart) {
  const FleetSettings settings{"tls://ann:p%40ss:word@[::1]:4443/"};
  EXPECT_EQ(settings.Address(), "tls://[::1]:4443");
  EXPECT_EQ(settings.UserInfo(), "ann:p@ss:word");
  EXPECT_EQ(FleetSettings{"broker"}.Address(), "nats://broker");
}

}  // namespace
}  // namespace fuzzd
