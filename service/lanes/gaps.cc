// The lanes of comments and whitespace, and that of the files as they are.
#include "generators/comments/gaps.h"
#include "generators/comments/pairs.h"
#include "generators/whitespace/whitespace.h"
#include "service/lanes/probe_lane.h"

namespace fuzzd {
namespace {

// One probe: the seed as it is.
class CorpusGenerator : public Generator {
 public:
  uint64_t size() const override { return 1; }
  Sites At(uint64_t /*index*/) const override { return {}; }
  uint64_t illegal() const override { return 0; }
};

std::unique_ptr<Lane> WithoutSettings(const std::string& name, const LaneSettings& settings,
                                      int weight, ProbeLane::MakeGenerator make) {
  settings.Of(name).AllowOnly({"weight", "vary"});
  return std::make_unique<ProbeLane>(name, settings, weight, std::move(make));
}

}  // namespace

std::unique_ptr<Lane> MakeCorpusLane(const LaneSettings& settings) {
  auto lane = WithoutSettings("corpus", settings, 1,
                              [](const auto&...) { return std::make_unique<CorpusGenerator>(); });
  lane->packs = lane->has_ground = false;
  lane->goes_first = true;
  return lane;
}

std::unique_ptr<Lane> MakeGapsLane(const LaneSettings& settings) {
  auto lane = WithoutSettings("gaps", settings, 4, MakeGapsGenerator);
  lane->version = 2;
  return lane;
}

std::unique_ptr<Lane> MakeRunsLane(const LaneSettings& settings) {
  return WithoutSettings("runs", settings, 1, MakeRunsGenerator);
}

std::unique_ptr<Lane> MakeWhitespaceLane(const LaneSettings& settings) {
  return WithoutSettings("whitespace", settings, 1, MakeWhitespaceGenerator);
}

std::unique_ptr<Lane> MakePairsLane(const LaneSettings& settings) {
  const Table table = settings.Of("pairs");
  table.AllowOnly({"weight", "vary", "cap"});
  const int64_t cap = table.Int("cap", GeneratorOptions().pairs_cap, 0, INT32_MAX);
  auto lane = std::make_unique<ProbeLane>("pairs", settings, 2,
                                          [cap](const Seed& seed, GeneratorOptions options) {
                                            options.pairs_cap = cap;
                                            return MakePairsGenerator(seed, options);
                                          });
  lane->cursor_key = fmt::format("cap {}", cap);
  return lane;
}

}  // namespace fuzzd
