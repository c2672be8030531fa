#include <set>

#include "generators/probe/render.h"
#include "generators/whitespace/whitespace.h"
#include "service/lanes/table.h"
#include "tests/generators/support.h"

namespace fuzzd {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsSubsetOf;
using ::testing::MatchesRegex;
using ::testing::Not;
using ::testing::SizeIs;
using ::testing::UnorderedElementsAre;

std::string Input(const std::string& language, std::string_view text, const std::string& label) {
  const Subject subject(language, text);
  return subject.Input(subject.Find(label));
}

std::string Js(std::string_view text, const std::string& label) {
  return Input("javascript", text, label);
}

TEST(Label, SplitsIntoItsFields) {
  EXPECT_EQ(Label::Parse("lib/a.js~3f9c21d0[pair:block+line]@10,52"),
            (Label{"lib/a.js", "3f9c21d0", "pair:block+line", {10, 52}}));
  for (const char* text :
       {"", "a.js", "[line]@1", "a[]@1", "a[line]@", "a[line]@1,", "a[line]@4294967296"}) {
    EXPECT_FALSE(Label::Parse(text)) << text;
  }
}

TEST(Label, ThatNamesNoProbeSaysWhy) {
  const Subject subject("python", "name = 1\n");
  const auto error = [&](const char* label) { return ErrorOf([&] { subject.Find(label); }); };
  EXPECT_EQ(error("[block]@4"), "a[block]@4: there is no probe kind 'block' for python");
  EXPECT_EQ(error("[line]@2"), "a[line]@2: there is no gap to probe at byte 2");
  EXPECT_EQ(error("[line]@99"), "a[line]@99: there is no gap to probe at byte 99");
  EXPECT_EQ(error("[pair:line+line]@4"), "a[pair:line+line]@4 needs 2 offsets");
  EXPECT_THAT(error("[pair:line+line]@8,0"), HasSubstr("no gap to probe at byte 0"));
  EXPECT_THAT(error("[pack:line/ws:crlf]@0,8"), HasSubstr("'ws:crlf' covers the whole file"));
}

TEST(Render, CommentsWithinALine) {
  const char* text = "  f(a);\n";
  EXPECT_EQ(Js(text, "[block]@4"), "  f( /* fz000 */ a);\n");
  EXPECT_EQ(Js(text, "[line]@4"), "  f( // fz000\n  a);\n");
  EXPECT_EQ(Js(text, "[line-own]@4"), "  f(\n  // fz000\n  a);\n");
  EXPECT_EQ(Js(text, "[block-own]@4"), "  f(\n  /* fz000 */\n  a);\n");
  EXPECT_EQ(Js(text, "[block-lead]@4"), "  f(\n  /* fz000 */ a);\n");
  EXPECT_EQ(Js(text, "[multi]@4"), "  f( /* fz000\n     fz001 */ a);\n");
  EXPECT_EQ(Js(text, "[multi-own]@4"), "  f(\n  /* fz000\n     fz001 */\n  a);\n");
  EXPECT_THAT(Js(text, "[long]@4"), MatchesRegex("  f\\( // fz000 [a-z, ]{120,}\n  a\\);\n"));
}

TEST(Render, CommentsAtALineBreakAddNoBlankLine) {
  EXPECT_EQ(Js("a;\n  b;\n", "[line]@2"), "a; // fz000\n  b;\n");
  EXPECT_EQ(Js("a;\n  b;\n", "[line-own]@2"), "a;\n  // fz000\n  b;\n");
  EXPECT_EQ(Js("a;\n  b;\n", "[block-lead]@2"), "a;\n  /* fz000 */ b;\n");
  EXPECT_EQ(Js("a;\r\nb;\r\n", "[line-own]@2"), "a;\r\n// fz000\r\nb;\r\n");
  EXPECT_EQ(Js("a;", "[line]@2"), "a; // fz000\n");
  EXPECT_EQ(Input("python", "#!/bin/x\na\n", "[line]@0"), "#!/bin/x\n# fz000\na\n");
}

TEST(Render, NeverWritesIntoALineComment) {
  EXPECT_EQ(Js("// note", "[block]@0"), "// note\n/* fz000 */");
  EXPECT_EQ(Js("a; // note", "[line]@2"), "a; // fz000\n // note");
}

TEST(Render, RunsPairsAndDirectives) {
  EXPECT_EQ(Js("f(a)", "[blockx2]@2"), "f( /* fz000 */ /* fz001 */ a)");
  EXPECT_EQ(Js("f(a)", "[line+block]@2"), "f( // fz000\n/* fz001 */ a)");
  EXPECT_EQ(Js("f(é)", "[pair:block+line]@2,4"), "f( /* fz000 */ é // fz001\n)");
  EXPECT_EQ(Js("f(a)", "[skip-block]@2"), "f( /* fmt: skip */ a)");
  EXPECT_EQ(Js("f(a)", "[skip-line]@2"), "f( // fmt: skip\na)");
  EXPECT_EQ(Js("f(a)", "[off-own]@2"), "f(\n// fmt: off\na)");
  EXPECT_EQ(Input("lua", "f(a)", "[block]@2"), "f( --[[ fz000 ]] a)");
  EXPECT_THAT(FindMarkers("/* fz007 */ fz1 fizz fz120"), ElementsAre(7, 120));
}

TEST(Render, EachWhitespaceVariation) {
  const char* text = "a =\nb;\n\nc;\n";
  EXPECT_EQ(Js(text, "[ws:stretch]@1"), "a    =\nb;\n\nc;\n");
  EXPECT_EQ(Js(text, "[ws:tab]@1"), "a\t=\nb;\n\nc;\n");
  EXPECT_EQ(Js(text, "[ws:tab]@3"), "a =\n\tb;\n\nc;\n");
  EXPECT_EQ(Js(text, "[ws:indent]@3"), "a =\n   b;\n\nc;\n");
  EXPECT_EQ(Js(text, "[ws:trailing]@3"), "a =  \nb;\n\nc;\n");
  EXPECT_EQ(Js(text, "[ws:join]@3"), "a = b;\n\nc;\n");
  EXPECT_EQ(Js(text, "[ws:blank]@6"), "a =\nb;\n\n\n\nc;\n");
  EXPECT_EQ(Js(text, "[ws:crlf]@0"), "a =\r\nb;\r\n\r\nc;\r\n");
  EXPECT_EQ(Js(text, "[ws:bom]@0"), std::string(kBom) + text);
  EXPECT_EQ(Js(text, "[ws:final-newline]@0"), "a =\nb;\n\nc;");
  EXPECT_EQ(Js("`a\nb`;\n", "[ws:crlf]@0"), "`a\nb`;\r\n");
}

TEST(GapsLane, LeavesOutWhatAGapCannotHold) {
  const Subject python("python", "f(a)\n");
  EXPECT_THAT(python.Labels("gaps"), testing::Contains("[line]@2"));
  EXPECT_THAT(python.Labels("gaps"), Each(Not(testing::EndsWith("@1"))));
  EXPECT_EQ(MakeGapsGenerator(python.seed, python.options)->illegal(), 6U);
  const Strings go = Subject("go", "package a\nvar b = c + d\n").Labels("gaps");
  EXPECT_THAT(go, testing::IsSupersetOf({"[block]@19", "[line]@21"}));
  EXPECT_THAT(go, Not(testing::Contains("[line]@19")));
}

TEST(Units, ASortedListIsOne) {
  const Subject subject("c", "#include <b>\n#include <a>\nint a;\nint b;\n");
  const auto unit = [&](const std::string& suffix) {
    return UnitOf(subject.seed, subject.Find(suffix)[0]);
  };
  EXPECT_EQ(unit("[block]@8"), unit("[block]@21"));
  EXPECT_NE(unit("[block]@29"), unit("[block]@36"));
}

TEST(WhitespaceLane, LeavesAloneWhatTheTargetReads) {
  Subject subject("javascript", "f(a, b);");
  EXPECT_THAT(subject.Labels("whitespace"),
              UnorderedElementsAre("[ws:stretch]@4", "[ws:tab]@4", "[ws:bom]@0"));
  subject.options.reads = {{Variation::kBom}, {Variation::kTab, Selector({"arguments"})}};
  EXPECT_THAT(subject.Labels("whitespace"), ElementsAre("[ws:stretch]@4"));
  subject.options.verbatim_marks = {"f("};
  EXPECT_THAT(subject.Labels("whitespace"), IsEmpty());
}

TEST(WhitespaceLane, NeverJoinsADirectiveToAnotherLine) {
  EXPECT_THAT(Subject("c", "int a;\n#define B\nint\nc;").Labels("whitespace"),
              testing::Contains(HasSubstr("ws:join")).Times(1));
}

TEST(WhitespaceLane, TidyingTakesTheVariationsOut) {
  const Subject subject("javascript", std::string(kBom) + "a   = '  ';  \r\n  b;\r\n");
  EXPECT_EQ(Splice(subject.seed.text(), TidyWhitespace(subject.seed, subject.options)),
            "a = '  ';\n  b;\n");
}

TEST(PairsLane, HasEveryPairWithoutACapAndNearOnesFirst) {
  Subject subject("javascript", "f(a, b, c, d, e, g);");
  subject.options.pairs_cap = 0;
  const Strings all = subject.Labels("pairs");
  // 15 tokens with a gap after each, and 7 pairs of kinds.
  EXPECT_THAT(std::set(all.begin(), all.end()), SizeIs(15 * 14 / 2 * 7));
  for (const int cap : {0, 50}) {
    subject.options.pairs_cap = cap;
    EXPECT_TRUE(std::ranges::is_sorted(subject.Probes("pairs"), {},
                                       [](const Sites& s) { return s[1].gap - s[0].gap; }));
  }
  EXPECT_THAT(subject.Labels("pairs"), SizeIs(50));
  EXPECT_THAT(subject.Labels("pairs"), IsSubsetOf(all));
}

TEST(PairsLane, SamplesEachDeclarationOnItsOwn) {
  const std::string declaration = "f(a, b, c, d, e, g);\n";
  const std::string other = "let x = [1, 2, 3, 4, 5, 6];\n";
  const Subject alone("javascript", declaration);
  const Subject second("javascript", other + declaration);
  Strings moved;
  for (const Sites& sites : second.Probes("pairs")) {
    Label label = NameProbe(second.seed, sites);
    ASSERT_EQ(label.offsets[0] > other.size(), label.offsets[1] > other.size());
    if (label.offsets[0] < other.size()) continue;
    for (ByteOffset& offset : label.offsets) offset -= other.size();
    moved.push_back(label.Suffix());
  }
  Strings expected = alone.Labels("pairs");
  EXPECT_THAT(expected, SizeIs(400));
  std::ranges::sort(expected);
  std::ranges::sort(moved);
  EXPECT_EQ(moved, expected);
}

TEST(Lanes, AnUnknownNameListsTheOthers) {
  EXPECT_THAT(ErrorOf([] { FindLane({}, "gap"); }),
              HasSubstr("no lane 'gap'; the lanes are corpus, gaps, "));
}

}  // namespace
}  // namespace fuzzd
