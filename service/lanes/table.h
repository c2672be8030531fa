// All lanes, the users' own included.
#pragma once

#include <memory>
#include <vector>

#include "service/lanes/lane.h"

namespace fuzzd {

using Lanes = std::vector<std::shared_ptr<const Lane>>;

// The lane of a hit that shrinking came across. It is not a probe.
inline constexpr std::string_view kShrinkLane = "shrink";

// From the config's [lane] table. Paths in commands are relative to `folder`.
LaneSettings ReadLaneSettings(const Table& lanes, const Path& folder);
Lanes MakeLanes(const LaneSettings& settings);

// These throw for an unknown name.
std::shared_ptr<const Lane> FindLane(const LaneSettings& settings, std::string_view name);
const Relation* ParseRelation(std::string_view name);

}  // namespace fuzzd
