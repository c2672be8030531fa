#include "generators/syntax/sections.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "generators/base/error.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

std::string Repeated(std::string_view text, int times) {
  std::string all;
  for (int n = 0; n < times; ++n) all += ReplaceAll(text, "#N", fmt::format("n{}x", n));
  return all;
}

// Each is small and parses, and each numbered name is in exactly one.
Strings ExpectSections(const std::string& name, const std::string& text, int names) {
  const Language& language = LoadLanguage(name);
  Strings sections = CutIntoSections(language, text);
  EXPECT_GT(sections.size(), 3) << name;
  for (const std::string& section : sections) {
    EXPECT_LE(section.size(), kLargestUncutSeed);
    EXPECT_TRUE(language.TryParse(section)) << section;
  }
  for (int n = 0; n < names; ++n) {
    const auto holds = [&](const std::string& one) { return HasText(one, fmt::format("n{}x", n)); };
    EXPECT_EQ(std::ranges::count_if(sections, holds), 1) << name << " " << n;
  }
  return sections;
}

TEST(Sections, ASmallFileIsNotCut) {
  EXPECT_TRUE(CutIntoSections(LoadLanguage("javascript"), Repeated("f(#N);\n", 100)).empty());
}

TEST(Sections, EachHasThePreambleAndTheCommentsOfItsDeclarations) {
  const std::string body = Repeated("// About #N.\nfunc #N() {} // After #N.\n\n", 300);
  const Strings sections = ExpectSections("go", "// Licence.\npackage p\n\n" + body, 300);
  EXPECT_THAT(sections, ::testing::Each(::testing::HasSubstr("package p\n")));
  EXPECT_EQ(
      std::ranges::count_if(sections, [](const auto& one) { return HasText(one, "Licence"); }), 1);
}

TEST(Sections, OneLargeDeclarationIsCutWithin) {
  ExpectSections("python", "class A:\n" + Repeated("    def #N(self):\n        pass\n\n", 300),
                 300);
  ExpectSections("c", "#ifndef A\n#define A\n" + Repeated("int #N(void);\n", 600) + "#endif\n",
                 600);
  ExpectSections("rust", "impl A {\n" + Repeated("    #[a(#N)]\n    fn #N() {}\n", 300) + "}\n",
                 300);
  ExpectSections("json", "[\n" + Repeated("  \"#N\",\n", 900) + "  0\n]\n", 900);
  ExpectSections("go", "package p\n\nvar a = []int{\n" + Repeated("\t#N,\n", 900) + "}\n", 900);
  ExpectSections("javascript", "(function(){" + Repeated("f(#N);", 900) + "})();", 900);
}

TEST(Sections, AFileWithNoPlaceToCutStaysWhole) {
  EXPECT_TRUE(
      CutIntoSections(LoadLanguage("javascript"), "'" + std::string(9000, 'a') + "';").empty());
}

}  // namespace
}  // namespace fuzzd
