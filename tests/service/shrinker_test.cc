#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "service/finding/signature.h"
#include "service/reduce/reducer.h"
#include "service/reduce/shrinker.h"
#include "service/target/languages.h"
#include "tests/service/fake_target.h"

namespace fuzzd {
namespace {

constexpr const char* kLongProgram = R"(struct point { int x; int y; };
static int twice(int value) { return value * 2; }
int main(int count, char **words) {
  for (int i = 0; i < count; ++i) {
    if (twice(i) > 10) { return sizeof(words[i]); } else { continue; }
  }
  return 0;
}
)";

std::string ShrunkWhile(const std::function<bool(const std::string&)>& fails, size_t width = 1) {
  std::vector<ShrinkJob> jobs = {{{kLongProgram}}};
  Shrink(LoadLanguage("c"), jobs, Effort::kFull, width, [&](std::span<const Trial> trials) {
    std::vector<Answer> answers;
    for (const Trial& trial : trials)
      answers.push_back(fails(trial.failing.input) ? Answer::kReproduces : Answer::kPasses);
    return answers;
  });
  return jobs[0].failing.input;
}

bool HasSizeof(const std::string& text) { return HasText(text, "sizeof"); }

TEST(Shrinker, KeepsOnlyWhatTheBugNeedsAndStaysAProgram) {
  const std::string shrunk = ShrunkWhile(HasSizeof);
  EXPECT_TRUE(HasSizeof(shrunk));
  EXPECT_LE(shrunk.size(), std::string_view("sizeof a;").size()) << shrunk;
  EXPECT_EQ(LoadLanguage("c").Parse(shrunk).errors(), 0) << shrunk;
}

TEST(Shrinker, GivesTheSameResultForAnySizeOfBatch) {
  const auto fails = [](const std::string& text) {
    return HasText(text, "else") && HasText(text, "*");
  };
  const std::string one_by_one = ShrunkWhile(fails);
  for (const size_t width : {2, 7, 100}) EXPECT_EQ(ShrunkWhile(fails, width), one_by_one) << width;
}

TEST(Shrinker, ChangesNothingIfNoCandidateFails) {
  EXPECT_EQ(ShrunkWhile([](const std::string&) { return false; }), kLongProgram);
}

// A comment after `else` is lost.
TEST(Reducer, FollowsOneBugToOneSignatureFromAnyProgram) {
  FakeTarget fake(FakeTarget::Replacing(R"(else\s*/\*.*?\*/)", "else "));
  std::set<std::string> signatures;
  for (const std::string seed : {kLongProgram, "void f(void) { if (a) b(); else c = 1; }\n"}) {
    const auto at = static_cast<ByteOffset>(seed.find("else") + 4);
    Reduction reduced =
        Reduce(fake.judge(), {FailingCase::Of(LoadLanguage("c"), seed, {{{at, at}, " /* fz000 */"}},
                                              &Relation::kComments)})[0];
    EXPECT_EQ(reduced.violation.value_or(Violation()).oracle, Oracle::kCommentLost);
    EXPECT_LT(reduced.failing.input.size(), 30U) << reduced.failing.input;
    signatures.insert(Sign(fake.judge().lang, reduced, std::nullopt).signature);
  }
  EXPECT_THAT(signatures, testing::ElementsAre(testing::StartsWith("comment-lost | ")));
}

TEST(Reducer, HasNoViolationForAnInputThatPasses) {
  FakeTarget fake(FakeTarget::Replacing("  ", " "));
  EXPECT_FALSE(Reduce(fake.judge(), {{"int a;\n"}})[0].violation.has_value());
}

}  // namespace

}  // namespace fuzzd
