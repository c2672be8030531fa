#include "service/run/job.h"

#include "generators/base/error.h"
#include "service/oracle/hit.h"

namespace fuzzd {

void Job::Add(const std::shared_ptr<Cursor>& cursor, uint64_t begin, uint64_t end) {
  if (chunks.empty() || cursors.back() != cursor || chunks.back().end != begin) {
    chunks.push_back({cursor->source, begin, begin});
    cursors.push_back(cursor);
    choice = cursor->choice;
    seed_bytes += cursor->source->seed().size();
  }
  chunks.back().end = end;
  work += cursor->source->WorkOf(end - begin);
}

int64_t Job::CountIndices() const {
  int64_t count = 0;
  for (const Chunk& chunk : chunks) count += static_cast<int64_t>(chunk.end - chunk.begin);
  return count;
}

Job Job::SplitOff(double share) {
  const double wanted = work * share;
  Job kept{queue};
  Job rest{queue};
  for (size_t i = 0; i < chunks.size(); ++i) {
    const auto& [source, first, last] = chunks[i];
    uint64_t begin = first;
    while (begin < last && (kept.chunks.empty() || kept.work < wanted)) {
      const uint64_t end = std::min(source->StepEnd(begin, wanted - kept.work), last);
      kept.Add(cursors[i], std::exchange(begin, end), end);
    }
    if (begin < last) rest.Add(cursors[i], begin, last);
  }
  *this = std::move(kept);
  return rest;
}

std::vector<Job> Job::Chunkwise() const {
  std::vector<Job> jobs(chunks.size(), Job{queue});
  for (size_t i = 0; i < chunks.size(); ++i)
    jobs[i].Add(cursors[i], chunks[i].begin, chunks[i].end);
  return jobs;
}

}  // namespace fuzzd
