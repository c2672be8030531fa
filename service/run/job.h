// Chunks of one lane that one thread runs together, here or on another machine.
#pragma once

#include <memory>
#include <vector>

#include "service/lanes/source.h"
#include "service/run/corpus.h"
#include "service/store/cursors.h"

namespace fuzzd {

class LaneQueue;

struct Cursor {
  CursorKey key;
  const CorpusFile* file = nullptr;  // Null in a lane that writes programs.
  std::shared_ptr<const Source> source;
  CursorRecord record;  // Its position also counts the chunks that are being run.
  bool queued = false;
};

struct Job {
  LaneQueue* queue = nullptr;
  std::vector<Chunk> chunks;
  std::vector<std::shared_ptr<Cursor>> cursors;  // One for each chunk.
  double work = 0;                               // In bytes to format.
  size_t seed_bytes = 0;

  // Lengthens the last chunk, if the range follows on it.
  void Add(const std::shared_ptr<Cursor>& cursor, uint64_t begin, uint64_t end);
  int64_t CountIndices() const;
  // Keeps about this share of the work, but at least one step. Returns the rest, which may be
  // empty.
  Job SplitOff(double share);
  // A job for each chunk.
  std::vector<Job> Chunkwise() const;
};

// One result for each chunk, under the options of `choice`.
std::vector<ChunkResult> RunChunks(Judges& judges, const Choice& choice,
                                   std::span<const Chunk> chunks);

}  // namespace fuzzd
