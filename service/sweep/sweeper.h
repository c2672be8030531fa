// Shares the time among lanes: hands out their jobs, and takes the results back. Thread-safe.
#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <optional>

#include "service/oracle/workbench.h"
#include "service/sweep/lane.h"
#include "service/sweep/material_supply.h"
#include "service/sweep/seed_supply.h"

namespace fuzzd {

enum class Half : uint8_t { kBoth, kWritten, kFormatted };
Half ParseHalf(std::string_view name);

// In a list of options to vary.
inline constexpr std::string_view kAllOptions = "all";

struct SweepOptions {
  Strings paths;
  Strings lanes;                        // Empty for all that have a weight and suit the target.
  std::map<std::string, int> weights;   // Where they differ from the default.
  std::map<std::string, Strings> vary;  // By lane, the options to vary.
  LaneSettings settings;
  bool exact = false;
  Half half = Half::kBoth;

  Path state;
  bool allows_endless = true;  // Only a budget can end those lanes.
  bool skips_set_aside = false;
  bool shrinks_along = false;  // If so, those wait whenever shrinking falls behind them.
};

struct SweepCounts {
  int64_t probes = 0;
  int64_t skipped = 0;
  int64_t quarantined = 0;  // Among the skipped.
  int64_t hits = 0;
  int64_t reference_failed = 0;
  int64_t earlier_probes = 0;  // At least these were judged by earlier runs, in the same cursors.
  FileCounts files;
  Edges edges;
};

class Sweeper {
 public:
  Sweeper(SharedDatabase& db, const RunContext& context, const Variants& variants,
          SweepOptions options, const Stop& stop);

  // A job that takes no more than about `longest`. Empty if there is none to start now.
  std::optional<Job> Take(Workbench& bench, Seconds longest);
  // `speed` is that of the machine that ran it, against those that jobs are cut for. `crowd` is
  // the number of threads that run jobs and do not cut them.
  void Finish(const Job& job, std::span<const ChunkResult> results, Seconds time, double speed = 1,
              int crowd = 1);
  // Its cursors stop at it, and the sweep is not complete.
  void SetAside(const Job& job, const Strings& workers);

  // What it takes to make the same sources elsewhere.
  const LaneSettings& settings() const { return options_.settings; }
  bool IsPacked(const LaneKind& kind) const { return kind.packs && !options_.exact; }
  bool Sweeps(const Dialect& dialect) const;
  const Strings& SampleOfCorpus(const Dialect& dialect) { return materials_.Sample(dialect); }

  // Every cursor that has an end is at it.
  bool IsComplete() const;
  // A lane without an end is being swept, or is waiting for the shrinking.
  bool GoesOn() const;
  SweepCounts counts() const;
  // Throws if the target formatted next to nothing.
  void CheckHealth() const { supply_.CheckAtEnd(); }

 private:
  void AddLanes(const LaneKind& kind, const Choice& choice, double weight);
  void Register(Lane& lane, const Dialect& dialect, int64_t corpus_bytes);
  int64_t BytesOf(const Dialect& dialect) const;
  std::vector<uint32_t> OrderFor(const LaneKind& kind);
  Lane* PickLane();
  bool IsAhead(const Lane& lane);
  std::vector<int64_t> SeedsFor(const LaneKind& kind, const FileSeeds& seeds) const;
  std::shared_ptr<const Source> MakeSource(const Lane& lane, const Dialect& dialect,
                                           std::string_view seed);
  void Open(Lane& lane, Judges& judges, std::unique_lock<std::mutex>& lock);
  void OpenFiles(Lane& lane, Judges& judges, std::span<const uint32_t> claimed);
  void OpenLanguage(Lane& lane, const Dialect& dialect);
  bool IsFinished(CursorKey key);
  void OpenCursor(Lane& lane, Cursor cursor);
  void CountUnfinished(const Lane& lane, int64_t change);

  SharedDatabase& db_;
  const RunContext& context_;
  const Target& target_;
  const Target* against_;
  const SweepOptions options_;
  const Stop& stop_;
  const std::vector<LaneKind> kinds_;
  SeedSupply supply_;
  MaterialSupply materials_;
  std::deque<Lane> lanes_;
  std::map<std::pair<const Lane*, const Dialect*>, int64_t> lane_ids_;

  mutable std::mutex mutex_;
  std::condition_variable opened_;
  int opening_ = 0;          // Threads that are opening files.
  int opening_endless_ = 0;  // An opening that a stop cut short stays counted.
  // Of lanes with an end: the indices that are out or set aside, and the jobs that are being
  // filled.
  int64_t unfinished_ = 0;
  size_t files_per_claim_ = 1;
  Seconds job_time_{1};
  SweepCounts counts_;
};

}  // namespace fuzzd
