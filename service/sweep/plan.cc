#include "service/sweep/plan.h"

#include <algorithm>

#include "generators/base/error.h"

namespace fuzzd {

std::vector<LaneKind> ChooseLanes(const Target& target, const SweepOptions& options) {
  std::vector<LaneKind> kinds;
  std::string why_none = "every lane has the weight 0";
  for (LaneKind& kind : Catalogue(options.settings)) {
    const bool is_named = Contains(options.lanes, kind.name);
    if (options.weights.contains(kind.name)) kind.default_weight = options.weights.at(kind.name);
    if (!is_named && (!options.lanes.empty() || kind.default_weight == 0)) continue;
    const auto suits = [&](const auto& dialect) {
      return kind.Objection(*dialect, options.settings).empty();
    };
    if (std::ranges::none_of(target.dialects(), suits)) {
      if (!is_named) continue;
      Fail("the lane {} does not suit {}: {}", kind.name, target.spec().name,
           kind.Objection(*target.dialects()[0], options.settings));
    }
    if (kind.is_endless && !options.allows_endless) {
      why_none = fmt::format("the lane {} has no end; give it a budget with --for{}", kind.name,
                             target.spec().libfuzzer ? "" : ", or a --count");
      if (is_named) throw Error(why_none);
      continue;
    }
    kind.default_weight = std::max(kind.default_weight, 1);
    kinds.push_back(std::move(kind));
  }
  if (kinds.empty()) throw Error(why_none);
  return kinds;
}

bool ReadsFiles(const std::vector<LaneKind>& kinds) {
  return std::ranges::any_of(kinds,
                             [](const LaneKind& kind) { return kind.scope != Scope::kLanguage; });
}

std::vector<Choice> ChoicesFor(const Target& target, const SweepOptions& options,
                               const LaneKind& kind) {
  const Options& declared = target.spec().options;
  Strings names = options.vary.contains(kind.name) ? options.vary.at(kind.name) : Strings();
  if (Contains(names, kAllOptions)) names = declared.Names();
  std::vector<Choice> choices = declared.Cover(names);
  choices.insert(choices.begin(), Choice());
  return choices;
}

}  // namespace fuzzd
