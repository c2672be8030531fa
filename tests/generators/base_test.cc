#include "generators/base/duration.h"
#include "generators/base/edit.h"
#include "generators/base/hash.h"
#include "generators/base/table.h"
#include "tests/generators/support.h"

namespace fuzzd {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

TEST(Duration, ReadsUnitsAndBareMinutes) {
  EXPECT_EQ(ParseDuration("45s").count(), 45);
  EXPECT_EQ(ParseDuration("90m").count(), 5400);
  EXPECT_EQ(ParseDuration("1h30m").count(), 5400);
  EXPECT_EQ(ParseDuration("2").count(), 120);
  EXPECT_EQ(ParseDuration("0.5").count(), 30);
}

TEST(Duration, RejectsWhatIsNotPositiveAndFinite) {
  for (const std::string text : {"", "0", "0s", "-5s", "soon", "5 m", "1h30", "inf", "9000h"}) {
    EXPECT_THAT(ErrorOf([&] { ParseDuration(text); }), StartsWith("'" + text + "' is not a"));
  }
}

TEST(Duration, IsPrintedRoundedUp) {
  EXPECT_EQ(FormatDuration(Seconds(5400)), "1h30m");
  EXPECT_EQ(FormatDuration(Seconds(61.2)), "1m2s");
  EXPECT_EQ(FormatDuration(Seconds(1.23)), "1.3s");
}

TEST(Edit, RebaseShiftsGrowsAndDrops) {
  const Edits carried = {{{1, 1}, "a"}, {{4, 4}, "b"}, {{8, 12}, "c"}};
  const Edits change = {{{3, 6}, ""}, {{9, 10}, "é"}};
  EXPECT_EQ(Rebase(carried, change), (Edits{{{1, 1}, "a"}, {{5, 10}, "c"}}));
}

TEST(Hash, IsTheSameEverywhere) {
  EXPECT_EQ(Sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_EQ(Hash64(""), 0x2D06800538D394C2U);
}

TEST(Text, IsMadeSafeForATerminal) {
  EXPECT_EQ(Printable("é\x1b[0m\r\n"), "é\\x1b[0m\\r\n");
  EXPECT_EQ(Printable("a\xFF"), "a\\xff");
  EXPECT_EQ(OneLine("a\néé", 4), "a\\n...");
}

TEST(Text, Utf8IsCheckedStrictly) {
  EXPECT_TRUE(IsUtf8("aé語😀\xED\x9F\xBF\xF4\x8F\xBF\xBF"));
  for (const char* text : {"\x80", "\xC3", "\xC0\x80", "\xE0\x80\x80", "\xED\xA0\x80",
                           "\xF0\x80\x80\x80", "\xF4\x90\x80\x80", "\xE8\xAA!"}) {
    EXPECT_FALSE(IsUtf8(text)) << testing::PrintToString(text);
  }
}

TEST(Regex, CapturesEveryMatchAndGetsPastEmptyOnes) {
  EXPECT_THAT(Regex(R"((\d+))").Captures("a1 b22"), ElementsAre("1", "22"));
  EXPECT_THAT(Regex(R"((\d*))").Captures("a1"), ElementsAre("", "1", ""));
  EXPECT_THAT(Regex(R"((?m)^(\w))").Captures("ab\ncd"), ElementsAre("a", "c"));
  EXPECT_THAT(Regex().Captures("a"), IsEmpty());
}

TEST(Table, ErrorsNameTheFileLineAndKey) {
  const Table table = Table::Parse("a = 1\nb = 'x'\n[c]\nd = ['(', 2]\ne = '('\n", "f.toml");
  EXPECT_EQ(ErrorOf([&] { table.String("a"); }), "f.toml:1: a: expected a string in quotes");
  EXPECT_EQ(ErrorOf([&] { table.Int("a", 2, 2, 9); }), "f.toml:1: a: must be from 2 to 9");
  EXPECT_EQ(ErrorOf([&] { table.Bool("b"); }), "f.toml:2: b: expected true or false");
  EXPECT_EQ(ErrorOf([&] { table.Child("b"); }), "f.toml:2: b: expected a [table]");
  EXPECT_EQ(ErrorOf([&] { table.AllowOnly({"a", "c"}); }),
            "f.toml:2: b: unknown key; the keys here are a, c");
  EXPECT_THAT(ErrorOf([&] { table.Duration("b", {}); }), StartsWith("f.toml:2: b: 'x' is not"));
  const Table child = table.Child("c");
  EXPECT_EQ(ErrorOf([&] { child.List("d"); }), "f.toml:4: d: expected a list of strings");
  EXPECT_THAT(ErrorOf([&] { child.ReadRegex("e"); }), StartsWith("f.toml:5: e: not a regular"));
  EXPECT_EQ(ErrorOf([&] { child.RequiredString("z"); }), "f.toml:3: z: this key is required");
}

TEST(Table, MalformedTextIsAnErrorWithItsLine) {
  for (const std::string line : {"b = ", "a = 2", "[", "[[", "[.]", "[=]", "b = {,}", "b = 'x"}) {
    EXPECT_THAT(ErrorOf([&] { Table::Parse("a = 1\n" + line + "\n", "f.toml"); }),
                StartsWith("f.toml:2: "))
        << line;
  }
  EXPECT_THAT(ErrorOf([] { Table::Parse("a = '\xFF'", "f.toml"); }), HasSubstr("not UTF-8"));
  EXPECT_EQ(ErrorOf([] { Table::Parse(Join(Strings(999, "a"), ".") + " = 1", "f.toml"); }),
            "f.toml: a key has more than 256 parts");
}

TEST(Table, NumbersInAListAreNeverTruncated) {
  const Table table = Table::Parse("a = [1, -2]\nb = [4294967296]", "f.toml");
  EXPECT_THAT(table.Ints("a"), ElementsAre(1, -2));
  EXPECT_EQ(ErrorOf([&] { table.Ints("b"); }), "f.toml:2: b: 4294967296 is out of range");
}

TEST(Table, TheUpperLayerWinsAndErrorsNameTheLayer) {
  const Table both = Table::Parse("a = 'up'", "up").Over(Table::Parse("a = 'low'\nb = 1", "low"));
  EXPECT_EQ(both.String("a"), "up");
  EXPECT_EQ(both.ToToml(), "a = \"up\"\nb = 1");
  EXPECT_THAT(ErrorOf([&] { both.String("b"); }), StartsWith("low:2: b:"));
}

TEST(Table, ReadsBackTheListsItWrites) {
  const Strings items = {"", "a\"b'\\", "é😀", "two\nlines\t\x01"};
  EXPECT_EQ(Table::Parse("a = " + ToTomlList(items), "f").List("a"), items);
}

}  // namespace
}  // namespace fuzzd
