// Tells regressions from old bugs, by replaying on an older build the inputs that fail on this one.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <set>
#include <span>
#include <vector>
#include "service/finding/replay.h"

namespace fuzzd {

// Thread-safe.
class RegressionFinder {
 public:
  RegressionFinder(SharedDatabase& db, const RunContext& context) : db_(db), context_(context) {}

  void CompareInBatches(Judges& ours, Judges& older, std::vector<Sighting> all,
                        const std::function<void(const Sighting&, Novelty)>& take);

  // Replays a batch of the build's hits on the reference, and stores the answers. Returns false if
  // there was none to take.
  bool CompareSomeHits(Judges& judges);

  // Stores the novelty of the findings that opened on this pin, where they have none.
  void CompareNewFindings(Judges& ours, Judges& older);

 private:
  std::vector<Novelty> Compare(Judges& ours, Judges& older, std::span<const Sighting> sightings);
  Novelty Verify(Judges& ours, Judges& older, const Sighting& sighting);

  SharedDatabase& db_;
  const RunContext& context_;
  std::atomic<bool> has_regression_ = false;
  std::mutex mutex_;
  std::set<int64_t> claimed_;
};

}  // namespace fuzzd
