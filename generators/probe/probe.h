// A probe is a list of sites in one seed. So is a pack: the sites of several probes together.
#pragma once

#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <string_view>

#include "generators/base/edit.h"
#include "generators/probe/label.h"
#include "generators/probe/recipe.h"
#include "generators/syntax/seed.h"

namespace fuzzd {

struct Site {
  uint32_t gap = 0;  // An index into Seed::gaps().
  const Recipe* recipe = nullptr;

  bool operator==(const Site&) const = default;
};

// In the order of their gaps. With none, the probe is the seed as it is.
using Sites = absl::InlinedVector<Site, 2>;

inline constexpr std::string_view kCorpusKind = "corpus";

// Whether the gap can hold the recipe, as far as the profile's line rules tell.
bool IsLegal(const Seed& seed, Site site);
uint32_t UnitOf(const Seed& seed, Site site);

// The edits that turn the seed into the probe; for comments, one for each site.
Edits Render(const Seed& seed, const Sites& sites);

// The label's kind and offsets; the caller adds the path and hash.
Label NameProbe(const Seed& seed, const Sites& sites);
// The inverse of NameProbe. Throws NotFound if the seed has no such probe.
Sites FindProbe(const Seed& seed, const RecipeBook& book, const Label& label);

}  // namespace fuzzd
