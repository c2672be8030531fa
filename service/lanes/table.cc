#include "service/lanes/table.h"

#include "service/target/arguments.h"

namespace fuzzd {

LaneFactory MakeCorpusLane, MakeGapsLane, MakeRunsLane, MakePairsLane, MakeWhitespaceLane,
    MakeParensLane, MakeLiteralsLane, MakeNamesLane, MakeOptionalLane, MakeWidthLane,
    MakeDirectivesLane, MakeRangeLane, MakeOptionsLane, MakeRandomLane, MakeMatrixLane,
    MakeBrokenLane, MakeNestingLane, MakeSizeLane, MakeProjectLane, MakeGuidedLane,
    MakeLibFuzzerLane;
std::unique_ptr<Lane> MakeCommandLane(const std::string& name, const LaneSettings& settings);

Lanes MakeLanes(const LaneSettings& settings) {
  Lanes lanes;
  for (LaneFactory* make :
       {MakeCorpusLane,     MakeGapsLane,     MakeRunsLane,    MakePairsLane,    MakeWhitespaceLane,
        MakeParensLane,     MakeLiteralsLane, MakeNamesLane,   MakeOptionalLane, MakeWidthLane,
        MakeDirectivesLane, MakeRangeLane,    MakeOptionsLane, MakeRandomLane,   MakeMatrixLane,
        MakeBrokenLane,     MakeNestingLane,  MakeSizeLane,    MakeProjectLane,  MakeGuidedLane,
        MakeLibFuzzerLane})
    lanes.push_back(make(settings));
  for (const auto& [name, command] : settings.commands)
    lanes.push_back(MakeCommandLane(name, settings));
  return lanes;
}

LaneSettings ReadLaneSettings(const Table& lanes, const Path& folder) {
  LaneSettings settings;
  const Lanes bundled = MakeLanes({});
  for (const std::string& name : lanes.Keys()) {
    const Table& table = settings.tables[name] = lanes.Child(name);
    if (!table.Has("command")) {
      lanes.Within(name, [&] { return FindLane({}, name); });
      continue;
    }
    if (!IsPlainName(name) || name == kShrinkLane ||
        std::ranges::count(bundled, name, &Lane::name) > 0)
      lanes.Reject(
          name,
          "a lane of your own needs a name of its own, of small letters, digits, '_' and '-'");
    settings.commands[name] = AnchorCommand(table.List("command"), folder);
  }
  MakeLanes(settings);  // Each checks its table.
  return settings;
}

std::shared_ptr<const Lane> FindLane(const LaneSettings& settings, std::string_view name) {
  Strings names;
  for (const auto& lane : MakeLanes(settings)) {
    if (lane->name == name) return lane;
    names.push_back(lane->name);
  }
  Fail("there is no lane '{}'; the lanes are {}", name, Join(names, ", "));
}

const Relation* ParseRelation(std::string_view name) {
  static const std::vector<const Relation*> kRelations = [] {
    std::vector all = {&Relation::kNone, &Relation::kComments, &Relation::kWhitespace};
    for (const auto& lane : MakeLanes({}))
      all.insert(all.end(), lane->relations.begin(), lane->relations.end());
    return all;
  }();
  Strings names;
  for (const Relation* relation : kRelations) {
    if (relation->name == name) return relation;
    names.emplace_back(relation->name);
  }
  Fail("there is no relation '{}'; expected one of {}", name, Join(names, ", "));
}

}  // namespace fuzzd
