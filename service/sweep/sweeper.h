// Shares the time among lanes, and commits what their chunks find. Thread-safe.
#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include "service/oracle/judge.h"
#include "service/store/database.h"
#include "service/sweep/lane.h"
#include "service/sweep/seed_supply.h"

namespace fuzzd {

enum class Half : uint8_t { kBoth, kWritten, kFormatted };
Half ParseHalf(std::string_view name);

struct SweepOptions {
  Strings paths;
  Strings lanes;                       // Empty for all that have a weight.
  std::map<std::string, int> weights;  // Where they differ from the default.
  bool exact = false;
  int64_t pairs_cap = GeneratorOptions().pairs_cap;
  Half half = Half::kBoth;
  std::optional<uint64_t> seed;  // Fixes the order of the files.
};

struct SweepCounts {
  int64_t probes = 0;
  int64_t skipped = 0;
  int64_t hits = 0;
  int64_t reference_failed = 0;
  int64_t earlier_probes = 0;  // At least these were judged by earlier runs, in the same cursors.
  FileCounts files;
};

class Sweeper {
 public:
  // `against` is the build to report drift from, or null.
  Sweeper(SharedDatabase& db, const RunContext& context, const Target& target,
          const Target* against, SweepOptions options, const Stop& stop);

  // Runs and commits one job, which takes no more than about `longest`. Returns false if there is
  // none left to start.
  bool Step(Judges& judges, Seconds longest);
  // Every cursor is at its end.
  bool IsComplete() const;
  SweepCounts counts() const;
  // Throws if the target formatted next to nothing.
  void CheckHealth() const { supply_.CheckAtEnd(); }

 private:
  void AddLane(const LaneType& type, int weight, const Target& target, const Target* against);
  std::vector<uint32_t> OrderFor(const LaneType& type);
  Lane* PickLane();
  bool IsPacked(const LaneType& type) const { return type.packs && !options_.exact; }
  std::vector<int64_t> SeedsFor(const LaneType& type, const FileSeeds& seeds) const;
  void OpenFiles(Lane& lane, Judges& judges, std::unique_lock<std::mutex>& lock);
  void OpenCursor(Lane& lane, const CorpusFile& file, int64_t seed);
  bool Commit(const Lane& lane, const Job& job, const std::vector<ChunkResult>& results,
              Seconds time);

  SharedDatabase& db_;
  const RunContext& context_;
  const SweepOptions options_;
  const Stop& stop_;
  SeedSupply supply_;
  std::deque<Lane> lanes_;
  std::map<std::pair<const LaneType*, const Dialect*>, int64_t> lane_ids_;

  mutable std::mutex mutex_;
  std::condition_variable opened_;
  int opening_ = 0;     // Threads that are opening files.
  int unfinished_ = 0;  // Steps that were started and not committed.
  size_t files_per_claim_ = 1;
  Seconds job_time_{1};
  SweepCounts counts_;
};

}  // namespace fuzzd
