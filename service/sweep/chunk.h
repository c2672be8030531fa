// Runs chunks: a function from (pin, lane, range) to results. It knows nothing of SQLite.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "generators/lanes/lanes.h"
#include "service/oracle/hit.h"
#include "service/oracle/judge.h"
#include "service/store/records.h"
#include "service/target/target.h"

namespace fuzzd {

// One lane's probes of one seed.
struct Source {
  Source(const Dialect& dialect, std::string_view text, const LaneType& lane,
         const GeneratorOptions& options, bool packed);

  // A chunk starts and ends at these bounds. Without packing, every index is one.
  uint64_t BlockEnd(uint64_t index) const;

  const Dialect& dialect;
  const Seed seed;
  const std::unique_ptr<Generator> generator;
  const bool packed;
};

struct Chunk {
  std::shared_ptr<const Source> source;
  uint64_t begin = 0;
  uint64_t end = 0;
};

// One result for each chunk. They run in step, to share the target's start-up.
std::vector<ChunkResult> RunChunks(Judges& judges, std::span<const Chunk> chunks);

Relation RelationOf(const Sites& sites);
Case MakeCase(const Seed& seed, const Sites& sites);

}  // namespace fuzzd
