// Shares the time among lanes: hands out their jobs, and takes the results back. Thread-safe.
#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <optional>

#include "service/lanes/pieces_supply.h"
#include "service/lanes/table.h"
#include "service/run/lane_queue.h"
#include "service/run/seed_supply.h"
#include "service/run/session.h"

namespace fuzzd {

enum class Half : uint8_t { kBoth, kWritten, kFormatted };
inline constexpr std::array kHalfNames = {"both", "written", "formatted"};
constexpr EnumNames NamesOf(Half /*any*/) { return {"half", kHalfNames}; }

struct SweepOptions {
  Strings paths;
  Strings lanes;  // Empty for all that have a weight and suit the target.
  Strings vary;   // The options to vary, in place of those that each lane names.
  LaneSettings settings;
  bool exact = false;
  Half half = Half::kBoth;

  std::optional<Clock::time_point> end;  // Of the budget.
  bool allows_endless = true;            // Only a budget can end those lanes.
  bool skips_set_aside = false;
  bool shrinks_along = false;  // If so, those wait whenever shrinking falls behind them.
  bool keeps_up = false;       // If so, the others do too.
};

struct SweepCounts {
  int64_t probes = 0;
  int64_t skipped = 0;
  int64_t quarantined = 0;  // Among the skipped.
  int64_t hits = 0;
  int64_t reference_failed = 0;
  int64_t earlier_probes = 0;  // At least these were judged by earlier runs, in the same cursors.
  Seconds time{};              // Of the jobs, over all threads.
  FileCounts files;
  Edges edges;
  std::map<std::string, std::string> idle_lanes;  // Why each has made no probes.
};

class Sweeper {
 public:
  Sweeper(Session& session, SweepOptions options);

  // A job that takes no more than about `longest`. Empty if there is none to start now.
  std::optional<Job> Take(Judges& judges, Seconds longest);
  // Does a job on this thread.
  void Run(Judges& judges, const Job& job);
  // For one that was done elsewhere. `speed` is that of the machine that ran it, against those that
  // jobs are cut for. `crowd` is the number of threads that run jobs and do not cut them.
  void Finish(const Job& job, JobResult result, Seconds time, double speed = 1, int crowd = 0);
  Guidance GuidanceFor(const Job& job) const;
  // A lane's share of the time includes what its hits will take to triage.
  void SetTimePerGroup(Seconds time);
  // That of the run's threads on all but jobs, which the time for reading coverage is a share of
  // too.
  void SetOtherTime(Seconds time);
  Seconds TimeWorked() const;
  void Reward(const std::vector<Discovery>& discoveries);
  // Until every file has been formatted as it is, or much of the budget is spent.
  bool IsGoingOverFiles() const;
  // Its cursors stop at it, and the sweep is not complete.
  void SetAside(const Job& job, const Strings& workers);

  // What it takes to make the same sources elsewhere.
  const LaneSettings& settings() const { return options_.settings; }
  bool IsPacked(const Lane& lane) const { return lane.packs && !options_.exact; }
  bool Sweeps(const TargetLanguage& lang) const;
  const Strings& SampleOfCorpus(const TargetLanguage& lang) { return pieces_.Sample(lang); }

  // Some probe may have run under other options than the target's own.
  bool VariesOptions() const;
  // Every cursor that has an end is at it.
  bool IsComplete() const;
  // A lane has more to do, now or once its hits are shrunk.
  bool HasMore() const;
  // A lane without an end is being swept, or is waiting for the shrinking.
  bool GoesOn() const;
  SweepCounts counts() const;
  // Throws if the target formatted next to nothing.
  void CheckHealth() const { supply_.CheckAtEnd(); }

 private:
  void AddQueues(const Lane& lane, const Choice& choice, double weight);
  void Register(LaneQueue& queue, const TargetLanguage& lang, int64_t corpus_bytes);
  int64_t BytesOf(const TargetLanguage& lang) const;
  void LoadKeptPrograms();
  void AddKept(const std::vector<NewSeed>& seeds);
  std::vector<Portion> OrderFor(const Lane& lane);
  bool GoesFirst(const LaneQueue& queue) const;
  LaneQueue* PickQueue();
  bool IsAhead(const LaneQueue& queue);
  std::vector<int64_t> SeedsFor(const Lane& lane, const FileSeeds& seeds) const;
  std::shared_ptr<const Source> MakeSource(const LaneQueue& queue, const TargetLanguage& lang,
                                           std::string_view seed);
  void Open(LaneQueue& queue, Judges& judges, std::unique_lock<std::mutex>& lock);
  void OpenFiles(LaneQueue& queue, Judges& judges, std::vector<Portion> claimed,
                 bool only_one_seed);
  void OpenSeed(LaneQueue& queue, const CorpusFile& file, int64_t seed, Choice choice);
  Choice ChoiceOf(const LaneQueue& queue, Judges& judges, const TargetLanguage& lang);
  void OpenLanguage(LaneQueue& queue, Judges& judges, const TargetLanguage& lang);
  bool IsFinished(const Lane& lane, CursorKey key);
  std::string WhyIdle(const Lane& lane) const;
  void OpenCursor(LaneQueue& queue, Cursor cursor);
  void CountUnfinished(const LaneQueue& queue, int64_t change);

  SharedDatabase& db_;
  const RunContext& context_;
  const Target& target_;
  Explainer& explainer_;
  Reach* const reach_;
  const Path& state_;
  const SweepOptions options_;
  const Stop& stop_;
  const Clock::time_point start_ = Clock::now();
  const Lanes lanes_;
  SeedSupply supply_;
  PiecesSupply pieces_;
  std::vector<Portion> kept_;  // By earlier runs.
  std::deque<LaneQueue> queues_;
  std::map<std::pair<const LaneQueue*, const TargetLanguage*>, int64_t> lane_ids_;

  mutable std::mutex mutex_;
  std::condition_variable opened_;
  int opening_ = 0;          // Threads that are opening files.
  int opening_endless_ = 0;  // An opening that a stop cut short stays counted.
  // Of lanes with an end: the indices that are out or set aside, and the jobs that are being
  // filled.
  int64_t unfinished_ = 0;
  bool has_varied_ = false;
  size_t files_per_claim_ = 1;
  Seconds job_time_{1};
  Seconds time_per_group_{};
  Seconds other_time_{};
  SweepCounts counts_;
  struct Made {
    int64_t probes = 0;
    int64_t skipped = 0;
    bool is_done_before = false;
  };
  std::map<std::string, Made> made_;  // By lane.
};

// plan.cc
// Why the lane does not suit the target in this language; empty if it does.
std::string ObjectionTo(const Lane& lane, const TargetLanguage& lang);

// Throws for a lane that was asked for by name and cannot run.
Lanes ChooseLanes(const Target& target, const SweepOptions& options, bool has_coverage);
// Those that a run has by default, and that do not suit this target, with the reasons.
std::map<std::string, std::string> LanesLeftOut(const Target& target, const SweepOptions& options,
                                                const Lanes& chosen);
bool IsGuided(const Lanes& lanes);
bool ReadsFiles(const Lanes& lanes);

// The first is empty: every lane also runs under the target's own arguments.
std::vector<Choice> ChoicesFor(const Target& target, const SweepOptions& options, const Lane& lane);

}  // namespace fuzzd
