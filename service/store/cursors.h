// Lanes, cursors, chunks and coverage: how far a sweep has got.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "generators/base/duration.h"
#include "service/lanes/source.h"
#include "service/store/database.h"
#include "service/store/records.h"

namespace fuzzd {

struct LaneKey {
  std::string name;
  std::string language;
  bool packed = false;
  std::string settings;
  bool endless = false;
};

struct CursorKey {
  int64_t lane = 0;
  int64_t seed = 0;

  auto operator<=>(const CursorKey&) const = default;
};

struct CursorRecord {
  uint64_t position = 0;
  uint64_t total = 0;
  int64_t probes = 0;
  int64_t gaps = 0;
  int64_t gaps_left_out = 0;
  std::map<uint64_t, uint64_t> done_ahead;  // Chunks that were finished out of turn.
};

struct ChunkRecord {
  CursorKey cursor;
  uint64_t begin = 0;
  uint64_t end = 0;
  Seconds time{};
};

int64_t RecordLane(Database& db, const RunContext& context, const LaneKey& key,
                   int64_t corpus_bytes);

std::optional<CursorRecord> LoadCursor(Database& db, CursorKey key);
void CreateCursor(Database& db, CursorKey key, const CursorRecord& cursor);
// How far a lane without an end has got on any build.
uint64_t FarthestPosition(Database& db, const std::string& target, const std::string& lane,
                          const std::string& language);
// Moves the cursor over every finished chunk that now follows it without a hole. Returns false, and
// changes nothing, if any of the chunk was stored before.
bool StoreChunk(Database& db, const RunContext& context, const ChunkRecord& chunk,
                const ChunkResult& result);

void StoreCoverage(Database& db, int64_t lane, const CoverageCell& cell);
void ForEachCovered(Database& db, int64_t lane,
                    const std::function<void(const CoverageCell&)>& visit);

void StoreVisit(Database& db, const RunContext& context, const std::string& lane,
                const std::string& path);
// The files that the run has probed.
int64_t CountVisited(Database& db, const RunContext& context);
// The last run that swept a file in this lane, by the hash of the file's path.
std::map<uint64_t, int64_t> LoadVisits(Database& db, const std::string& target,
                                       const std::string& lane);

}  // namespace fuzzd
