// What every bundled language must live up to.
#include "generators/syntax/kind_census.h"
#include "service/target/languages.h"
#include "tests/generators/support.h"

namespace fuzzd {
namespace {

class Corpus : public testing::TestWithParam<std::string> {
 protected:
  // Of every `stride` probes, one is tried.
  void ExpectProbesKeepTheDigest(std::string_view lane, size_t stride, double share) const {
    double tried = 0;
    Strings changed;
    for (const auto& [name, text] : seeds) {
      const Subject subject(language, text);
      const Tree scanned = language.Scan(text);
      const std::vector<Sites> probes = subject.Probes(lane);
      for (size_t index = 0; index < probes.size(); index += stride, ++tried) {
        const Tree probe = language.Scan(subject.Input(probes[index]), &scanned);
        if (probe.digest() == scanned.digest() && probe.errors() == scanned.errors()) continue;
        const Label label = NameProbe(subject.seed, probes[index]);
        const std::string& context =
            subject.seed.contexts()[subject.seed.gaps()[probes[index][0].gap].context];
        changed.push_back(name + label.Suffix() + " " + context);
      }
    }
    EXPECT_GT(tried, 100);
    EXPECT_LE(changed.size(), (1 - share) * tried) << "of " << tried << "\n" << Join(changed, "\n");
  }

  const Language& language = LoadLanguage(GetParam());
  const std::vector<SeedFile> seeds = BundledSeeds(GetParam());
};

TEST_P(Corpus, SeedsParse) {
  EXPECT_GE(seeds.size(), 10U);
  for (const auto& [name, text] : seeds) {
    EXPECT_EQ(language.Parse(text).errors(), 0) << name;
    EXPECT_EQ(language.Scan(text).errors(), 0) << name;
  }
}

class CorpusWithGrammar : public Corpus {};
class CorpusWithComments : public Corpus {};

TEST_P(CorpusWithGrammar, SeedsUseNineTenthsOfTheGrammar) {
  KindCensus census(language);
  // A dialect's own seeds show only what is particular to it.
  const std::map<std::string, std::string> bases = {{"pyi", "python"}, {"tsx", "typescript"}};
  if (bases.contains(GetParam())) {
    for (const SeedFile& seed : BundledSeeds(bases.at(GetParam()))) census.Add(seed.text);
  }
  for (const SeedFile& seed : seeds) census.Add(seed.text);
  EXPECT_LE(census.Unused().size() * 10, census.kinds()) << Join(census.Unused(), " ");
}

TEST_P(Corpus, ShrinkSamplesParse) {
  EXPECT_FALSE(language.profile().shrink.samples.empty());
  for (const std::string& sample : language.profile().shrink.samples) {
    EXPECT_EQ(language.Parse(sample).errors(), 0) << sample;
  }
}

// The rest become skips: grammars misread some comments, and line rules see only single tokens.
TEST_P(CorpusWithComments, GapsKeepTheProgram) { ExpectProbesKeepTheDigest("gaps", 5, 0.96); }
TEST_P(CorpusWithComments, RunsKeepTheProgram) { ExpectProbesKeepTheDigest("runs", 7, 0.96); }
TEST_P(Corpus, WhitespaceKeepsTheProgram) {
  // Markdown's blanks after a marker are part of that.
  ExpectProbesKeepTheDigest("whitespace", 1, GetParam() == "markdown" ? 0.9 : 0.99);
}

INSTANTIATE_TEST_SUITE_P(Bundled, Corpus, testing::ValuesIn(BundledLanguages()),
                         [](const auto& test) { return test.param; });
INSTANTIATE_TEST_SUITE_P(Bundled, CorpusWithGrammar, testing::ValuesIn(LanguagesWithGrammar()),
                         [](const auto& test) { return test.param; });
INSTANTIATE_TEST_SUITE_P(Bundled, CorpusWithComments, testing::ValuesIn(LanguagesWithComments()),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace fuzzd
