#include "service/lanes/source.h"

#include <algorithm>
#include <mutex>
#include "generators/base/hash.h"

namespace fuzzd {

uint64_t PacedSource::StepEnd(uint64_t begin, double work) const {
  const uint64_t end =
      begin + std::clamp<uint64_t>(static_cast<uint64_t>(work / pace_.work), 1, pace_.most);
  return (end + pace_.block - 1) / pace_.block * pace_.block;
}

std::vector<ChunkResult> PacedSource::RunAll(const JudgeOf& judge_of,
                                             std::span<const Chunk> chunks) const {
  std::vector<ChunkResult> results;
  for (const auto& [source, begin, end] : chunks)
    results.push_back(static_cast<const PacedSource&>(*source).Run(judge_of, begin, end));
  return results;
}

void Edges::Add(const Edges& later) {
  if (later.at_start) at_start = std::min(at_start.value_or(INT64_MAX), *later.at_start);
  at_end = std::max(at_end, later.at_end);
}

std::shared_ptr<const Seed> SourceInput::ParsedSeed() const {
  const Language& language = lang.language();
  // Smaller ones are not worth the search.
  constexpr size_t kLeastSharedBytes = 32 << 10;
  if (seed.size() < kLeastSharedBytes) return std::make_shared<const Seed>(language, seed);

  static std::mutex mutex;
  static std::vector<std::weak_ptr<const Seed>> live;
  const std::lock_guard lock(mutex);
  std::erase_if(live, [](const auto& entry) { return entry.expired(); });
  for (const std::weak_ptr<const Seed>& entry : live) {
    std::shared_ptr<const Seed> known = entry.lock();
    if (known && &known->language() == &language && known->text() == seed) return known;
  }
  auto parsed = std::make_shared<const Seed>(language, seed);
  live.push_back(parsed);
  return parsed;
}

uint64_t GroundOf(std::string_view language, std::string_view context, std::string_view kind) {
  return Hash64(kind, Hash64(context, Hash64(language)));
}

}  // namespace fuzzd
