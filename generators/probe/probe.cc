#include "generators/probe/probe.h"

#include "generators/base/error.h"
#include "generators/probe/render.h"

namespace fuzzd {
namespace {

constexpr std::string_view kPairPrefix = "pair:";
constexpr std::string_view kPackPrefix = "pack:";

Strings RecipeNames(std::string_view kind) {
  if (kind.starts_with(kPairPrefix)) return Split(kind.substr(kPairPrefix.size()), '+');
  if (kind.starts_with(kPackPrefix)) return Split(kind.substr(kPackPrefix.size()), '/');
  return {std::string(kind)};
}

}  // namespace

bool IsLegal(const Seed& seed, Site site) {
  const Gap& gap = seed.gaps()[site.gap];
  return gap.may_break || !AddsLineBreak(gap, *site.recipe);
}

uint32_t UnitOf(const Seed& seed, Site site) {
  const Gap& gap = seed.gaps()[site.gap];
  return GoesAtGapEnd(gap, *site.recipe) ? gap.right_unit : gap.left_unit;
}

Edits Render(const Seed& seed, const Sites& sites) {
  Edits edits;
  int markers = 0;
  for (const Site& site : sites) {
    const Gap& gap = seed.gaps()[site.gap];
    if (site.recipe->variation == Variation::kNone) {
      edits.push_back(RenderComments(seed, gap, *site.recipe, markers));
    } else {
      const Edits varied = RenderVariation(seed, gap, site.recipe->variation);
      edits.insert(edits.end(), varied.begin(), varied.end());
    }
  }
  return edits;
}

Label NameProbe(const Seed& seed, const Sites& sites) {
  if (sites.empty()) return {.kind = std::string(kCorpusKind), .offsets = {0}};
  Label label;
  Strings names;
  bool pair = sites.size() == 2;
  for (const Site& site : sites) {
    names.push_back(site.recipe->name);
    label.offsets.push_back(seed.gaps()[site.gap].span.begin);
    pair = pair && site.recipe->comments.size() == 1;
  }
  if (sites.size() == 1) {
    label.kind = names[0];
  } else {
    label.kind = std::string(pair ? kPairPrefix : kPackPrefix) + Join(names, pair ? "+" : "/");
  }
  return label;
}

Sites FindProbe(const Seed& seed, const RecipeBook& book, const Label& label) {
  if (label.kind == kCorpusKind) return {};
  const Strings names = RecipeNames(label.kind);
  if (names.size() != label.offsets.size()) {
    Fail<NotFound>("{} needs {}", label.ToString(), Count(std::ssize(names), "offset"));
  }
  Sites sites;
  for (size_t i = 0; i < names.size(); ++i) {
    const Recipe* recipe = book.Find(names[i]);
    if (recipe == nullptr) {
      Fail<NotFound>("{}: there is no probe kind '{}' for {}", label.ToString(), names[i],
                     seed.language().name());
    }
    if (names.size() > 1 && CoversWholeFile(recipe->variation)) {
      Fail<NotFound>("{}: '{}' covers the whole file, so it stands alone", label.ToString(),
                     names[i]);
    }
    const std::optional<uint32_t> gap = seed.GapAt(label.offsets[i]);
    if (!gap || (!sites.empty() && sites.back().gap >= *gap)) {
      Fail<NotFound>("{}: there is no gap to probe at byte {}", label.ToString(), label.offsets[i]);
    }
    sites.push_back({*gap, recipe});
  }
  return sites;
}

}  // namespace fuzzd
