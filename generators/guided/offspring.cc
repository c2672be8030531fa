#include "generators/guided/offspring.h"

#include "generators/mutants/mutators.h"
#include "generators/probe/render.h"

namespace fuzzd {
namespace {

constexpr size_t kLargestWholeParent = 600;
constexpr size_t kMostAddedTokens = 60;
constexpr double kShareOfWholeParents = 0.5;
constexpr double kShareWithMutation = 0.6;
constexpr double kChanceOfAnotherStep = 0.6;
constexpr int kMostAttempts = 8;
constexpr double kShareWithLongName = 0.15;
constexpr size_t kLongestName = 70;
constexpr double kShareWithLineBreak = 0.15;
constexpr double kShareWithComment = 0.3;

std::optional<Tree> Mutated(const SeedPieces& seeds, const Tree& tree, const Mutation& mutation,
                            Dice& dice) {
  if (mutation.count == 0) return std::nullopt;
  Edits edits = mutation.edits(dice.Below(mutation.count));
  SortEdits(edits);
  return AreDisjoint(edits) ? seeds.ParseLegal(Splice(tree.text(), edits), &tree) : std::nullopt;
}

// Much of a formatter is for what does not fit on a line.
std::optional<Tree> WithLongName(const SeedPieces& seeds, const Tree& tree, Dice& dice) {
  const NodeId token = dice.OneOf(tree.tokens());
  const std::string_view name = tree.Text(token);
  if (!tree[token].named || name.empty() || !std::ranges::all_of(name, IsLetter))
    return std::nullopt;
  const ByteOffset end = tree[token].span.end;
  return seeds.ParseLegal(
      Splice(tree.text(), {{{end, end}, std::string(1 + dice.Below(kLongestName), name.back())}}),
      &tree);
}

bool IsSameProgram(const Seed& seed, const std::string& text) {
  const std::optional<Tree> tree = seed.language().TryParse(text, &seed.tree());
  return tree && tree->digest() == seed.tree().digest();
}

std::string WithLineBreak(const Seed& seed, Dice& dice) {
  const Gap& gap = dice.OneOf(seed.gaps());
  const std::string breaks(1 + dice.Below(2), '\n');
  const std::string text = Splice(
      seed.text(), {{gap.span, breaks + std::string(Indentation(seed.text(), gap.span.begin))}});
  return !gap.has_comment && IsSameProgram(seed, text) ? text : std::string(seed.text());
}

Module WithComment(const Seed& seed, const RecipeBook& book, Dice& dice) {
  const std::string bare(seed.text());
  const Site site{static_cast<uint32_t>(dice.Below(seed.gaps().size())),
                  book.Find(dice.OneOf(book.kinds()).name)};
  if (site.recipe == nullptr || !IsLegal(seed, site)) return {bare, {}, bare};
  std::string text = Splice(bare, Render(seed, {site}));
  return IsSameProgram(seed, text) ? Module{bare, {site}, std::move(text)} : Module{bare, {}, bare};
}

}  // namespace

Offspring::Offspring(const Mutator& mutator, const GeneratorOptions& options, std::string_view seed)
    : mutator_(mutator),
      hash_(static_cast<uint32_t>(Hash64(seed))),
      excerpts_(ExcerptsOf(mutator.pieces().language(), seed)),
      input_{mutator.pieces(), mutator.pieces().sorts(), options, excerpts_} {
  if (seed.size() <= kLargestWholeParent) whole_ = mutator.pieces().language().TryParse(seed);
}

std::vector<Mutation> Offspring::MutationsOf(const Excerpt& excerpt) const {
  absl::flat_hash_set<uint64_t> seen;
  Mutations listed(excerpt, seen);
  for (const auto& [lane, all] : input_.seeds.vocabulary().substitutions)
    ListSubstitutions(lane, input_, excerpt, listed);
  ListFillings(input_, excerpt, listed);
  ListReshapings(input_, excerpt, listed);
  std::vector<Mutation> mutations = std::move(listed).Take();
  std::erase_if(mutations, [](const Mutation& one) { return one.is_alone || one.is_doubtful; });
  return mutations;
}

std::vector<Module> Offspring::Block(uint32_t series, uint32_t block) const {
  std::vector<Module> modules(kOffspringPerBlock);
  if (excerpts_.empty()) return modules;
  const SeedPieces& seeds = input_.seeds;
  Dice dice(series ^ hash_, block);
  const Excerpt& excerpt = dice.OneOf(excerpts_);
  const std::vector<Mutation> mutations = MutationsOf(excerpt);
  for (Module& module : modules) {
    const bool is_whole = whole_ && dice.Chance(kShareOfWholeParents);
    const Tree& parent = is_whole ? *whole_ : excerpt.tree;
    if (parent.tokens().empty()) continue;
    Tree tree = parent;
    const auto take = [&](std::optional<Tree> next) {
      const bool fits = next && !next->tokens().empty() &&
                        next->tokens().size() <= parent.tokens().size() + kMostAddedTokens;
      if (fits) tree = std::move(*next);
      return fits;
    };
    bool wants_step = is_whole || mutations.empty() || !dice.Chance(kShareWithMutation) ||
                      !take(Mutated(seeds, tree, dice.OneOf(mutations), dice)) ||
                      dice.Chance(kChanceOfAnotherStep);
    const ByteOffset from = is_whole ? 0 : parent[excerpt.statement].span.begin;
    for (int attempt = 0; wants_step && attempt < kMostAttempts; ++attempt)
      wants_step = !take(mutator_.Step(tree, from, dice)) || dice.Chance(kChanceOfAnotherStep);
    if (dice.Chance(kShareWithLongName)) take(WithLongName(seeds, tree, dice));

    module.bare = tree.text();
    if (dice.Chance(kShareWithLineBreak)) {
      if (const Seed seed(seeds.language(), module.bare); !seed.gaps().empty())
        module.bare = WithLineBreak(seed, dice);
    }
    module.text = module.bare;
    if (const RecipeBook& book = *input_.options.book;
        dice.Chance(kShareWithComment) && !book.kinds().empty()) {
      if (const Seed seed(seeds.language(), module.bare); !seed.gaps().empty())
        module = WithComment(seed, book, dice);
    }
    if (module.text == parent.text()) module = {};
  }
  return modules;
}

}  // namespace fuzzd
