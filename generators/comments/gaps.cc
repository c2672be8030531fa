#include "generators/comments/gaps.h"

#include <vector>

namespace fuzzd {
namespace {

std::unique_ptr<Generator> InEveryGap(const Seed& seed, const RecipeBook& book,
                                      const Strings& names) {
  std::vector<const Recipe*> recipes;
  for (const std::string& name : names) {
    if (const Recipe* recipe = book.Find(name)) recipes.push_back(recipe);
  }
  auto list = std::make_unique<ProbeList>(seed);
  std::vector<bool> seen(seed.contexts().size());
  for (uint32_t index = 0; index < seed.gaps().size(); ++index) {
    const Gap& gap = seed.gaps()[index];
    std::vector<Edits> rendered;
    for (const Recipe* recipe : recipes) {
      if (!recipe->MayBePacked() && seen[gap.context]) continue;
      if (gap.around.left == kNoNode) {
        // With nothing to trail, different recipes can give the same bytes.
        const Edits edits = Render(seed, {{index, recipe}});
        if (Contains(rendered, edits)) continue;
        rendered.push_back(edits);
      }
      list->Add({index, recipe});
    }
    seen[gap.context] = true;
  }
  list->PutNewContextsFirst();
  list->Interleave();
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
