#include "generators/random/modules.h"

#include <algorithm>
#include <span>
#include <utility>

#include "generators/base/error.h"
#include "generators/probe/render.h"

namespace fuzzd {
namespace {

constexpr double kShareFromSeeds = 0.6;
constexpr double kShareWithImports = 0.2;
constexpr size_t kMostImports = 5;
constexpr size_t kMostStepsPerDeclaration = 12;
// Of the modules of a learned language, those that take one step beyond the known junctions.
constexpr double kShareThatVenture = 0.3;
constexpr size_t kTriesOfKnownStep = 4;
constexpr size_t kSpareTokens = 10;  // So that some declaration fits into the smallest size.
constexpr int kRefusalsToStopAppending = 6;
constexpr double kShareOfBrokenLists = 0.12;
constexpr double kShareOfBrokenGaps = 0.015;

int DepthOf(const Tree& tree) {
  std::vector<int> depths(tree.size());
  for (NodeId id = kRoot + 1; id < tree.size(); ++id) depths[id] = depths[tree[id].parent] + 1;
  return std::ranges::max(depths);
}

// Of the choices, those that leave the program what it is.
template <typename Choices, typename ToEdits>
Choices Harmless(const Seed& seed, const Choices& choices, ToEdits to_edits) {
  if (choices.empty()) return choices;
  const std::string text = Splice(seed.text(), to_edits(choices));
  const std::optional<Tree> tree = seed.language().TryParse(text, &seed.tree());
  if (tree && tree->digest() == seed.tree().digest()) return choices;
  if (choices.size() == 1) return {};
  const auto middle = choices.begin() + std::ssize(choices) / 2;
  const Choices first = Harmless(seed, Choices(choices.begin(), middle), to_edits);
  return first.empty() ? Harmless(seed, Choices(middle, choices.end()), to_edits) : first;
}

class Builder {
 public:
  Builder(const Mutator& mutator, const ModuleSettings& settings, const Dice& dice)
      : mutator_(mutator),
        seeds_(mutator.pieces()),
        settings_(settings),
        dice_(dice),
        from_(static_cast<ByteOffset>(seeds_.prelude().size())),
        module_(seeds_.language().Parse(seeds_.prelude())),
        may_venture_(seeds_.junctions() != nullptr && dice_.Chance(kShareThatVenture)) {}

  Module Run(const RecipeBook& book, size_t size) {
    if (dice_.Chance(kShareWithImports)) AppendImports();
    const size_t tokens = module_.tokens().size() + size * 3 / 4 + dice_.Below(size / 2 + 1);
    // Where a file holds one value, or its declarations clash, that which is there has to grow.
    int refusals = 0;
    for (size_t attempts = 0; module_.tokens().size() < tokens && attempts < 20 + 2 * size;
         ++attempts) {
      const bool is_empty = module_.text().size() == from_;
      if (refusals < kRefusalsToStopAppending || is_empty) {
        refusals = Append(Declaration(size)) ? 0 : refusals + 1;
      } else {
        Grow(module_, module_.tokens().size(), 2 * size);
      }
    }
    const Seed respelled(seeds_.language(), seeds_.Respelled(module_));
    const auto as_edits = [](const Edits& edits) { return edits; };
    const Seed bare(seeds_.language(),
                    Splice(respelled.text(), Harmless(respelled, LineBreaks(respelled), as_edits)));
    const auto render = [&](const Sites& sites) { return Render(bare, sites); };
    Sites comments = Harmless(bare, Comments(bare, book), render);
    std::string text = Splice(bare.text(), render(comments));
    return {std::string(bare.text()), std::move(comments), std::move(text)};
  }

 private:
  bool Fits(const Tree& tree, size_t most_tokens) const {
    // Two operators side by side can open a comment.
    const bool has_comment = !tree.comments().empty() && tree.comments().back().begin >= from_;
    return !has_comment && tree.tokens().size() <= most_tokens && DepthOf(tree) <= settings_.depth;
  }

  bool Dares(const Tree& next, const Tree* before) {
    const Junctions* junctions = seeds_.junctions();
    return junctions == nullptr ||
           junctions->CountUnknown(next) <=
               (before == nullptr ? 0 : junctions->CountUnknown(*before)) ||
           std::exchange(may_venture_, false);
  }

  void Grow(Tree& tree, size_t least_tokens, size_t most_tokens) {
    for (size_t tries = 0; tries < kTriesOfKnownStep; ++tries) {
      std::optional<Tree> next = mutator_.Step(tree, from_, dice_);
      if (!next || next->tokens().size() < least_tokens || !Fits(*next, most_tokens)) return;
      if (!Dares(*next, &tree)) continue;
      tree = std::move(*next);
      return;
    }
  }

  // With the prelude before it.
  std::optional<Tree> Declaration(size_t size) {
    std::optional<Tree> tree;
    if (dice_.Chance(kShareFromSeeds)) {
      tree = dice_.OneOf(seeds_.declarations());
    } else if (const std::optional<std::string> text = mutator_.WriteDeclaration(dice_)) {
      tree = seeds_.ParseLegal(seeds_.prelude() + *text + "\n");
    }
    const size_t most = module_.TokensBefore(from_) + size + kSpareTokens;
    if (!tree || !Fits(*tree, most) || !Dares(*tree, nullptr)) return std::nullopt;
    for (size_t steps = 1 + dice_.Below(kMostStepsPerDeclaration); steps > 0; --steps)
      Grow(*tree, 0, most);
    return tree;
  }

  // Where a declaration may not stand, a lenient grammar reads its keywords as names.
  bool EndsAlike(const Tree& longer, const Tree& declaration) const {
    const size_t own = declaration.tokens().size() - declaration.TokensBefore(from_);
    return seeds_.junctions() == nullptr ||
           (own <= longer.tokens().size() &&
            std::ranges::equal(
                std::span(longer.tokens()).last(own), std::span(declaration.tokens()).last(own), {},
                [&](NodeId id) { return longer[id].kind; },
                [&](NodeId id) { return declaration[id].kind; }));
  }

  bool Append(const std::optional<Tree>& declaration, bool may_leave_a_line = true) {
    if (!declaration) return false;
    const bool leaves_a_line =
        may_leave_a_line && module_.text().size() > from_ && dice_.Chance(0.5);
    std::optional<Tree> longer =
        seeds_.ParseLegal(fmt::format("{}{}{}", module_.text(), leaves_a_line ? "\n" : "",
                                      declaration->text().substr(from_)),
                          &module_);
    if (!longer || !Fits(*longer, SIZE_MAX) || !EndsAlike(*longer, *declaration)) return false;
    module_ = std::move(*longer);
    return true;
  }

  // By chance, they would hardly ever stand together.
  void AppendImports() {
    const Selector sorted = seeds_.language().profile().Combine(std::nullopt).unordered;
    std::vector<const Tree*> imports;
    for (const Tree& tree : seeds_.declarations()) {
      const NodeId last = tree.Children(kRoot).back();
      const auto own =
          std::ranges::subrange(std::ranges::lower_bound(tree.tokens(), last), tree.tokens().end());
      const auto items =
          std::ranges::count_if(own, [&](NodeId id) { return sorted.Encloses(tree, id); });
      // Around its sorted items, a declaration may have a keyword and two brackets.
      if (items > 0 && std::ssize(own) - items <= 3) imports.push_back(&tree);
    }
    for (size_t count = 2 + dice_.Below(kMostImports - 1); count > 0 && !imports.empty(); --count) {
      const auto drawn = imports.begin() + static_cast<ptrdiff_t>(dice_.Below(imports.size()));
      Append(**drawn, false);
      imports.erase(drawn);
    }
  }

  // Some lists get an item to a line, and a few other gaps a line break.
  Edits LineBreaks(const Seed& seed) {
    const Tree& tree = seed.tree();
    std::vector<bool> broken_lists(tree.size());
    for (NodeId id = kRoot; id < tree.size(); ++id)
      broken_lists[id] = dice_.Chance(kShareOfBrokenLists);
    Edits edits;
    for (const Gap& gap : seed.gaps()) {
      if (gap.has_newline || !gap.may_break || gap.span.begin <= from_ ||
          gap.around.right == kNoNode)
        continue;
      const bool closes = HasText(")]}", RightKind(tree, gap.around));
      const bool in_list = closes || HasText("([{,", LeftKind(tree, gap.around));
      if (!(in_list && broken_lists[gap.around.parent]) && !dice_.Chance(kShareOfBrokenGaps))
        continue;
      edits.push_back(
          {gap.span,
           fmt::format("\n{}{}", Indentation(seed.text(), gap.span.begin),
                       closes && !seed.language().profile().lines.hanging ? "" : "    ")});
    }
    return edits;
  }

  Sites Comments(const Seed& seed, const RecipeBook& book) {
    std::vector<const Recipe*> recipes;
    for (const CommentKind& kind : book.kinds()) {
      if (kind.directive.empty()) recipes.push_back(book.Find(kind.name));
    }
    Sites sites;
    for (uint32_t gap = 0; gap < seed.gaps().size() && !recipes.empty(); ++gap) {
      // A marker is unique only among so many.
      if (!dice_.Chance(settings_.comment_rate) || 2 * std::ssize(sites) >= kMaxMarkers) continue;
      if (const Site site{gap, dice_.OneOf(recipes)}; IsLegal(seed, site)) sites.push_back(site);
    }
    return sites;
  }

  const Mutator& mutator_;
  const SeedPieces& seeds_;
  const ModuleSettings& settings_;
  Dice dice_;
  const ByteOffset from_;  // Where the prelude ends.
  Tree module_;
  bool may_venture_;
};

}  // namespace

Module ModuleAt(const Mutator& mutator, const RecipeBook& book, const ModuleSettings& settings,
                uint32_t seed, uint32_t index) {
  if (mutator.pieces().declarations().empty()) {
    Fail("random modules of {} need a grammar, and a seed with a small declaration that parses",
         mutator.pieces().language().name());
  }
  return Builder(mutator, settings, Dice(seed, index)).Run(book, settings.size);
}

}  // namespace fuzzd
