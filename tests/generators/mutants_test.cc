#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "generators/mutants/mutators.h"
#include "generators/pieces/program_pack.h"
#include "service/lanes/pieces_supply.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

Strings ExcerptTexts(const std::string& language, std::string_view seed) {
  Strings texts;
  for (const Excerpt& one : ExcerptsOf(LoadLanguage(language), seed))
    texts.emplace_back(one.text());
  return texts;
}

TEST(Excerpts, KeepWhatHoldsTheStatementAndNothingElse) {
  EXPECT_THAT(ExcerptTexts("python", "# note\na\ndef f():\n    b\n    c  # more\n    d\n"),
              ::testing::ElementsAre("a\n", "def f():\n    b\n    c\n", "def f():\n    b\n",
                                     "def f():\n    c\n", "def f():\n    d\n"));
}

TEST(Excerpts, KeepThePreambleAndAttributes) {
  EXPECT_THAT(ExcerptTexts("go", "package p\n\nvar a int\n\nfunc b() {}\n"),
              ::testing::Contains("package p\n\nfunc b() {}\n"));
  EXPECT_THAT(ExcerptTexts("rust", "fn a() {}\n#[b]\nfn c() {}\n"),
              ::testing::ElementsAre("fn a() {}\n", "#[b]\nfn c() {}\n", "#[b]\nfn c() {}\n"));
}

class Mutants : public ::testing::TestWithParam<std::string> {};

TEST_P(Mutants, EachIsFoundAgainByItsLabelAndDependsOnlyOnTheSeed) {
  const auto seeds = LoadSeedPieces(GetParam());
  const std::vector<Excerpt> excerpts = ExcerptsOf(seeds->language(), seeds->files().at(0));
  const MutantInput input{*seeds, seeds->sorts(), {.directives = {{"skip", "skip"}}}, excerpts};
  const auto substituting = [](const char* lane) {
    return std::bind_front(ListSubstitutions, lane);
  };
  size_t all = 0;
  for (const ListMutations& list : std::vector<ListMutations>{
           ListFillings, ListReshapings, ListStretchings, ListDirectives, substituting("literals"),
           substituting("names"), substituting("optional")}) {
    const MutantList one("lane", input, list);
    const MutantList again("lane", input, list);
    all += one.size();
    for (uint64_t index = 0; index < one.size(); index += 1 + one.size() / 200) {
      const Mutant mutant = one.At(index);
      EXPECT_EQ(again.Find(mutant.label).value_or(Mutant()).text, mutant.text)
          << mutant.label.Suffix();
    }
  }
  EXPECT_GT(all, 100);
}

INSTANTIATE_TEST_SUITE_P(Bundled, Mutants, ::testing::ValuesIn(LanguagesWithGrammar()),
                         [](const auto& test) { return test.param; });

class ProgramPacks : public ::testing::Test {
 protected:
  std::vector<Pack> PacksOf(const std::string& language, const Strings& texts) {
    const auto seeds = LoadSeedPieces(language);
    Pack all;
    for (const std::string& text : texts) {
      const Tree tree = seeds->language().Parse(text);
      all.push_back(programs.size());
      programs.push_back(Packable::Of(*seeds, tree, seeds->Rule(tree)));
    }
    return PackPrograms(programs, all);
  }

  std::vector<Packable> programs;
};

TEST_F(ProgramPacks, NamesAreDeclaredOnceAndKeepTheirWidth) {
  const auto packs = PacksOf("javascript", {"let ab = f(ab);\n", "let ab = g(ab);\n"});
  EXPECT_EQ(JoinPrograms(programs, packs.at(0)), "let ab = f(ab);\n\nlet aA = g(aA);\n");
}

TEST_F(ProgramPacks, WhatAFileMayHoldOnceIsKeptApart) {
  EXPECT_THAT(PacksOf("javascript", {"export default a;\n", "export default b;\n", "c;\n"}),
              ::testing::ElementsAre(Pack{0, 2}, Pack{1}));
}

TEST_F(ProgramPacks, ThePreambleComesOnceAndAPlaceIsTracedToItsProgram) {
  const auto packs = PacksOf("go", {"package p\nvar a T\n", "package p\nvar b T\n"});
  EXPECT_EQ(JoinPrograms(programs, packs.at(0)), "package p\nvar a T\n\nvar b T\n");
  EXPECT_EQ(ProgramsAt(programs, packs[0], {14, 16}), Pack{1});
}

}  // namespace
}  // namespace fuzzd
