#include "generators/syntax/layout_proof.h"
#include "generators/syntax/normal_form.h"
#include "generators/syntax/readable_part.h"
#include "service/target/languages.h"
#include "tests/generators/support.h"

namespace fuzzd {
namespace {

using ::testing::ElementsAre;
using ::testing::StartsWith;

struct TextPair {
  const char* language;
  std::string one;
  std::string other;
};

std::optional<ByteOffset> Difference(const TextPair& pair,
                                     const std::optional<Strings>& rewrites = std::nullopt) {
  const Language& language = LoadLanguage(pair.language);
  const auto tree = [&](const std::string& text) {
    Tree made = language.ScanDecidesMeaning() ? language.Scan(text) : language.Parse(text);
    EXPECT_EQ(made.errors(), 0) << text;
    return made;
  };
  return FirstDifference(tree(pair.one), tree(pair.other), language.profile().Combine(rewrites));
}

TEST(NormalForm, ErasesDeclaredRewritesAndOnlyWhenAsked) {
  const std::vector<TextPair> pairs = {
      {"bash", "if a; then b; fi", "if a\nthen\nb\nfi"},
      {"bash", "a `b`", "a $(b)"},
      {"bash", "a $((1+2))", "a $((1 + 2))"},
      {"c", "#include <b>\n#include <a>\n", "#include <a>\n#include <b>\n"},
      {"c", R"(char *a = "b c";)", R"(char *a = "b " "c";)"},
      {"cpp", "using b::b;\nusing a::a;", "using a::a;\nusing b::b;"},
      {"go", "package a\nimport (\"b\"; \"a\")\n", "package a\nimport (\n\"a\"\n\"b\"\n)\n"},
      {"go", "package a\nfunc a() (b) { if (c) {} }\n", "package a\nfunc a() b { if c {} }\n"},
      {"go", "package a\nvar a = b[*c,]\n", "package a\nvar a = b[*c]\n"},
      {"go", "package a\nvar a = 0XFF\n", "package a\nvar a = 0xFF\n"},
      {"javascript", "f('a', [b,])", "f(\"a\", [b]);"},
      {"javascript", "a = b => (c && (d && e))", "a = (b) => c && d && e"},
      {"javascript", "a = {'b': 1}", "a = {b: 1}"},
      {"javascript", "new A", "new A()"},
      {"javascript", "a = .50 + 1E+3 + 0XA", "a = 0.5 + 1e3 + 0xa"},
      {"javascript", "a = /b/mg", "a = /b/gm"},
      {"lua", "f'a'; g{1;2}", "f(\"a\") g({1, 2,})"},
      {"lua", "if (a) then end", "if a then end"},
      {"python", "a = ('b'); c = 0XA", "a = \"b\"\nc = 0xA"},
      {"python", "for (a, b) in c: pass", "for a, b in c:\n    pass"},
      {"python", "from a import b, c", "from a import (b, c,)"},
      {"python", "a = U'b' 'c'", "a = \"bc\""},
      {"python", "class A(): pass", "class A: pass"},
      {"rust", "use b; use a::{d, c};", "use a::{c, d}; use b;"},
      {"rust", "use a::{}; use b::{d};", "use b::d;"},
      {"rust", "type a = ::b::<c>::d;", "type a = ::b<c>::d;"},
      {"rust", "fn a() { match a { b => { c } } }", "fn a() { match a { b => c, } }"},
      {"rust", "extern fn a() {}", "extern \"C\" fn a() {}"},
      {"typescript", "type A = | 'b' | (C)", "type A = \"b\" | C;"},
      {"typescript", "let a = b => c", "let a = (b) => c"},
  };
  for (const TextPair& pair : pairs) {
    EXPECT_FALSE(Difference(pair)) << pair.one;
    EXPECT_TRUE(Difference(pair, Strings{})) << pair.one;
  }
}

TEST(NormalForm, KeepsRealChanges) {
  const std::vector<TextPair> pairs = {
      {"bash", "a; b", "a b"},
      {"bash", "a \"b c\"", "a \"b  c\""},
      {"bash", "a && b", "a || b"},
      {"c", "int a = b - -c;", "int a = b --c;"},
      {"c", "#define A (b)\n", "#define A(b)\n"},
      {"c", "#define A b\nc", "#define A b c"},
      {"c", "#include <a>\n#include <b>\n", "#include <a>\n"},
      {"c", R"(char *a = "b c";)", R"(char *a = "b" "c";)"},
      {"cpp", "a; // b\nc;", "a; // b c;"},
      {"go", "package a\nvar a = (b + c) * d\n", "package a\nvar a = b + c*d\n"},
      {"go", "package a\nfunc a() { return\nb() }\n", "package a\nfunc a() { return b() }\n"},
      {"go", "package a\nimport \"a\"\n", "package a\nimport \"b\"\n"},
      {"javascript", "(a + b) * c", "a + b * c"},
      {"javascript", "a && (b || c)", "a && b || c"},
      {"javascript", "function a() { return (\nb) }", "function a() { return\nb }"},
      {"javascript", "a = 'b'", "a = b"},
      {"javascript", "a = 10", "a = 1"},
      {"javascript", "a = `b ${c}`", "a = `b${c}`"},
      {"lua", "a = (b + c) * d", "a = b + c * d"},
      {"lua", "a = 'b'", "a = b"},
      {"python", "if a:\n  b\n  c", "if a:\n  b\nc"},
      {"python", "a = (b + c) * d", "a = b + c * d"},
      {"python", "a = 'b'", "a = b"},
      {"python", "a = ['b', 'c']", "a = ['b' 'c']"},
      {"python", "f('')", "f()"},
      {"rust", "fn a() { (b + c) * d }", "fn a() { b + c * d }"},
      {"rust", "use a::{b, c};", "use a::b;"},
      {"typescript", "type A = B | C", "type A = B & C"},
      {"typescript", "type A = (B | C)[]", "type A = B | C[]"},
      {"typescript", "type A = (B | C) & D", "type A = B | C & D"},
  };
  for (const TextPair& pair : pairs) {
    EXPECT_TRUE(Difference(pair)) << pair.one;
    EXPECT_TRUE(Difference({pair.language, pair.other, pair.one})) << pair.other;
  }
}

TEST(Selector, HasConditionsOnNeighboursAndText) {
  const Tree tree = LoadLanguage("javascript").Parse("[a,,b,]");
  const auto offsets = [&](const std::string& entry) {
    std::vector<ByteOffset> found;
    for (NodeId id = 0; id < tree.size(); ++id) {
      if (Selector({entry}).Matches(tree, id)) found.push_back(tree[id].span.begin);
    }
    return found;
  };
  EXPECT_THAT(offsets("array , :before ]"), ElementsAre(5));
  EXPECT_THAT(offsets(", :not-after , :not-before ]"), ElementsAre(2));
  EXPECT_THAT(offsets("[ :not-after a"), ElementsAre(0));
  EXPECT_THAT(offsets("identifier :matches ^b"), ElementsAre(4));
  EXPECT_THROW(offsets(", :before"), Error);
  EXPECT_THROW(offsets(":before ]"), Error);
}

TEST(LayoutProof, HoldsOnlyWhereLayoutHasNoMeaning) {
  const auto proves = [](const TextPair& pair) {
    const Language& language = LoadLanguage(pair.language);
    return DifferOnlyInLayout(language.profile(), language.Scan(pair.one),
                              language.Scan(pair.other));
  };
  for (const TextPair& pair : std::vector<TextPair>{
           {"java", "class A{int a,b;}", "class A {\n  int a, /*c*/\n  b;\n}"},
           {"go", "package a\nvar a=b+c\n", "package a\n\nvar a = b +\n\tc\n"},
           {"rust", "fn a(){b.c()}", "fn a() {\n  b //c\n  .c()\n}"},
       }) {
    EXPECT_TRUE(proves(pair)) << pair.one;
  }
  for (const TextPair& pair : std::vector<TextPair>{
           {"typescript", "type A = B[]", "type A = B\n[]"},
           {"go", "package a\nvar a = b{c}\n", "package a\nvar a = b{c\n}\n"},
           {"go", "package a\nvar a = b[c]\n", "package a\nvar a = b[c,]\n"},
           {"rust", "a!(b = > c);", "a!(b => c);"},
           {"rust", "/// a\nfn a() {}\nfn b() {}", "fn a() {}\n/// a\nfn b() {}"},
           {"css", "a :b {}", "a:b {}"},
           {"elm", "a =\n  b -c", "a =\n  b - c"},
       }) {
    EXPECT_FALSE(proves(pair)) << pair.one;
  }
}

TEST(ReadablePart, CutsOnlyTheInnermostStatementsThatCannotBeRead) {
  const auto part = [](const char* language, std::string_view text) {
    const auto found = FindReadablePart(
        LoadLanguage(language), text, [](std::string_view rest) { return !HasText(rest, "odd"); });
    return found ? found->text : "nothing";
  };
  EXPECT_EQ(part("javascript", "a; if (b) { c; odd(); d } odd"), "a; if (b) { c; ; d } ;");
  EXPECT_EQ(part("javascript", "a; if (odd) { c }"), "a; ;");
  EXPECT_EQ(part("go", "package odd\nvar a int\n"), "nothing");
}

TEST(NormalForm, PointsAtTheFirstDifference) {
  EXPECT_EQ(Difference({"javascript", "f(/* é */ a, b)", "f(a, c);"}), 14U);
}

TEST(Grammar, NeedsNoFinalNewline) {
  const Language& go = LoadLanguage("go");
  const Tree whole = go.Parse("package a\nvar a int\n");
  const Tree cut = go.Parse("package a\nvar a int", &whole);
  EXPECT_EQ(cut.errors(), 0);
  EXPECT_EQ(cut.digest(), whole.digest());
  EXPECT_EQ(LoadLanguage("c").Parse("#include <a>").errors(), 0);
}

TEST(Lexer, ARawStringEndsAtItsOwnTag) {
  const Tree tree = LoadLanguage("cpp").Scan("u8R\"x(a)\" // b\n)x\" R\"()\"");
  ASSERT_EQ(tree.tokens().size(), 2U);
  EXPECT_EQ(tree.Text(tree.tokens()[1]), "R\"()\"");
  EXPECT_EQ(tree.errors(), 0);
}

TEST(Seed, LeavesOutOnlyTheStatementThatDoesNotParse) {
  const Subject subject("c", "int a;\nint b = 1 @ 2;\nint c;\n");
  std::vector<ByteOffset> offsets;
  for (const Gap& gap : subject.seed.gaps()) offsets.push_back(gap.span.begin);
  EXPECT_THAT(offsets, ElementsAre(0, 3, 5, 25, 27, 28));
  EXPECT_EQ(subject.seed.gaps_left_out(), 8U);
}

TEST(Seed, NamesContextsByTheKindsAroundAGap) {
  EXPECT_THAT(Subject("javascript", "f(1)").seed.contexts(),
              ElementsAre("program: ^ _ identifier", "call_expression: identifier _ (",
                          "call_expression/arguments: ( _ number",
                          "call_expression/arguments: number _ )", "program: ) _ $"));
}

Profile ReadProfile(const std::string& rest) {
  return Profile::Read(Table::Parse("name = 'toy'\nextensions = ['.toy']\n" + rest, "toy.toml"));
}

TEST(Profile, MistakesAreReportedWithTheirLine) {
  const auto error = [](const char* rest) { return ErrorOf([&] { ReadProfile(rest); }); };
  EXPECT_EQ(error(""), "toy.toml:1: grammar: a profile needs a grammar or a [lexer] table");
  EXPECT_THAT(error("[comments]\nblock = ['(*']"), StartsWith("toy.toml:4: block: expected an"));
  EXPECT_THAT(error("[lexer]\nstring = []"), StartsWith("toy.toml:4: string: unknown key"));
}

class LexerOnly : public testing::Test {
 protected:
  const Language toy{ReadProfile(R"toml(
    comments = { line = "--", block = ["{-", "-}"], nested = true }
    lexer = { strings = [{ open = '"', escape = '\' }], operators = ["->"] })toml"),
                     nullptr};
};

TEST_F(LexerOnly, SplitsTokensFromComments) {
  const Tree tree = toy.Parse("é -> (\"a\\\" --\" 1.5) {- a {- b -} -} -- c\n");
  Strings tokens;
  for (const NodeId id : tree.tokens()) tokens.emplace_back(tree.Text(id));
  EXPECT_THAT(tokens, ElementsAre("é", "->", "(", "\"a\\\" --\"", "1.5", ")"));
  ASSERT_EQ(tree.comments().size(), 2U);
  EXPECT_EQ(tree.comments()[0].In(tree.text()), "{- a {- b -} -}");
  EXPECT_EQ(tree.errors(), 0);
}

TEST_F(LexerOnly, CountsWhatIsUnbalancedAsAnError) {
  for (const char* text : {"(a", "a)", "\"a", "\"a\\", "{- a"}) {
    EXPECT_EQ(toy.Parse(text).errors(), 1) << text;
  }
}

TEST_F(LexerOnly, ProbesKeepTheDigestAndChangesDoNot) {
  const Subject subject(toy, "f (a -> b)\ng [1]\n");
  const uint64_t digest = subject.seed.tree().digest();
  EXPECT_EQ(subject.seed.gaps().size(), 11U);
  for (const auto& [lane, make] : kGenerators) {
    for (const Sites& sites : subject.Probes(lane)) {
      ASSERT_EQ(toy.Scan(subject.Input(sites)).digest(), digest) << subject.Input(sites);
    }
  }
  EXPECT_NE(toy.Scan("f (a - > b)\ng [1]\n").digest(), digest);
}

}  // namespace
}  // namespace fuzzd
