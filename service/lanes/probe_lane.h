// A lane whose probes fill or vary the gaps of each seed, and are run in packs.
#pragma once

#include "generators/probe/generator.h"
#include "service/lanes/lane.h"

namespace fuzzd {

class ProbeLane : public Lane {
 public:
  using MakeGenerator = std::function<std::unique_ptr<Generator>(const Seed&, GeneratorOptions)>;

  ProbeLane(std::string lane, const LaneSettings& all, int default_weight, MakeGenerator make);

  std::unique_ptr<Source> Open(const SourceInput& input) const override;
  // Takes the labels of all such lanes, as they name sites and no lane.
  std::optional<Case> Rebuild(const SourceInput& input, Label& label,
                              const Strings& swept) const override;

 private:
  const MakeGenerator make_;
};

}  // namespace fuzzd
