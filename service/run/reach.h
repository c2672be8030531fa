// How much of the pin's code has run, as a run's jobs report it, and how much time they may spend
// on finding out. Thread-safe.
#pragma once

#include <mutex>
#include <set>

#include "service/finding/locator.h"
#include "service/lanes/lane.h"
#include "service/run/keeper.h"
#include "service/store/reach.h"

namespace fuzzd {

// What a run has not run of the code that differs from its reference's.
struct ChangeReach {
  int64_t changed = 0;  // Blocks.
  std::vector<CodePlace> never_run;
  Strings never_loaded;  // Changed files.
};

struct ReachReport {
  ReachShare total;
  int64_t gained = 0;
  int64_t kept = 0;  // By this run.
  Seconds reading{};
  std::optional<ChangeReach> change;
};

struct NewSeed {
  SeedRecord seed;
  bool runs_changed_code = false;
};

class Reach {
 public:
  Reach(SharedDatabase& db, const RunContext& context, std::unique_ptr<CoverageReader> reader,
        const Stop& stop);

  CoverageReader& reader() { return *reader_; }
  PinCode& code() { return code_; }
  Locator& locator() { return locator_; }
  // Null without a reference that has coverage.
  CodeChanges* changes() { return changes_.get(); }

  // `worked` is the time of the run's threads so far.

  bool HasTimeToSpare(Seconds worked) const;
  Guidance GuidanceFor(const Lane& lane, bool keeps, bool is_alone, Seconds worked) const;
  // Returns the programs that it has kept.
  std::vector<NewSeed> Add(const JobCoverage& coverage, bool is_of_this_process);
  // Takes in what the workers have still to tell, and stores all.
  ReachReport Finish();

 private:
  void Grow(const BlockSet& gain);
  void Store();

  SharedDatabase& db_;
  const RunContext& context_;
  const std::unique_ptr<CoverageReader> reader_;
  PinCode code_;
  Locator locator_;
  const std::unique_ptr<CodeChanges> changes_;
  mutable std::mutex mutex_;
  BlockSet reach_;
  size_t at_start_ = 0;
  BlockSet changed_;
  BlockSet of_kept_;  // The gains of the programs that this run has kept.
  int64_t kept_ = 0;
  std::set<std::string> unstored_;  // Files.
  Clock::time_point store_after_;
  Seconds spent_in_jobs_{};
  Seconds spent_elsewhere_{};  // In the jobs of other machines.
};

}  // namespace fuzzd
