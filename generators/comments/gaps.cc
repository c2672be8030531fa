#include "generators/comments/gaps.h"

#include <set>
#include <vector>

#include "generators/base/long_work.h"

namespace fuzzd {
namespace {

// Each of these costs as much as a whole pack, so a seed has one for so many gaps, within bounds.
constexpr size_t kGapsPerUnpackable = 16;
constexpr size_t kMinUnpackable = 4;
constexpr size_t kMaxUnpackable = 40;

// Under each kind of node before in each context, and on a line of its own before its other forms.
void AddUnpackable(const Seed& seed, const std::vector<const Recipe*>& recipes, ProbeList& list) {
  std::set<uint32_t> contexts;
  std::set<std::string_view> parents;
  std::vector<std::pair<int, Site>> ranked;
  for (uint32_t index = 0; index < seed.gaps().size(); ++index) {
    const Gap& gap = seed.gaps()[index];
    if (!contexts.insert(gap.context).second) continue;
    const bool new_parent = parents.insert(seed.tree()[gap.around.parent].kind).second;
    for (const Recipe* recipe : recipes) {
      if (recipe->MayBePacked() || !IsLegal(seed, {index, recipe})) continue;
      const bool own_line = recipe->comments[0].place == Place::kOwnLine;
      ranked.emplace_back((new_parent ? 0 : 2) + (own_line ? 0 : 1), Site{index, recipe});
    }
  }
  std::ranges::stable_sort(ranked, {}, &std::pair<int, Site>::first);
  ranked.resize(std::min(ranked.size(), std::clamp(seed.gaps().size() / kGapsPerUnpackable,
                                                   kMinUnpackable, kMaxUnpackable)));
  for (const auto& [rank, site] : ranked) list.Add(site);
}

std::unique_ptr<Generator> InEveryGap(const Seed& seed, const RecipeBook& book,
                                      const Strings& names) {
  std::vector<const Recipe*> recipes;
  for (const std::string& name : names) {
    if (const Recipe* recipe = book.Find(name)) recipes.push_back(recipe);
  }
  const LongWork work;
  auto list = std::make_unique<ProbeList>(seed);
  for (uint32_t index = 0; index < seed.gaps().size(); ++index) {
    work.Check();
    const Gap& gap = seed.gaps()[index];
    std::vector<Edits> rendered;
    for (const Recipe* recipe : recipes) {
      if (!recipe->MayBePacked()) continue;
      if (gap.around.left == kNoNode) {
        // With nothing to trail, different recipes can give the same bytes.
        const Edits edits = Render(seed, {{index, recipe}});
        if (Contains(rendered, edits)) continue;
        rendered.push_back(edits);
      }
      list->Add({index, recipe});
    }
  }
  list->PutNewContextsFirst();
  list->Interleave();
  // Last, so that they have blocks of their own, which wait if other seeds had the same places.
  AddUnpackable(seed, recipes, *list);
  return list;
}

}  // namespace

std::unique_ptr<Generator> MakeGapsGenerator(const Seed& seed, const GeneratorOptions& options) {
  Strings names;
  for (const CommentKind& kind : options.book->kinds()) names.push_back(kind.name);
  return InEveryGap(seed, *options.book, names);
}

std::unique_ptr<Generator> MakeRunsGenerator(const Seed& seed, const GeneratorOptions& options) {
  return InEveryGap(seed, *options.book,
                    {"blockx2", "linex2", "line-ownx2", "block+line", "line+block", "block+multi",
                     "line-own+block-own", "linex3"});
}

}  // namespace fuzzd
