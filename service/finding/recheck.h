// Tells whether a build has fixed a finding: only if its shrunk input and all its hits pass.
#pragma once

#include <vector>

#include "service/finding/explainer.h"
#include "service/finding/replay.h"
#include "service/oracle/judge.h"
#include "service/store/database.h"
#include "service/store/records.h"

namespace fuzzd {

struct Rechecked {
  struct Member {
    Finding finding;
    bool shrunk_passes = false;
    std::vector<int64_t> failing_hits;  // Of those that were replayed.
  };

  Finding finding;  // As it was before.
  Presence presence = Presence::kGone;
  bool some_pass = false;
  std::vector<Member> members;  // Itself, and those that were merged into it.

  bool is_fixed_in_part() const { return presence == Presence::kPresent && some_pass; }
};

// Stops at the first input of a finding that fails. If `thorough`, goes on with a hit of each
// context and kind, to see whether some pass. What is not decided by `until` is unknown.
std::vector<Rechecked> ReplayFindings(SharedDatabase& db, Judges& judges,
                                      std::span<const Finding> findings, int64_t build,
                                      bool thorough, Clock::time_point until = kNever,
                                      Explainer* explainer = nullptr);
// Stores the result, and changes it to what it believes of that.
void RecordRecheck(Database& db, const RunContext& context, Rechecked& result);

// Replays the target's findings, the baseline's first, and stores their new states. Unless `all`,
// leaves out those that were seen on this build. Returns what it got through before `stop`.
std::vector<Rechecked> Recheck(SharedDatabase& db, const RunContext& context, const Target& target,
                               Explainer& explainer, bool all, int jobs, Stop& stop);

}  // namespace fuzzd
