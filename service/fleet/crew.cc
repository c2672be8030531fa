#include "service/fleet/crew.h"

namespace fuzzd {

void Crew::Sweep(Workbench& bench, const Job& job) {
  const Clock::time_point start = Clock::now();
  const std::vector<ChunkResult> results = RunChunks(bench, job.lane->choice(), job.chunks);
  sweeper_.Finish(job, results, Since(start));
  CountSweeping(Since(start));
}

void Crew::Shrink(Workbench& bench, const ShrinkBatch& batch) {
  const Clock::time_point start = Clock::now();
  triager_.Run(bench, batch);
  CountShrinking(Since(start));
}

}  // namespace fuzzd
