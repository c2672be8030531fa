#include "service/reduce/title.h"
#include <gtest/gtest.h>

namespace fuzzd {
namespace {

std::string Title(Oracle oracle, const Case& input, const std::string& output) {
  const Verdict verdict{.first = std::make_shared<Outcome>(Outcome{.output = output})};
  return TitleOf(LoadLanguage("typescript"), input, verdict, {oracle});
}

TEST(Title, NamesWhatIsDroppedAndWhere) {
  EXPECT_EQ(Title(Oracle::kMeaningChanged, {"(a as b)*c"}, "a as b * c;\n"),
            "Parentheses dropped around an as expression in a binary expression");
  EXPECT_EQ(Title(Oracle::kMeaningChanged, {"function*a(){}"}, "function a() {}\n"),
            "`*` dropped from a generator function declaration");
  EXPECT_EQ(Title(Oracle::kMeaningChanged, {"f((a,b))"}, "f(a, b);\n"),
            "Parentheses dropped around a sequence expression in arguments");
}

TEST(Title, NamesTheCommentOrTheWhitespaceAndItsPlace) {
  EXPECT_EQ(Title(Oracle::kCommentLost, {"f(/*c*/)"}, "f();\n"),
            "Loses a block comment after `(` in arguments");
  EXPECT_EQ(Title(Oracle::kNonIdempotent, {"let a//c\n=b"}, ""),
            "Unstable output with a line comment before `=` in a variable declarator");
  EXPECT_EQ(Title(Oracle::kWhitespaceSensitive, {"[\ta]", "[a]", &Relation::kWhitespace}, ""),
            "Output depends on whitespace after `[` in an array");
}

}  // namespace

}  // namespace fuzzd
