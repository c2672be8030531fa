// What a run on many machines leaves: its workers, and the chunks that it gave up on.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "service/store/cursors.h"

namespace fuzzd {

enum class WorkerState : uint8_t { kPreparing, kWorking, kRefused, kLeft, kLost, kIdle };
inline constexpr std::array kWorkerStateNames = {"preparing", "working", "refused",
                                                 "left",      "lost",    "idle"};
constexpr EnumNames NamesOf(WorkerState /*any*/) { return {"state", kWorkerStateNames}; }

// web/openapi.json explains each field.
struct WorkerStatus {
  std::string name;
  std::string version;
  int64_t threads = 0;
  WorkerState state = WorkerState::kPreparing;
  std::string reason;
  int64_t probes = 0;
  int64_t chunks = 0;
  int64_t shrunk = 0;
  double probes_per_second = 0;
  double busy = 0;
  double seen_at = 0;
};

// In place of all that the target had.
void StoreWorkers(Database& db, const RunContext& context, std::span<const WorkerStatus> workers);
std::vector<WorkerStatus> LoadWorkers(Database& db, int64_t run);

struct SetAsideChunk {
  std::string lane;
  std::string language;
  std::optional<std::string> path;
  uint64_t begin = 0;
  uint64_t end = 0;
  Strings workers;
};

void StoreSetAside(Database& db, const ChunkRecord& chunk, const Strings& workers);
// Adds the cursor's chunks that are set aside to its `done_ahead`. Returns whether there are any.
bool SkipSetAside(Database& db, CursorKey key, CursorRecord& cursor);
// Those that no later run has done.
std::vector<SetAsideChunk> LoadSetAside(Database& db, int64_t build);

}  // namespace fuzzd
