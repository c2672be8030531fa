#include "service/lanes/sites.h"

#include <fmt/core.h>

#include "generators/base/hash.h"

namespace fuzzd {
namespace {

const Relation* RelationOf(const Sites& sites) {
  if (sites.empty()) return &Relation::kNone;
  return sites[0].recipe->comments.empty() ? &Relation::kWhitespace : &Relation::kComments;
}

}  // namespace

Case MakeCase(const Seed& seed, const Sites& sites) {
  if (sites.empty()) return {std::string(seed.text())};
  return {Splice(seed.text(), Render(seed, sites)), std::string(seed.text()), RelationOf(sites)};
}

Hit MakeHit(const Seed& seed, const Sites& sites, const Violation& violation) {
  return {NameProbe(seed, sites),
          Render(seed, sites),
          RelationOf(sites),
          violation,
          sites.empty() ? "" : ContextOf(seed, sites[0]),
          GroupKey(violation, PlaceOf(seed, sites))};
}

const std::string& ContextOf(const Seed& seed, Site site) {
  return seed.contexts()[seed.gaps()[site.gap].context];
}

// With two gaps, only the first one's context counts, or the groups would be without number.
std::string PlaceOf(const Seed& seed, const Sites& sites) {
  if (sites.empty()) return fmt::format("file {:016x}", Hash64(seed.text()));
  const std::string kind = NameProbe(seed, sites).kind;
  if (CoversWholeFile(sites[0].recipe->variation)) {
    return fmt::format("{} file {:016x}", kind, Hash64(seed.text()));
  }
  return fmt::format("{} in {}", kind.substr(0, kind.starts_with("pack:") ? 4 : kind.size()),
                     ContextOf(seed, sites[0]));
}

}  // namespace fuzzd
