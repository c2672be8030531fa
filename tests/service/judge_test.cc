#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "service/lanes/table.h"
#include "tests/service/fake_target.h"

namespace fuzzd {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr const char* kProgram = "int a = /* one */ 1 + /* two */ 2;\n";

Verdict VerdictOf(FakeTarget::Format format, const Case& one = {kProgram}) {
  return FakeTarget(std::move(format)).judge().RunOne(one, {.repeats = 1, .iterate = true});
}

Strings OraclesOf(const Verdict& verdict) {
  Strings names;
  for (const Violation& violation : verdict.violations)
    names.emplace_back(NameOf(violation.oracle));
  return names;
}

Strings Broken(const std::string& pattern, const std::string& with) {
  return OraclesOf(VerdictOf(FakeTarget::Replacing(pattern, with)));
}

TEST(Judge, PassesAChangeOfLayout) {
  EXPECT_TRUE(VerdictOf(FakeTarget::Replacing(" = ", "=")).passed());
}

TEST(Judge, NamesTheOracleThatEachFaultBreaks) {
  EXPECT_THAT(Broken(R"(\+)", "-"), ElementsAre("meaning-changed"));
  EXPECT_THAT(Broken(";", "(;"), ElementsAre("output-unparsable"));
  EXPECT_THAT(Broken(R"(/\* one \*/)", ""), ElementsAre("comment-lost"));
  EXPECT_THAT(Broken(R"(= /\* one \*/ 1)", "= /* one */ /* one */ 1"),
              ElementsAre("comment-duplicated"));
  EXPECT_THAT(Broken("one(.*)two", R"(two\1one)"), ElementsAre("comment-reordered"));
  EXPECT_THAT(OraclesOf(VerdictOf([](auto) { return std::nullopt; })),
              ElementsAre("rejects-valid"));
}

TEST(Judge, SeesAnOutputThatVaries) {
  const auto varies = [calls = 0](std::string_view text) mutable {
    return std::string(Trim(text)) + (++calls > 2 ? "\n\n" : "");
  };
  EXPECT_THAT(OraclesOf(VerdictOf(varies)), ElementsAre("nondeterministic"));
}

TEST(Judge, FollowsAnUnstableOutputToItsFate) {
  const Violation grows = VerdictOf(FakeTarget::Replacing("int ", "int  ")).violations.at(0);
  EXPECT_TRUE(grows.grows);
  EXPECT_EQ(grows.layout.value_or(LayoutSymptom()).kind, LayoutSymptom::Kind::kSpacing);
  EXPECT_EQ(grows.detail, "the spacing changes between code and code");
  EXPECT_THAT(grows.note, HasSubstr("grows with every pass"));

  const auto toggles = [](std::string_view text) {
    return HasText(text, "int a") ? ReplaceAll(text, "int a", "int\na")
                                  : ReplaceAll(text, "int\na", "int a");
  };
  const Violation cycles = VerdictOf(toggles).violations.at(0);
  EXPECT_FALSE(cycles.grows);
  EXPECT_EQ(cycles.detail, "a line break becomes a space between code and code");
  EXPECT_THAT(cycles.note, HasSubstr("cycles between 2 layouts"));
}

TEST(Judge, BlamesAProbeOnlyForWhatItsTwinDoesNotDo) {
  const auto loses_one = FakeTarget::Replacing(R"(/\* one \*/)", "");
  const Case beside{"int a = /* one */ 1 /* new */;\n", "int a = /* one */ 1;\n",
                    &Relation::kComments};
  EXPECT_TRUE(VerdictOf(loses_one, beside).passed());
  const Case itself{"int a = /* one */ 1;\n", "int a = 1;\n", &Relation::kComments};
  EXPECT_THAT(OraclesOf(VerdictOf(loses_one, itself)), ElementsAre("comment-lost"));
}

TEST(Judge, SkipsAProbeThatIsAnotherProgramThanItsTwin) {
  const Verdict verdict = VerdictOf(FakeTarget::Replacing("1", "2"),
                                    {"int a = // c 1;\n", "int a = 1;\n", &Relation::kComments});
  EXPECT_EQ(verdict.skip, Skip::kNotTheSameProgram);
  EXPECT_THAT(verdict.violations, IsEmpty());
}

TEST(Judge, GivesEachCaseOfABatchToItsOwnRelation) {
  FakeTarget fake([](auto) { return std::nullopt; });
  const std::vector<Case> cases = {{.input = kProgram, .relation = ParseRelation("broken")},
                                   {kProgram}};
  const std::vector<Verdict> verdicts = fake.judge().Run(cases);
  EXPECT_TRUE(verdicts[0].passed());
  EXPECT_THAT(OraclesOf(verdicts[1]), ElementsAre("rejects-valid"));
}

TEST(Judge, MeasuresDriftOnlyWithAReference) {
  FakeTarget alone(FakeTarget::Replacing(" = ", "="));
  EXPECT_FALSE(CanJudge(alone.target, "c", Oracle::kDrift));
  FakeTarget compared(FakeTarget::Replacing(" = ", "="));
  compared.target.CompareWith(std::make_unique<Target>(
      FakeTarget(FakeTarget::Replacing("x", "x")).target.spec(), Pin{.hash = "other"}));
  EXPECT_THAT(OraclesOf(compared.judge().RunOne({kProgram})), ElementsAre("drift"));
  EXPECT_THAT(OraclesOf(compared.judges.For("c", {"--flag"}).RunOne({kProgram})),
              ElementsAre("drift"));
}

TEST(Relations, KeepTheNamesThatStatesAndBaselinesHold) {
  for (const char* name : {"none", "comments", "whitespace", "order", "flat", "must-break", "size",
                           "broken", "project"})
    EXPECT_EQ(ParseRelation(name)->name, name);
  EXPECT_THROW(ParseRelation("other"), Error);
}

}  // namespace

}  // namespace fuzzd
