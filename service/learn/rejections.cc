#include "service/learn/rejections.h"

#include <algorithm>
#include <map>
#include <set>

#include "generators/matrix/matrix.h"
#include "generators/random/modules.h"
#include "service/lanes/pieces_supply.h"

namespace fuzzd {
namespace {

constexpr uint32_t kRounds = 6;
constexpr size_t kProgramsPerRound = 400;
constexpr size_t kLeastRejections = 2;
constexpr uint32_t kModulesToMeasure = 24;

// A node's kind under those above it, the outermost first. Keywords and signs are in quotes.
using Nesting = Strings;

std::set<Nesting> NestingsIn(const Tree& tree) {
  std::set<Nesting> nestings;
  for (NodeId id = kRoot + 1; id < tree.size(); ++id) {
    const Node& node = tree[id];
    if (!node.named && node.kind != tree.Text(id)) continue;
    const Node& parent = tree[node.parent];
    Nesting nesting = {
        std::string(parent.kind),
        node.named
            ? fmt::format("({})", node.kind)
            : fmt::format("\"{}\"", ReplaceAll(ReplaceAll(node.kind, "\\", "\\\\"), "\"", "\\\""))};
    if (!parent.named && node.parent != kRoot) continue;
    nestings.insert(nesting);
    if (node.parent == kRoot || !node.named || !tree[parent.parent].named) continue;
    nesting.emplace(nesting.begin(), tree[parent.parent].kind);
    nestings.insert(std::move(nesting));
  }
  return nestings;
}

std::string QueryOf(const Nesting& nesting) {
  std::string query = nesting.back() + " @illegal";
  for (size_t level = nesting.size() - 1; level > 0; --level)
    query = fmt::format("({} {})", nesting[level - 1], query);
  return query;
}

class RejectionTally {
 public:
  explicit RejectionTally(const Language& language) : language_(language) {}

  void Add(const Strings& programs, const Outputs& answers) {
    for (size_t i = 0; i < programs.size(); ++i) {
      const std::optional<Tree> tree = language_.TryParse(programs[i]);
      if (!tree) continue;
      if (answers[i]) {
        legal_.merge(NestingsIn(*tree));
      } else {
        rejected_.push_back(NestingsIn(*tree));
      }
    }
  }

  // The fewest that are in no accepted program, and that explain the most rejections.
  std::vector<Nesting> Illegal() const {
    std::map<Nesting, std::set<size_t>> suspects;
    std::vector<size_t> pairs_in(rejected_.size());
    for (size_t i = 0; i < rejected_.size(); ++i) {
      for (const Nesting& nesting : rejected_[i]) {
        if (legal_.contains(nesting)) continue;
        suspects[nesting].insert(i);
        pairs_in[i] += static_cast<size_t>(nesting.size() == 2);
      }
    }
    std::vector<Nesting> illegal;
    while (!suspects.empty()) {
      const auto best = std::ranges::max_element(suspects, {}, [](const auto& entry) {
        return std::pair(entry.second.size(), entry.first.size() == 2);
      });
      if (best->second.size() < kLeastRejections) break;
      illegal.push_back(best->first);
      const std::set<size_t> explained = best->second;
      for (auto& [nesting, programs] : suspects) {
        for (const size_t program : explained) programs.erase(program);
      }
      std::erase_if(suspects, [](const auto& entry) { return entry.second.empty(); });
    }
    // One rejection is enough for the only new pair in it.
    for (const auto& [nesting, programs] : suspects) {
      if (nesting.size() == 2 && pairs_in[*programs.begin()] == 1) illegal.push_back(nesting);
    }
    std::ranges::sort(illegal);
    return illegal;
  }

 private:
  const Language& language_;
  std::set<Nesting> legal_;
  std::vector<std::set<Nesting>> rejected_;
};

// Without those that tree-sitter takes for impossible.
std::string RulesOf(const Grammar& grammar, std::span<const Nesting> illegal) {
  std::string rules;
  for (const Nesting& nesting : illegal) rules += QueryOf(nesting) + "\n";
  if (TroubleWith([&] { const Legality compiled(grammar, rules, ""); }).empty()) return rules;
  const size_t half = illegal.size() / 2;
  return half == 0
             ? ""
             : RulesOf(grammar, illegal.first(half)) + RulesOf(grammar, illegal.subspan(half));
}

// Each is one step from a program of the seeds, so that few nodes can be to blame.
Strings WritePrograms(const SeedPieces& pieces, uint32_t round, size_t count) {
  const Mutator mutator(pieces);
  const RecipeBook book(pieces.language().profile().comments, {});
  const Matrix matrix(pieces, book, {.variants = {"flat", "plain"}});
  Dice dice(0, round);
  std::set<std::string> programs;
  for (size_t tries = 0; programs.size() < count && tries < 30 * count; ++tries) {
    std::string text;
    if (matrix.size() > 0 && dice.Chance(0.06)) {
      text = matrix.At(dice.Below(matrix.size())).bare;
    } else if (dice.Chance(0.1)) {
      text = pieces.prelude() + mutator.WriteDeclaration(dice).value_or("") + "\n";
      if (!pieces.ParseLegal(text)) continue;
    } else if (const std::optional<Tree> next =
                   mutator.Step(dice.OneOf(pieces.declarations()), pieces.prelude().size(), dice)) {
      text = next->text();
    }
    if (!text.empty()) programs.insert(std::move(text));
  }
  return {programs.begin(), programs.end()};
}

// What the formatter has taken widens what random modules dare.
void KeepAsSeeds(const Strings& programs, const Outputs& answers, const SeedPieces& pieces,
                 const Draft& draft, uint32_t round) {
  constexpr size_t kMostPerRound = 40;
  Junctions known = *pieces.junctions();
  std::vector<Tree> taken;
  for (size_t i = 0; i < programs.size(); ++i) {
    if (answers[i]) taken.push_back(pieces.language().Parse(programs[i]));
  }
  std::ranges::stable_sort(taken, {}, [](const Tree& tree) { return tree.text().size(); });
  size_t kept = 0;
  for (const Tree& tree : taken) {
    if (kept == kMostPerRound || tree.errors() > 0 || known.CountUnknown(tree) == 0) continue;
    known.Add(tree);
    WriteFile(
        draft.folder / "seeds" / fmt::format("written-{}{:02}{}", round, kept++, draft.extension),
        tree.text());
  }
}

}  // namespace

std::string LearnFromRejections(Formatter& formatter, const Strings& files, const Draft& draft) {
  std::shared_ptr<const SeedPieces> pieces = LoadSeedPieces(draft.ProfilePath());
  if (pieces->declarations().empty()) return "";
  const Language& language = pieces->language();
  RejectionTally tally(language);
  tally.Add(files, Outputs(files.begin(), files.end()));
  std::string rules;
  for (uint32_t round = 0; round < kRounds && !pieces->declarations().empty(); ++round) {
    const Strings programs = WritePrograms(*pieces, round, formatter.Afford(kProgramsPerRound));
    const Outputs answers = formatter.Ask(programs);
    tally.Add(programs, answers);
    KeepAsSeeds(programs, answers, *pieces, draft, round);
    rules = RulesOf(*language.grammar(), tally.Illegal());
    ReplaceFile(draft.folder / "illegal.scm",
                "; What the grammar lets pass and the formatter rejected, and what none of the "
                "files has.\n; The lanes that write programs avoid it.\n" +
                    rules);
    pieces = LoadSeedPieces(draft.ProfilePath());
  }
  if (pieces->declarations().empty()) return "";
  const Mutator mutator(*pieces);
  const RecipeBook book(language.profile().comments, {});
  Strings modules;
  for (uint32_t index = 0; index < kModulesToMeasure; ++index)
    modules.push_back(ModuleAt(mutator, book, {}, 0, index).bare);
  return fmt::format("{} of what is not legal; it takes {} of {} random modules",
                     Count(std::ranges::count(rules, '\n'), "rule"),
                     std::ranges::count(formatter.Ask(modules), true, &Output::has_value),
                     modules.size());
}

}  // namespace fuzzd
