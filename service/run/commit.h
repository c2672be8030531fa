// Puts a job's results into the database.
#pragma once

#include "service/run/job.h"

namespace fuzzd {

// A chunk that is stored already changes nothing. Returns how many groups began to wait. Call it
// within a transaction.
int CommitJob(Database& db, const RunContext& context, const Path& state, const Job& job,
              std::span<const ChunkResult> results, Seconds time);

inline Path QuarantineFolder(const Path& state) { return state / "quarantine"; }

}  // namespace fuzzd
