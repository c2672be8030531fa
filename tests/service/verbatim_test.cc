#include "service/oracle/verbatim.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace fuzzd {
namespace {

Strings KeptIn(const std::string& language, std::string_view text) {
  const TargetSpec spec = TargetSpec::Read("fake", Table::Parse(R"(
      command = ['fake']
      languages = ['python']
      directives = [
        { name = "next", text = "next", keeps = "next" },
        { name = "skip", text = "skip", keeps = "line" },
        { name = "off", text = "off", switches_off = true, on = "resume" },
        { name = "attribute", text = "#[skip]", keeps = "next", is_code = true },
      ])",
                                                                "a test"));
  const Pin pin;
  const TargetLanguage lang(spec, pin, language);
  Strings kept;
  for (const Span span : SpansKeptByDirectives(lang, lang.language().Parse(text))) {
    if (span.size() > 0) kept.emplace_back(span.In(text));
  }
  return kept;
}

TEST(Verbatim, DirectivesKeepWholeStatements) {
  EXPECT_EQ(KeptIn("python", "# next\na  = 1\nb\n"), Strings{"a  = 1"});
  EXPECT_EQ(KeptIn("python", "if a:\n    b  = 1  # skip\n    c\n"), Strings{"b  = 1"});
  EXPECT_EQ(KeptIn("python", "# off\na\n\n\n\nb\n# resume\nc\n"), Strings{"a\n\n\n\nb"});
  EXPECT_EQ(KeptIn("python", "if a:\n    # off\n    b\n    c\nd\n"), Strings{"b\n    c"});
  EXPECT_EQ(KeptIn("rust", "#[skip]\n#[a]\nfn  b() {}\nfn c() {}\n"), Strings{"fn  b() {}"});
}

TEST(Verbatim, DirectivesWithinAStatementPromiseNothing) {
  EXPECT_THAT(KeptIn("python", "a = [\n    # next\n    b,  # skip\n]\n"), ::testing::IsEmpty());
  EXPECT_THAT(KeptIn("javascript", "if (a) {}\n// next\nelse {}\n"), ::testing::IsEmpty());
}

TEST(Verbatim, OneCopyThatIsKeptDoesNotExcuseAnother) {
  const TargetSpec spec =
      TargetSpec::Read("fake", Table::Parse("command = ['fake']\nlanguages = ['c']", "a test"));
  const Pin pin;
  const Tree input = TargetLanguage(spec, pin, "python").language().Parse("a  +b\na  +b\n");
  EXPECT_FALSE(CheckKept(input, {{0, 5}, {6, 11}}, "a  +b\n\na  +b\n"));
  EXPECT_TRUE(CheckKept(input, {{0, 5}, {6, 11}}, "a  +b\na + b\n"));
}

}  // namespace
}  // namespace fuzzd
