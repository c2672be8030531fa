#include "service/session/lane_config.h"

#include "generators/base/error.h"
#include "service/store/hits.h"
#include "service/target/arguments.h"

namespace fuzzd {
namespace {

constexpr int64_t kMaxWeight = 1000;
constexpr int64_t kMaxNesting = 100'000;
constexpr int64_t kMaxBytes = 16 << 20;

void ReadRandom(const Table& lane, LaneSettings& settings) {
  lane.AllowOnly({"weight", "vary", "depth", "size", "comment_rate", "count"});
  ModuleSettings& modules = settings.modules;
  modules.depth = static_cast<int>(lane.Int("depth", modules.depth, 1, kMaxModuleDepth));
  modules.size = static_cast<int>(lane.Int("size", modules.size, 1, kMaxModuleSize));
  modules.comment_rate = lane.Real("comment_rate", modules.comment_rate, 0, 1);
  if (lane.Has("count")) settings.count = lane.Int("count", 0, 1, INT32_MAX);
}

void ReadCommand(const Table& lanes, const std::string& name, const Path& folder,
                 LaneSettings& settings) {
  const Table lane = lanes.Child(name);
  lane.AllowOnly({"weight", "vary", "command", "language"});
  const std::vector<LaneKind> bundled = Catalogue({});
  if (!IsPlainName(name) || name == kShrinkLane ||
      std::ranges::find(bundled, name, &LaneKind::name) != bundled.end())
    lanes.Reject(
        name, "a lane of your own needs a name of its own, of small letters, digits, '_' and '-'");
  const Strings command = AnchorCommand(lane.List("command"), folder);
  if (!HasText(Join(command, " "), "{seed}"))
    lane.Reject("command", "expected a command with {seed} in it");
  settings.commands[name] = {command, lane.String("language")};
}

void ReadSettings(const std::string& name, const Table& lane, LaneSettings& settings) {
  if (name == "pairs") {
    lane.AllowOnly({"weight", "vary", "cap"});
    settings.pairs_cap = lane.Int("cap", settings.pairs_cap, 0, INT32_MAX);
  } else if (name == "random") {
    ReadRandom(lane, settings);
  } else if (name == "matrix") {
    lane.AllowOnly({"weight", "vary", "constructs", "contexts", "variants"});
    settings.cells = {lane.List("constructs"), lane.List("contexts"), lane.List("variants")};
  } else if (name == "nesting") {
    lane.AllowOnly({"weight", "vary", "depth"});
    settings.nesting_depth = lane.Int("depth", settings.nesting_depth, 1, kMaxNesting);
  } else if (name == "size") {
    lane.AllowOnly({"weight", "vary", "bytes"});
    settings.size_bytes = lane.Int("bytes", settings.size_bytes, 100, kMaxBytes);
  } else if (name == "project") {
    lane.AllowOnly({"weight", "vary", "trials"});
    settings.trials = lane.Int("trials", settings.trials, 1, INT32_MAX);
  } else if (name == "libfuzzer") {
    lane.AllowOnly({"weight", "slice"});
    settings.slice = lane.Duration("slice", settings.slice);
  } else {
    lane.AllowOnly({"weight", "vary"});
  }
}

}  // namespace

void ReadLanes(const Table& lanes, const Path& folder, SweepOptions& sweep) {
  for (const std::string& name : lanes.Keys()) {
    const Table lane = lanes.Child(name);
    if (lane.Has("command")) ReadCommand(lanes, name, folder, sweep.settings);
    const int weight =
        lanes.Within(name, [&] { return FindLane(sweep.settings, name).default_weight; });
    if (!lane.Has("command")) ReadSettings(name, lane, sweep.settings);
    sweep.weights[name] = static_cast<int>(lane.Int("weight", weight, 0, kMaxWeight));
    sweep.vary[name] = lane.List("vary");
  }
}

}  // namespace fuzzd
