#include "service/daemon/agenda.h"

#include <gmock/gmock.h>

namespace fuzzd {
namespace {

using ::testing::ElementsAre;

std::shared_ptr<Config> TwoTargets() {
  auto config = std::make_shared<Config>();
  config->targets = {{"a", {}}, {"b", {}}};
  return config;
}

// The targets that get the next turns, with "" for none.
Strings Turns(Agenda& agenda, int count, const TurnResult& result = {}, Seconds swept = {}) {
  Strings names;
  while (std::ssize(names) < count) {
    const auto turn = agenda.Begin([&](const std::string&, double) { return swept; });
    names.push_back(turn ? turn->target : "");
    if (turn) agenda.End(result);
  }
  return names;
}

TEST(AgendaTest, TargetsTakeTurnsUntilTheyAreComplete) {
  Agenda agenda(TwoTargets(), true, {});
  EXPECT_THAT(Turns(agenda, 4), ElementsAre("a", "b", "a", "b"));
  EXPECT_THAT(Turns(agenda, 3, {.complete = true}), ElementsAre("a", "b", ""));
  agenda.NoteCorpusChange("b");
  EXPECT_THAT(Turns(agenda, 2), ElementsAre("b", "b"));
}

TEST(AgendaTest, AChangeDuringATurnOutdatesItsResult) {
  Agenda agenda(TwoTargets(), true, {});
  const auto turn = agenda.Begin({});
  agenda.NoteCorpusChange("a");
  EXPECT_FALSE(turn->stop.Requested());
  agenda.End({.complete = true});
  EXPECT_EQ(agenda.Survey()["a"].phase, Phase::kWaiting);
}

TEST(AgendaTest, ARequestOverridesTheBudget) {
  const auto config = TwoTargets();
  config->daemon.budget = Seconds(600);
  Agenda agenda(config, true, {});
  EXPECT_THAT(Turns(agenda, 1, {}, Seconds(590)), ElementsAre(""));
  agenda.RequestRun("b", 2 * config->daemon.turn);
  EXPECT_THAT(Turns(agenda, 3, {}, Seconds(590)), ElementsAre("b", "b", ""));
}

TEST(AgendaTest, OnlyATurnThatWorksEndsAFault) {
  Agenda agenda(TwoTargets(), false, {{"a", {.error = "it hangs"}}});
  Turns(agenda, 2, {.was_cut_short = true});
  EXPECT_EQ(agenda.Survey()["a"].reason, "it hangs");
  Turns(agenda, 2);
  EXPECT_EQ(agenda.Survey()["a"].phase, Phase::kWaiting);
}

TEST(AgendaTest, BackoffDoublesUpToAnHour) {
  EXPECT_EQ(Backoff(Seconds(60), 1), Seconds(60));
  EXPECT_EQ(Backoff(Seconds(60), 3), Seconds(240));
  EXPECT_EQ(Backoff(Seconds(60), 5000), Seconds(3600));
}

TEST(WindowsTest, OneThatRunsOverMidnightIsOpenOnBothDays) {
  const Windows windows({"22:00-06:00"}, absl::UTCTimeZone());
  const auto at = [](int hours) { return absl::UnixEpoch() + absl::Hours(hours); };
  for (const auto& [now, begin] : {std::pair(12, 22), {23, 22}, {29, 22}, {30, 46}}) {
    const Windows::Opening opening = windows.CurrentOrNext(at(now)).value_or(Windows::Opening());
    EXPECT_EQ(opening.begin, at(begin)) << now;
    EXPECT_EQ(opening.end, at(begin + 8)) << now;
  }
}

}  // namespace
}  // namespace fuzzd
