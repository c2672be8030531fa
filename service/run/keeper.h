// Runs a job's chunks, reads which of the formatter's code they ran, and minimises the inputs that
// were the first to run some. Like RunChunks, it knows nothing of SQLite.
#pragma once

#include "service/coverage/reader.h"
#include "service/lanes/choices.h"

namespace fuzzd {

// What a run tells a job.
struct Guidance {
  BlockSet reach;
  BlockSet wanted;      // Changed blocks that no kept program runs yet.
  Seconds allowance{};  // For formatting the job's inputs again, and for minimising.
  bool keeps = false;
  bool keeps_only_wanted = false;
};

struct KeptProgram {
  std::string language;
  std::string text;
  BlockSet gain;  // What it runs that was new or wanted.
};

struct JobCoverage {
  BlockSet gain;  // Over the reach.
  std::vector<KeptProgram> kept;
  Seconds time{};
};

struct JobResult {
  std::vector<ChunkResult> chunks;
  JobCoverage coverage;
};

// `reader` is null for a target without coverage.
JobResult RunJob(Judges& judges, CoverageReader* reader, const Guidance& guidance,
                 const Choice& choice, std::span<const Chunk> chunks);

}  // namespace fuzzd
