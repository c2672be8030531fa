#include "service/finding/background.h"

#include "generators/probe/probe.h"
#include "generators/random/dice.h"

namespace fuzzd {
namespace {

constexpr size_t kMostDeclarations = 300;
constexpr double kShareOfCommented = 0.6;
constexpr double kShareOfTwoComments = 0.4;
// A reading costs as much as several small programs, so they are read in groups.
constexpr size_t kBackgroundGroups = 48;

Strings DeclarationsOf(const TargetLanguage& lang, const SeedPieces& seeds, Dice& dice) {
  const std::vector<Tree>& all = seeds.declarations();
  Strings texts = all.empty() ? seeds.files() : Strings();
  const size_t count = std::min(all.size(), kMostDeclarations);
  for (size_t i = 0; i < count; ++i) texts.emplace_back(all[i * all.size() / count].text());
  const std::vector<CommentKind>& kinds = lang.book().kinds();
  for (size_t i = 0, bare = texts.size(); i < bare && !kinds.empty(); ++i) {
    if (!dice.Chance(kShareOfCommented)) continue;
    const Seed seed(lang.language(), texts[i]);
    if (seed.gaps().empty()) continue;
    std::string recipe = dice.OneOf(kinds).name;
    if (dice.Chance(kShareOfTwoComments)) recipe += "+" + dice.OneOf(kinds).name;
    const Site site{static_cast<uint32_t>(dice.Below(seed.gaps().size())),
                    lang.book().Find(recipe)};
    if (site.recipe != nullptr && IsLegal(seed, site))
      texts.push_back(Splice(seed.text(), Render(seed, {site})));
  }
  return texts;
}

}  // namespace

BlockTally ReadBackground(Judge& judge, CoverageReader& reader, const SeedPieces& seeds,
                          Strings more) {
  Dice dice(0, 0);
  std::ranges::move(DeclarationsOf(judge.lang, seeds, dice), std::back_inserter(more));
  std::vector<Case> cases;
  for (std::string& text : more) cases.push_back({.input = std::move(text), .only_screens = true});
  const std::vector<Verdict> verdicts = judge.Run(cases, {.impatient = true});
  std::vector<std::vector<std::string_view>> groups(kBackgroundGroups);
  for (size_t i = 0; i < cases.size(); ++i) {
    if (verdicts[i].passed()) groups[i % groups.size()].push_back(cases[i].input);
  }
  BlockTally tally;
  for (const std::vector<std::string_view>& group : groups) {
    if (group.empty()) continue;
    if (const std::optional<Reading> reading = reader.Read(judge.lang, group))
      tally.Add(reading->blocks);
  }
  return tally;
}

}  // namespace fuzzd
