#include "service/sources/source.h"

#include <algorithm>

namespace fuzzd {

uint64_t PacedSource::StepEnd(uint64_t begin, double work) const {
  return begin + std::clamp<uint64_t>(static_cast<uint64_t>(work / pace_.work), 1, pace_.most);
}

std::vector<ChunkResult> PacedSource::RunAll(Judges& judges, std::span<const Chunk> chunks) const {
  std::vector<ChunkResult> results;
  for (const auto& [source, begin, end] : chunks)
    results.push_back(
        static_cast<const PacedSource&>(*source).Run(judges.For(source->dialect()), begin, end));
  return results;
}

}  // namespace fuzzd
