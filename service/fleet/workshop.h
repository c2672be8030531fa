// A run's target and lanes, set up on a worker. Thread-safe.
#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "service/fleet/stash.h"
#include "service/sweep/catalogue.h"
#include "service/sweep/material_supply.h"

namespace fuzzd {

class Workshop {
 public:
  // Throws, with the reason, if this machine would not give the coordinator's results.
  Workshop(const Stash& stash, const std::string& kit_hash, const Stop& stop);

  Variants& variants() { return variants_; }
  std::vector<ChunkResult> Sweep(Workbench& bench, const SweepOrder& order);

 private:
  std::unique_ptr<Target> Unpack(const ShippedBuild& build) const;
  std::shared_ptr<const Source> SourceFor(const SweepOrder& order, const LaneKind& kind,
                                          const ChunkOrder& chunk, std::string_view seed);

  const Stash& stash_;
  const Stop& stop_;
  Kit kit_;
  const std::unique_ptr<Target> target_;
  const std::unique_ptr<Target> against_;
  Variants variants_;
  MaterialSupply materials_;
  std::mutex mutex_;
  std::deque<std::pair<std::string, std::shared_ptr<const Source>>> recent_sources_;
};

}  // namespace fuzzd
