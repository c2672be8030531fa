// Chunks of one lane that one thread runs together, here or on another machine.
#pragma once

#include <memory>
#include <vector>

#include "service/lanes/choices.h"
#include "service/lanes/source.h"
#include "service/run/corpus.h"
#include "service/store/cursors.h"

namespace fuzzd {

class LaneQueue;

struct Cursor {
  CursorKey key;
  const CorpusFile* file = nullptr;  // Null in a lane that writes programs.
  std::shared_ptr<const Source> source;
  Choice choice;
  CursorRecord record;  // The chunks that are being run count as done.
  uint64_t next = 0;    // What lies before it is done, or waits for a later pass.
  size_t steps = 0;     // In this pass.
  bool queued = false;
};

struct Job {
  LaneQueue* queue = nullptr;
  Choice choice;  // That of all its cursors.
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

}  // namespace fuzzd
