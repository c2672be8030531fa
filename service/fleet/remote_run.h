// A run's target and lanes, set up on a worker. Thread-safe.
#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "service/fleet/blob_cache.h"
#include "service/lanes/pieces_supply.h"
#include "service/lanes/table.h"

namespace fuzzd {

class RemoteRun {
 public:
  // Throws, with the reason, if this machine would not give the coordinator's results.
  RemoteRun(const BlobCache& blobs, const std::string& setup_hash, const Stop& stop);

  const Target& target() const { return *target_; }
  JobResult Sweep(Judges& judges, const SweepOrder& order);

 private:
  std::unique_ptr<Target> Unpack(const ShippedBuild& build) const;
  std::shared_ptr<const Source> SourceFor(const SweepOrder& order, const Lane& lane,
                                          const ChunkOrder& chunk, std::string_view seed);

  const BlobCache& blobs_;
  const Stop& stop_;
  RunSetup setup_;
  const std::unique_ptr<Target> target_;
  const std::unique_ptr<CoverageReader> reader_;
  PiecesSupply pieces_;
  Lanes lanes_;
  std::mutex mutex_;
  std::deque<std::pair<std::string, std::shared_ptr<const Source>>> recent_sources_;
};

}  // namespace fuzzd
