// The generators that write or damage programs.
#include <set>

#include "generators/broken/damage.h"
#include "generators/growth/fit.h"
#include "generators/growth/shapes.h"
#include "generators/matrix/matrix.h"
#include "generators/random/modules.h"
#include "generators/random/shuffle.h"
#include "service/lanes/pieces_supply.h"
#include "service/target/languages.h"
#include "tests/generators/support.h"

namespace fuzzd {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class WrittenPrograms : public testing::TestWithParam<std::string> {
 protected:
  const std::shared_ptr<const SeedPieces> loaded = LoadSeedPieces(GetParam());
  const SeedPieces& seeds = *loaded;
  const Language& language = seeds.language();
  const RecipeBook book{language.profile().comments, {}};
};

class WrittenModules : public WrittenPrograms {};

TEST_P(WrittenModules, ParseAndReplay) {
  const Mutator mutator(seeds);
  std::set<std::string> texts;

  for (uint32_t index = 0; index < 12; ++index) {
    const Module module = ModuleAt(mutator, book, {}, 7, index);
    const Tree bare = language.Parse(module.bare);
    EXPECT_EQ(bare.errors(), 0) << module.bare;
    EXPECT_THAT(bare.comments(), IsEmpty()) << module.bare;
    EXPECT_EQ(language.Parse(module.text).digest(), bare.digest()) << module.text;
    texts.insert(module.text);
  }
  EXPECT_EQ(texts.size(), 12U);

  EXPECT_TRUE(texts.contains(ModuleAt(Mutator(*LoadSeedPieces(GetParam())), book, {}, 7, 5).text));
}

TEST_P(WrittenPrograms, MostPlainCellsAndAllShapesParse) {
  const Matrix matrix(seeds, book, {.variants = {"flat", "plain"}});
  size_t tried = 0;
  size_t legal = 0;
  for (uint64_t index = 0; index < matrix.size(); index += 5, ++tried)
    legal += static_cast<size_t>(!matrix.At(index).bare.empty());
  EXPECT_GT(2 * legal, tried);
  for (const auto* shapes : {&seeds.vocabulary().nesting, &seeds.vocabulary().size}) {
    for (const Shape& shape : *shapes)
      EXPECT_EQ(language.Parse(shape.At(3)).errors(), 0) << shape.name;
  }
}

INSTANTIATE_TEST_SUITE_P(Bundled, WrittenModules, testing::ValuesIn(LanguagesWithGrammar()),
                         [](const auto& test) { return test.param; });
INSTANTIATE_TEST_SUITE_P(Bundled, WrittenPrograms, testing::ValuesIn(BundledLanguages()),
                         [](const auto& test) { return test.param; });

TEST(Junctions, AreKnownBetweenKindsThatHaveStoodTogether) {
  const Language& language = LoadLanguage("javascript");
  Junctions junctions(language);
  junctions.Add(language.Parse("f(a, 1); g(1, b, c);"));
  const auto unknown = [&](std::string_view text) {
    return junctions.CountUnknown(language.Parse(text));
  };
  EXPECT_EQ(unknown("h(1, 2, z); k(y);"), 0U);
  EXPECT_GT(unknown("f('a');"), 0U);
  EXPECT_GT(unknown("f(a,);"), 0U);
  EXPECT_GT(unknown("f(let);"), 0U);
}

TEST(Modules, SoonDoubleThePairsOfKindsThatTheSeedsShow) {
  const auto seeds = LoadSeedPieces("go");
  const Mutator mutator(*seeds);
  const Language& language = seeds->language();
  const RecipeBook book(language.profile().comments, {});
  std::set<KindPair> pairs = seeds->pairs();
  for (uint32_t index = 0; index < 300; ++index) {
    const Tree tree = language.Parse(ModuleAt(mutator, book, {}, 1, index).bare);
    for (const Node& node : std::span(tree.nodes()).subspan(1)) {
      if (node.named) pairs.emplace(tree[node.parent].kind, node.kind);
    }
  }
  EXPECT_GT(pairs.size(), 2 * seeds->pairs().size());
}

class Rules : public testing::Test {
 protected:
  bool Allows(std::string_view rules, std::string_view text) const {
    return Legality(*language.grammar(), rules, "r.scm").Allows(language.Parse(text));
  }

  const Language& language = LoadLanguage("javascript");
};

TEST_F(Rules, LookOutwardsUpToABarrier) {
  const std::string_view rules = R"((function_declaration "async") @async
      ((await_expression) @illegal (#not-inside? @illegal "async" "arrow_function")))";
  EXPECT_TRUE(Allows(rules, "async function f() { await a; }"));
  EXPECT_FALSE(Allows(rules, "function f() { await a; }"));
  EXPECT_FALSE(Allows(rules, "async function f() { () => await a; }"));
}

TEST_F(Rules, CountAndCompareTexts) {
  EXPECT_TRUE(Allows("(number) @once", "1; 2;"));
  EXPECT_FALSE(Allows("(number) @once", "1; 1;"));
  const std::string_view declared = R"((variable_declarator name: (identifier) @name)
      ((export_specifier) @illegal (#not-among? @illegal "name")))";
  EXPECT_TRUE(Allows(declared, "let a; export {a};"));
  EXPECT_FALSE(Allows(declared, "let a; export {b};"));
}

TEST_F(Rules, Respell) {
  const Legality legality(*language.grammar(), R"((variable_declarator name: (identifier) @fresh)
      ((number) @n (#spell! @n "7")))",
                          "r.scm");
  const Tree tree = language.Parse("let a = 1, a, a2, a;");
  EXPECT_EQ(Splice(tree.text(), legality.Respell(tree)), "let a = 7, a2, a22, a3;");
}

TEST_F(Rules, AMistakeNamesItsLine) {
  EXPECT_THAT(ErrorOf([&] { Allows("(number) @a\n(numbr) @illegal", ""); }),
              HasSubstr("r.scm:2: no such node kind"));
  EXPECT_THAT(ErrorOf([&] { Allows("\n((number) @a (#odd? @a \"1\"))", ""); }),
              HasSubstr("r.scm:2: there is no predicate 'odd?'"));
}

void ExpectRules(const std::string& language, const Strings& legal, const Strings& illegal) {
  const auto allows = [&](const std::string& text) {
    return LoadLegality(language)->Allows(LoadLanguage(language).Parse(text));
  };
  for (const std::string& text : legal) EXPECT_TRUE(allows(text)) << text;
  for (const std::string& text : illegal) EXPECT_FALSE(allows(text)) << text;
}

TEST(BundledRules, BashAssignsToNoNumberAndLetsSomething) {
  ExpectRules("bash", {"let a", ">a let a"}, {"let", ">&- let", "a= let"});
  ExpectRules("bash", {"((x0=a))", "((a=0x1f))", "((a[0]++))"},
              {"((0x=a))", "((1a++))", "((--1a))", "((0a+=1))", "for((0x=1;;));do a;done"});
}

TEST(BundledRules, RustNamesAnAbiPlainly) {
  ExpectRules("rust", {R"(extern "C-unwind"{})"}, {"extern \"a \\\n\"{}"});
}

TEST(BundledRules, GoEndsATypeAtTheEndOfALine) {
  ExpectRules("go", {"package a\ntype a struct{a (a)}\n"},
              {"package a\ntype a struct{a[a]\n(a)}\n"});
}

TEST(BundledRules, RustHasNoVisibilityWhereItIsInherited) {
  ExpectRules("rust", {"pub enum a{a}", "struct a(pub a);", "impl a{pub fn a(){}}"},
              {"pub extern{}", "enum a{pub a}", "enum a{a(pub a)}", "trait a{pub fn a(){}}",
               "impl a for a{pub fn a(){}}"});
}

TEST(Shape, NestsRepeatsNumbersAndIndents) {
  EXPECT_EQ((Shape{"", {"x = ", ";"}, {{"f{n}(", ")"}}, "a"}.At(2)), "x = f1(f0(a));");
  EXPECT_EQ((Shape{"", {}, {{"if a:\n  ", ""}}, "b"}.At(2)), "if a:\n  if a:\n    b");
  EXPECT_EQ((Shape{"", {"[", "]"}, {}, "a{n},"}.At(3)), "[a0,a1,a2,]");
}

TEST(Shape, IsSeenInASeedThatNestsNothing) {
  const Vocabulary none;
  const SeedPieces seeds(LoadLanguage("c"), none, {"#ifdef A\nint a;\n#endif\n"});
  const std::vector<Shape> shapes = NestingShapes(seeds);
  ASSERT_EQ(shapes.size(), 1U);
  EXPECT_EQ(shapes[0].At(2), "#ifdef A\n#ifdef A\nint a;\n#endif\n#endif\n");
}

TEST(Fit, GivesThePower) {
  EXPECT_NEAR(FitExponent(std::vector<CostPoint>{{10, 3}, {20, 12}, {40, 48}}), 2, 1e-9);
  EXPECT_EQ(FitExponent(std::vector<CostPoint>{{10, 3}, {10, 9}}), 0);
}

TEST(Shuffle, StopsAtBlankLinesAndLeavesAnItemWithItsAttribute) {
  const Tree tree = LoadLanguage("rust").Parse("#[a]\nuse a;\nuse b;\nuse c;\n\nuse d;\n");
  const std::vector<SortedList> lists = FindSortedLists(tree, Selector({"use_declaration"}));
  ASSERT_EQ(lists.size(), 1U);
  EXPECT_EQ(Splice(tree.text(), Shuffle(tree, lists[0])),
            "#[a]\nuse a;\nuse c;\nuse b;\n\nuse d;\n");
}

TEST(Damage, CutsAfterEveryTokenAndOpensEveryLiteral) {
  const Tree tree = LoadLanguage("javascript").Parse("f('a')");
  std::map<std::string_view, std::set<std::string>> texts;
  for (const Damage& damage : ListDamage(tree))
    texts[damage.kind].insert(Splice(tree.text(), {damage.edit}));
  EXPECT_THAT(texts["cut"], ElementsAre("f", "f(", "f('a'"));
  EXPECT_THAT(texts["unterminated"], ElementsAre("f('a)"));
  EXPECT_THAT(texts["drop-bracket"], ElementsAre("f'a')", "f('a'"));
  EXPECT_THAT(texts["wrong-bracket"], ElementsAre("f('a']", "f['a')"));
}

}  // namespace
}  // namespace fuzzd
