#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "service/finding/bisect.h"

namespace fuzzd {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

// From a row of builds ('x' has the bug, '.' passes, '?' cannot tell) to "good bad fixed".
Strings Episodes(std::string_view row) {
  std::vector<Presence> presences;
  for (const char build : row) {
    presences.push_back(build == 'x' ? Presence::kPresent : Presence::kGone);
    if (build == '?') presences.back() = Presence::kUnknown;
  }
  const auto name = [](std::optional<size_t> index) {
    return index ? std::to_string(*index) : "-";
  };
  Strings episodes;
  for (const Episode& one : FindEpisodes(presences)) {
    episodes.push_back(
        Join({name(one.last_good), name(one.first_bad), name(one.first_fixed)}, " "));
  }
  return episodes;
}

TEST(Bisect, NamesTheBuildsAroundABug) {
  EXPECT_THAT(Episodes("..xx.."), ElementsAre("1 2 4"));
  EXPECT_THAT(Episodes("xx."), ElementsAre("- 0 2"));
  EXPECT_THAT(Episodes(".xx"), ElementsAre("0 1 -"));
  EXPECT_THAT(Episodes("..."), IsEmpty());
}

TEST(Bisect, SeesABugComeBack) { EXPECT_THAT(Episodes("x..x."), ElementsAre("- 0 1", "2 3 4")); }

TEST(Bisect, PassesOverBuildsThatCannotTell) {
  EXPECT_THAT(Episodes(".?x?x?."), ElementsAre("0 2 6"));
  EXPECT_THAT(Episodes("?x?"), ElementsAre("- 1 -"));
}

TEST(VersionOrder, ComparesNumbersAndNotText) {
  EXPECT_THAT(OrderByVersion({"3.10.0", "tool 3.9.1 (abc)", "v2.8", "3.9"}),
              ElementsAre(2, 3, 1, 0));
}

TEST(VersionOrder, IsAsGivenWhereVersionsDoNotTell) {
  EXPECT_THAT(OrderByVersion({"2.0", "nightly", "1.0"}), ElementsAre(0, 1, 2));
  EXPECT_THAT(OrderByVersion({"2.0 b", "2.0 a", "1.0"}), ElementsAre(2, 0, 1));
}

}  // namespace
}  // namespace fuzzd
