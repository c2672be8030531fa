#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "generators/base/error.h"
#include "service/coverage/changes.h"
#include "service/coverage/stack_frames.h"
#include "service/system/json.h"

namespace fuzzd {
namespace {

using ::testing::ElementsAre;

// One function, with a block at each '@'.
CodeFile CodeOf(const std::string& text, int last_line = INT32_MAX) {
  Json blocks = Json::array();
  for (size_t at = 0; (at = text.find('@', at)) != std::string::npos; ++at)
    blocks.push_back({LineNumber(text, at), at - LineStart(text, at) + 1});
  const Json function = {{"name", "f"}, {"last_line", last_line}, {"blocks", blocks}};
  const Json source = {{"name", "src/a.x"},
                       {"path", "/b/src/a.x"},
                       {"text", text},
                       {"functions", Json::array({function})}};
  return CodeFile(Json::array({source}).dump());
}

std::vector<uint32_t> Changes(const std::string& before, const std::string& after,
                              int last_line = INT32_MAX) {
  const CodeFile old = CodeOf(before);
  return ChangedBlocks(&old, CodeOf(after, last_line));
}

BlockSet BlocksOf(std::vector<uint32_t> indices) { return {{{"src/a.x", std::move(indices)}}}; }

TEST(ChangedBlocks, AreThoseWhoseOwnTextDiffers) {
  EXPECT_THAT(Changes("@a\n@b\n  c\n@d\n", "\n@a\n    @b\n  x\n@d\n"), ElementsAre(1));
  EXPECT_THAT(Changes("@a;@b;@c;", "@a;@b(x);@c;"), ElementsAre(1));
  EXPECT_THAT(Changes("@a\nb\n@c\n", "@a\n@c\n"), ElementsAre(0));
  EXPECT_THAT(Changes("@a\n@b\n", "@a\n@b\nnote\n", 2), ElementsAre());
  EXPECT_THAT(ChangedBlocks(nullptr, CodeOf("@a\n@b\n")), ElementsAre(0, 1));
}

TEST(CodeFile, ShowsOnlyAPartOfALongLineAndCutsNoCharacter) {
  std::string letters;
  for (int i = 0; i < 200; ++i) letters += "é";
  const CodePlace place = CodeOf("a\n" + letters + " @" + letters).PlaceOf(0);
  EXPECT_EQ(place.ToString(), "src/a.x:2:402 in f");
  EXPECT_EQ(place.source.at(place.mark), '@');
  EXPECT_LT(place.source.size(), 250);
  EXPECT_TRUE(IsUtf8(place.source));
}

TEST(CodeFile, RefusesWhatIsNoDescription) {
  for (const char* json :
       {"", "[{}]", R"([{"name": "a", "path": "a", "functions": [{"blocks": []}]}])",
        R"([{"name": "a", "path": "a", "functions": [{"blocks": [[1]]}]}])"})
    EXPECT_THROW(CodeFile{json}, Error) << json;
}

class Suspects : public ::testing::Test {
 protected:
  std::vector<uint32_t> Find(const BlockSet& changed = {}) const {
    std::vector<uint32_t> indices;
    for (const BlockId& block :
         FindSuspects(spectrum, background, changed,
                      [this](const std::string&) -> const CodeFile& { return code; }))
      indices.push_back(block.index);
    return indices;
  }

  // Only the last two blocks are near each other.
  const CodeFile code = CodeOf(Join({"@", "@", "@", "@ @"}, std::string(500, ' ')));
  Spectrum spectrum{BlocksOf({0, 1, 2})};
  BlockTally background;
};

TEST_F(Suspects, AreWhatAllFailingInputsRunAndFewPassingOnes) {
  spectrum.near_misses.Add(BlocksOf({0}));
  spectrum.failing.Add(BlocksOf({0, 2}));
  EXPECT_THAT(Find(), ElementsAre(2, 0, 1));
  for (int i = 0; i < 9; ++i) background.Add(BlocksOf({2}));
  EXPECT_THAT(Find(), ElementsAre(0, 2, 1));
  EXPECT_THAT(Find(BlocksOf({1, 3})), ElementsAre(1, 0, 2));
}

TEST_F(Suspects, NeighboursAreOnePlaceAndOutweighALoneBlock) {
  spectrum.reproduction = BlocksOf({0, 3, 4});
  spectrum.near_misses.Add(BlocksOf({3}));
  EXPECT_THAT(Find(), ElementsAre(4, 0));
}

TEST(StackFrames, AreThoseOfTheFormatterWithTheInnermostFirst) {
  const CodeFile file = CodeOf("@a\n  @b\n  c\n");
  const auto places = [&](std::string_view message) {
    Strings found;
    for (const StackFrame& frame : FindFrames(
             message, BlocksOf({}), [&](const std::string&) -> const CodeFile& { return file; }))
      found.push_back(frame.place.ToString());
    return found;
  };
  const auto expected = ElementsAre("src/a.x:3:3 in f", "src/a.x:1:1 in f");
  EXPECT_THAT(
      places("panic: a\n\t/go/other/a.x:2 +0x1\n\t/copy/src/a.x:3 +0x1\n\t/copy/src/a.x:1 +0x1\n"),
      expected);
  EXPECT_THAT(places("Error\n    at f (/copy/src/a.x:3:3)\n    at g (file:///copy/src/a.x:1:1)\n"),
              expected);
  EXPECT_THAT(places("Traceback (most recent call last):\n  File \"/c d/src/a.x\", line 1, in g\n  "
                     "File \"/c d/src/a.x\", line 3, in f\n"),
              expected);
  EXPECT_THAT(places("panicked at b/src/a.x:99999999999:1"), ElementsAre());
}

}  // namespace
}  // namespace fuzzd
