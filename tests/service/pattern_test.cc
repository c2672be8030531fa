#include "service/reduce/pattern.h"

#include <gmock/gmock.h>

#include "generators/base/error.h"
#include "service/reduce/explain.h"
#include "service/reduce/reducer.h"
#include "service/target/languages.h"
#include "tests/service/fake_target.h"

namespace fuzzd {
namespace {

const Language& C() { return LoadLanguage("c"); }

// The filling takes the place of the '@'.
FailingCase Probed(const std::string& text, const std::string& filling = "/* fz000 */") {
  const auto at = static_cast<ByteOffset>(text.find('@'));
  return FailingCase::Of(C(), ReplaceAll(text, "@", " "), {{{at, at + 1}, filling}},
                         &Relation::kComments);
}

KnownPattern Learn(FakeTarget& fake, const FailingCase& failing, const std::string& id = "first") {
  const Reduction reduced = Reduce(fake.judge(), {failing})[0];
  return {id, "c", {}, reduced.failing.input, reduced.pattern.value_or(Pattern())};
}

bool Explains(const KnownPattern& known, const FailingCase& failing,
              Oracle oracle = Oracle::kCommentLost) {
  return ExplainAtProbe(C(), {&known, 1}, failing, {oracle}) == known.finding;
}

// Turns % into / and ^ into |, which are two bugs.
std::optional<std::string> SwapOperators(std::string_view text) {
  return ReplaceAll(ReplaceAll(text, "%", "/"), "^", "|");
}

TEST(Patterns, OfAPlaceHoldInEveryConstructAndNowhereElse) {
  FakeTarget fake(FakeTarget::Replacing(R"(\(\s*/\*[^*]*\*/)", "("));
  const KnownPattern known = Learn(fake, Probed("void f(void) { g(@1, 2); }\n"));
  EXPECT_EQ(known.pattern.place.Describe(), "after (");
  EXPECT_TRUE(Explains(known, Probed("void f(void) { while (@x) y(); }\n")));
  EXPECT_FALSE(Explains(known, Probed("void f(void) { x[@1] = g(2); }\n")));
}

TEST(Patterns, HoldOnlyTheFormsAndTheOracleThatFailed) {
  FakeTarget fake(FakeTarget::Replacing(R"(\(\s*/\*[^*]*\*/)", "("));
  const std::string text = "void f(void) { g(@1, 2); }\n";
  const KnownPattern known = Learn(fake, Probed(text));
  EXPECT_TRUE(Explains(known, Probed(text, "\n/* fz000\n fz001 */\n")));
  EXPECT_FALSE(Explains(known, Probed(text, "// fz000\n")));
  EXPECT_FALSE(Explains(known, Probed(text), Oracle::kNonIdempotent));
}

TEST(Patterns, ExplainOnlyTheProbeAndNotAnotherComment) {
  FakeTarget fake(FakeTarget::Replacing(R"(\(\s*/\*[^*]*\*/)", "("));
  const KnownPattern known = Learn(fake, Probed("void f(void) { g(@1, 2); }\n"));
  EXPECT_FALSE(Explains(known, Probed("void f(void) { g(/* old */ 1,@2); }\n")));
}

TEST(Patterns, KeepTheNameThatABugNeeds) {
  FakeTarget fake(FakeTarget::Replacing(R"(free\(\s*/\*[^*]*\*/)", "free("));
  const KnownPattern known = Learn(fake, Probed("void f(void) { free(@x); }\n"));
  EXPECT_TRUE(Explains(known, Probed("int f(void) { return 1 + free(@y->z, 2); }\n")));
  EXPECT_FALSE(Explains(known, Probed("void f(void) { keep(@x); }\n")));
}

TEST(Patterns, TakeInANeighbouringGapOnlyIfTheOutputIsTheSame) {
  const std::string before = "void f(void) { free@(); }\n";
  const std::string after = "void f(void) { free(@); }\n";
  const auto losing = [](const std::string& left_by_second) {
    return [=](std::string_view text) {
      const std::string once =
          Regex(R"(free\s*/\*[^*]*\*/\s*\()").Replace(std::string(text), "free(");
      return Regex(R"(free\(\s*/\*[^*]*\*/\s*)").Replace(once, left_by_second);
    };
  };
  FakeTarget one_bug(losing("free("));
  const KnownPattern known = Learn(one_bug, Probed(before));
  EXPECT_TRUE(Explains(known, Probed(after))) << known.reproduction << known.pattern.text;
  FakeTarget two_bugs(losing("free ("));
  EXPECT_FALSE(Explains(Learn(two_bugs, Probed(before)), Probed(after)));
}

TEST(Patterns, AreTheSameFromAnyProgram) {
  FakeTarget fake(SwapOperators);
  for (const char* text : {"int x = 7 % 2;\n", "void f(void) { while (g(y) % z[1]) h(); }\n"})
    EXPECT_EQ(Learn(fake, {text}).pattern.text, "<any> % <any> as binary_expression") << text;
}

TEST(Patterns, ExplainAProgramThatPassesWithoutTheirMatches) {
  FakeTarget fake(SwapOperators);
  const std::array known = {Learn(fake, {"int x = 7 % 2;\n"})};
  const auto explained =
      ExplainByTakingOut(fake.judge(), known,
                         {"int f(int y) { g(y % 3); return y % (y % 2); }\n", "int x = 1 ^ 2;\n"});
  EXPECT_EQ(explained[0].finding, "first");
  EXPECT_EQ(explained[1].finding, "");
}

TEST(Patterns, LeaveASecondBugBesideOrWithinTheirMatch) {
  FakeTarget fake(SwapOperators);
  const std::array known = {Learn(fake, {"int x = 7 % 2;\n"})};
  for (const Explanation& one :
       ExplainByTakingOut(fake.judge(), known,
                          {"int x = 1 % 2;\nint y = 3 ^ 4;\n", "int x = 1 % (3 ^ 4);\n",
                           "int x = (3 ^ 4) % (100 + 200);\n"})) {
    EXPECT_EQ(one.finding, "");
    EXPECT_THAT(one.rest.value_or(std::pair("", Violation())).first,
                testing::AllOf(testing::HasSubstr("^"), testing::Not(testing::HasSubstr("%"))));
  }
}

TEST(Patterns, OfSeveralThatMatchTheOneThatFailsExplains) {
  FakeTarget both(SwapOperators);
  const std::array known = {Learn(both, {"int x = 7 % 2;\n"}),
                            Learn(both, {"int x = 7 ^ 2;\n"}, "second")};
  FakeTarget mended(FakeTarget::Replacing(R"(\^)", "|"));
  EXPECT_EQ(
      ExplainByTakingOut(mended.judge(), known, {"int x = 1 % 2;\nint y = 3 ^ 4;\n"})[0].finding,
      "second");
}

TEST(Patterns, EndTheShrinkingOfWhatTheyExplain) {
  FakeTarget fake(SwapOperators);
  const std::array known = {Learn(fake, {"int x = 7 % 2;\n"})};
  const auto reduced =
      Reduce(fake.judge(), {{"int y = 1 + 2 % 3;\n"}, {"int y = 2 ^ 3;\n"}}, known);
  EXPECT_EQ(reduced[0].explained_by, "first");
  EXPECT_EQ(reduced[1].explained_by, "");
}

TEST(Patterns, KeepShrinkingFromSlippingIntoAKnownBug) {
  FakeTarget fake(FakeTarget::Replacing(R"([+^])", "|"));
  const std::array known = {Learn(fake, {"int x = 1 + 2;\n"})};
  const Reduction reduced = Reduce(fake.judge(), {{"int x = 1 ^ 2;\n"}}, known)[0];
  EXPECT_EQ(reduced.explained_by, "");
  EXPECT_THAT(reduced.failing.input, testing::HasSubstr("^"));
}

TEST(Patterns, BelongToOneFamilyOfLanguagesAndNeedTheirArguments) {
  const std::array known = {KnownPattern{.languages = "c", .args = {"--tabs"}}};
  EXPECT_EQ(PatternsFor(known, LoadLanguage("cpp"), {"--wide", "--tabs"}).size(), 1U);
  EXPECT_EQ(PatternsFor(known, LoadLanguage("java"), {"--tabs"}).size(), 0U);
  EXPECT_EQ(PatternsFor(known, C(), {"--wide"}).size(), 0U);
}

TEST(Patterns, AWiderOneCoversANarrowerAndNotTheOtherWay) {
  FakeTarget everywhere(FakeTarget::Replacing(R"(\(\s*/\*[^*]*\*/)", "("));
  FakeTarget in_one_call(FakeTarget::Replacing(R"(free\(\s*/\*[^*]*\*/)", "free("));
  const FailingCase failing = Probed("void f(void) { free(@x); }\n");
  const KnownPattern wide = Learn(everywhere, failing);
  const KnownPattern narrow = Learn(in_one_call, failing);
  EXPECT_TRUE(Covers(C(), wide, narrow));
  EXPECT_FALSE(Covers(C(), narrow, wide));
}

TEST(Patterns, ComeBackWholeFromTheirJson) {
  const Pattern pattern{.scope = Pattern::Scope::kPlace,
                        .symptom = "comment-lost",
                        .gaps = {{3, {"block", "line"}, "*"}},
                        .place = {.left = "("},
                        .core = {1, 9},
                        .may_nest = true,
                        .any = {{1, 2}, {8, 9}},
                        .is_wide = true,
                        .text = "\"a\""};
  const Pattern read = Pattern::FromJson(pattern.ToJson());
  EXPECT_EQ(read.ToJson(), pattern.ToJson());
  EXPECT_EQ(read.any, pattern.any);
  EXPECT_EQ(read.place, pattern.place);
  EXPECT_EQ(read.gaps.at(0).forms, pattern.gaps[0].forms);
  EXPECT_THROW(Pattern::FromJson(R"({"text": 1})"), Error);
}

}  // namespace
}  // namespace fuzzd
