// Puts a job's results into the database.
#pragma once

#include "service/run/job.h"

namespace fuzzd {

// A chunk that is stored already changes nothing. Returns whether a hit opened a new group. Call it
// within a transaction.
bool CommitJob(Database& db, const RunContext& context, const Path& state, const Job& job,
               std::span<const ChunkResult> results, Seconds time);

inline Path QuarantineFolder(const Path& state) { return state / "quarantine"; }

}  // namespace fuzzd
