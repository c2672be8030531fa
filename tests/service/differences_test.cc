#include "service/oracle/differences.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "service/learn/rewrites.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Strings ChangesIn(const std::string& name, std::string_view input, std::string_view output,
                  const Strings& allow = {}) {
  const Language& language = LoadLanguage(name);
  Strings texts;
  for (const Difference& one :
       DifferencesBetween(language.Parse(input), language.Parse(output), {.allow = allow}))
    texts.push_back(one.text);
  return texts;
}

TEST(Differences, NameTheNodeAndTheChange) {
  const auto changes = [](auto... texts) { return ChangesIn("javascript", texts...); };
  EXPECT_THAT(changes("f(a, b);", "f(\n a,\n b,\n);"),
              ElementsAre("adds `,` before `)` in `arguments`"));
  EXPECT_THAT(changes("x = (a);", "x = a;"),
              ElementsAre("drops `()` as `parenthesized_expression` in `assignment_expression`"));
  EXPECT_THAT(changes("x = 'a';", "x = \"a\";"),
              ElementsAre(testing::HasSubstr("changes the quotes of")));
  EXPECT_THAT(changes("x = 1.50;", "x = 1.5;"), ElementsAre("respells `number`"));
  EXPECT_THAT(changes("x = 1.50;", "x = 1.6;"), ElementsAre("changes the value of `number`"));
  EXPECT_THAT(changes("async function f() {}", "function f() {}"),
              ElementsAre("drops `async` in `function_declaration`"));
  EXPECT_THAT(changes("import {b, a} from 'c';", "import {a, b} from 'c';"),
              ElementsAre("moves `import_specifier` in `named_imports`"));
  EXPECT_THAT(changes("f( a ) // c\n", "f(a)"), IsEmpty());
}

TEST(Differences, ItemsWithTheSameWordsOrNoneAreToldApart) {
  EXPECT_THAT(ChangesIn("javascript", "[a, A, {}, []];", "[[], {}, A, a];"),
              testing::Each(testing::StartsWith("moves ")));
}

TEST(Differences, AllowedBracketsDoNotHideAnotherGrouping) {
  const Strings allow = {"drops `()` as `parenthesized_expression` ...",
                         "adds `()` as `parenthesized_expression` ..."};
  EXPECT_THAT(ChangesIn("javascript", "(a * b) + c;", "a * b + c;", allow), IsEmpty());
  EXPECT_THAT(ChangesIn("javascript", "(a + b) * c;", "a + b * c;", allow),
              testing::Not(IsEmpty()));
  EXPECT_THAT(ChangesIn("javascript", "a - b - c;", "a - (b - c);", allow),
              testing::Not(IsEmpty()));
}

TEST(Differences, AnAllowedLastCommaHidesNoOther) {
  const Strings allow = {"adds `,` before ...", "drops `,` before ..."};
  EXPECT_THAT(ChangesIn("javascript", "[a, b];", "[a, b,];", allow), IsEmpty());
  EXPECT_THAT(ChangesIn("javascript", "[a,,];", "[a,];", allow), testing::Not(IsEmpty()));
  EXPECT_THAT(ChangesIn("javascript", "[];", "[,];", allow), testing::Not(IsEmpty()));
  EXPECT_THAT(ChangesIn("javascript", "[a, -b];", "[a - b];", allow), testing::Not(IsEmpty()));
  EXPECT_THAT(ChangesIn("python", "x = (a,)\n", "x = (a)\n", allow), testing::Not(IsEmpty()));
}

TEST(Differences, AnAllowedMoveHidesNoLossAndNoMoveElsewhere) {
  const Strings allow = {"moves `import_specifier` in `named_imports`"};
  EXPECT_THAT(
      ChangesIn("javascript", "import {c, b, a} from 'm';", "import {a, b, c} from 'm';", allow),
      IsEmpty());
  EXPECT_THAT(
      ChangesIn("javascript", "import {c, b, a} from 'm';", "import {a, c} from 'm';", allow),
      testing::Not(IsEmpty()));
  EXPECT_THAT(ChangesIn("javascript", "f(b, a);", "f(a, b);", allow),
              ElementsAre("moves `identifier` in `arguments`"));
}

TEST(Differences, ARuleForAnyPlaceCoversNothingThatGoesWithIt) {
  EXPECT_THAT(ChangesIn("javascript", "a(); b();", "a()\nb()", {"drops `;` ..."}), IsEmpty());
  EXPECT_THAT(ChangesIn("go", "func f() { g(x); h(y) }", "func f() { g(x) }", {"drops `;` ..."}),
              testing::Not(IsEmpty()));
}

TEST(Differences, ARespellingKeepsTheValue) {
  const Strings allow = {"respells `number`", "changes the quotes of `string`"};
  EXPECT_THAT(ChangesIn("javascript", "[0XAB, 1E3, 'a\\'b'];", "[0xab, 1e3, \"a'b\"];", allow),
              IsEmpty());
  for (const auto& [input, output] : {std::pair("9007199254740993", "9007199254740992"),
                                      {"1e-400", "0.0"},
                                      {"1.0", "1"},
                                      {"'$a'", "\"$a\""}})
    EXPECT_THAT(ChangesIn("javascript", input, output, allow), testing::Not(IsEmpty())) << input;
}

Strings ChangesOfTokens(std::string_view input, std::string_view output) {
  return ChangesIn(NoLanguage(), input, output);
}

TEST(Differences, WithOnlyALexerTheirNeighboursTellThemApart) {
  EXPECT_THAT(ChangesOfTokens("{ a; b; }", "{ a\n b }"), testing::Each("drops `;` in `{}`"));
  EXPECT_THAT(ChangesOfTokens("{ a; -b }", "{ a -b }"),
              ElementsAre("drops `;` within a line in `{}`"));
  EXPECT_THAT(ChangesOfTokens("g((*p))", "g(*p)"),
              testing::Not(ChangesOfTokens("g((*p)[0])", "g(*p[0])")));
  EXPECT_THAT(ChangesOfTokens("g((a + b))", "g(a + b)"),
              testing::Not(ChangesOfTokens("g((a, b))", "g(a, b)")));
  EXPECT_THAT(ChangesOfTokens("k * l + m", "k * (l + m)"),
              ElementsAre("adds `()` after `*` in the file"));
  EXPECT_THAT(ChangesOfTokens("(\n b\n a\n)", "(\n a\n b\n)"),
              ElementsAre("moves an item in `()`"));
}

class LearnedRewrites : public testing::Test {
 protected:
  using Source = RewriteTally::Source;

  void Show(size_t times, Source source, std::string_view input, std::string_view output,
            size_t files = 3) {
    for (size_t i = 0; i < times; ++i) tally.Add(source, i % files, i, input, output);
  }
  Strings Rules(bool is_on = true) const {
    Strings rules;
    for (const LearnedRewrite& one : tally.Rewrites(3)) {
      if (one.is_on == is_on) rules.push_back(one.rule);
    }
    return rules;
  }

  RewriteTally tally{LoadLanguage("javascript")};
};

TEST_F(LearnedRewrites, TakeManyPlacesInSeveralFiles) {
  Show(3, Source::kFile, "f(a);", "f(a,);");
  Show(9, Source::kFile, "[a];", "[a,];", 1);
  EXPECT_THAT(Rules(), IsEmpty());
  Show(1, Source::kFile, "f(a);", "f(a,);");
  EXPECT_THAT(Rules(), ElementsAre("adds `,` before `)` in `arguments`"));
}

TEST_F(LearnedRewrites, HoldEverywhereAfterThreeContexts) {
  Show(2, Source::kFile, "f(a); [a]; x = {a};", "f(a,); [a,]; x = {a,};");
  EXPECT_THAT(Rules(), ElementsAre("adds `,` before ..."));
}

TEST_F(LearnedRewrites, LostCodeIsOnlyProposedHoweverCommon) {
  Show(50, Source::kFile, "async function f() {}", "function f() {}");
  Show(50, Source::kProvocation, "x = -a;", "x = a;");
  Show(50, Source::kFile, "a < b;", "a > b;");
  EXPECT_THAT(Rules(), IsEmpty());
  EXPECT_THAT(Rules(false), ElementsAre("drops `async` in `function_declaration`",
                                        "replaces `<` with `>` in `binary_expression`"));
}

TEST_F(LearnedRewrites, OnlyFilesAndReorderingsShowThatAListIsSorted) {
  Show(9, Source::kProvocation, "f(b, a);", "f(a, b);");
  EXPECT_THAT(Rules(), IsEmpty());
  Show(4, Source::kReordering, "f(b, a);", "f(a, b);");
  EXPECT_THAT(Rules(), testing::Contains("moves `identifier` in `arguments`"));
}

}  // namespace
}  // namespace fuzzd
