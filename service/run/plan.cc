// Which lanes a run has, and under which options.
#include <algorithm>

#include "service/run/sweeper.h"
#include "service/target/covering.h"

namespace fuzzd {

std::string ObjectionTo(const Lane& lane, const TargetLanguage& lang) {
  if (lang.spec().libfuzzer && !lane.runs_libfuzzer)
    return "it is a libFuzzer binary, which prints no output";
  return lane.Objection(lang);
}

Lanes ChooseLanes(const Target& target, const SweepOptions& options, bool has_coverage) {
  Lanes lanes;
  std::string why_none = "every lane has the weight 0";
  for (const auto& lane : MakeLanes(options.settings)) {
    const bool is_named = Contains(options.lanes, lane->name);
    if (!is_named && (!options.lanes.empty() || lane->weight == 0)) continue;
    const auto suits = [&](const auto& lang) { return ObjectionTo(*lane, *lang).empty(); };
    if (std::ranges::none_of(target.languages(), suits)) {
      if (!is_named) continue;
      Fail("the lane {} does not suit {}: {}", lane->name, target.spec().name,
           ObjectionTo(*lane, *target.languages()[0]));
    }
    if (lane->is_guided && !has_coverage) {
      if (!is_named) continue;
      Fail(
          "the lane {} does not suit {}: it has no coverage; docs/formatters.md says how to give "
          "it "
          "that",
          lane->name, target.spec().name);
    }
    if (lane->is_endless && !options.allows_endless) {
      why_none = fmt::format("the lane {} has no end; give it a budget with --for{}", lane->name,
                             lane->runs_libfuzzer || lane->is_guided ? "" : ", or a --count");
      if (is_named) throw Error(why_none);
      continue;
    }
    lanes.push_back(lane);
  }
  if (lanes.empty()) throw Error(why_none);
  return lanes;
}

std::map<std::string, std::string> LanesLeftOut(const Target& target, const SweepOptions& options,
                                                const Lanes& chosen) {
  std::map<std::string, std::string> reasons;
  if (!options.lanes.empty() || target.spec().libfuzzer) return reasons;
  for (const auto& lane : MakeLanes(options.settings)) {
    const auto is_it = [&](const auto& one) { return one->name == lane->name; };
    if (lane->weight == 0 || lane->runs_libfuzzer || std::ranges::any_of(chosen, is_it)) continue;
    std::string& why = reasons[lane->name] = ObjectionTo(*lane, *target.languages()[0]);
    if (why.empty())
      why = lane->is_endless && !options.allows_endless ? "it has no end, and so needs --for"
                                                        : "the target has no coverage";
  }
  return reasons;
}

bool IsGuided(const Lanes& lanes) { return std::ranges::any_of(lanes, &Lane::is_guided); }

bool ReadsFiles(const Lanes& lanes) {
  return std::ranges::any_of(lanes,
                             [](const auto& lane) { return lane->scope != Scope::kLanguage; });
}

std::vector<Choice> ChoicesFor(const Target& target, const SweepOptions& options,
                               const Lane& lane) {
  const Options& declared = target.spec().options;
  const Strings& names = options.vary.empty() ? lane.vary : options.vary;
  std::vector<Choice> choices =
      lane.varies_options
          ? std::vector<Choice>()
          : CoverValues(declared.ValuesIn(Contains(names, "all") ? declared.Names() : names));
  choices.insert(choices.begin(), Choice());
  return choices;
}

}  // namespace fuzzd
