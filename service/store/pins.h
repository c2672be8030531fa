// Pins and builds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "service/store/database.h"
#include "service/store/records.h"
#include "service/target/target.h"

namespace fuzzd {

struct PinRecord {
  int64_t id = 0;
  TargetSpec spec;
  Pin pin;
  double added_at = 0;
  double used_at = 0;
  bool held = false;
  bool pruned = false;
};

enum class PinUse : uint8_t {
  kLatest,  // It becomes the target's latest pin.
  kOnce,    // For one command, or as a reference.
  kHeld,    // It is pruned only by hand.
};

// Stores the target's pin and build.
RunContext RecordBuild(Database& db, const Target& target, PinUse use);
// If a language is judged by other rules than before, nothing that was concluded in it stands.
void RecordRules(Database& db, const Target& target);
std::optional<int64_t> LastSweptBuild(Database& db, const std::string& target);
// The same as a subquery, for all targets.
inline constexpr const char* kLastSweptBuilds = R"((SELECT build FROM runs WHERE id IN (
    SELECT max(runs.id) FROM runs JOIN builds ON builds.id = build JOIN pins ON pins.id = pin GROUP BY target)))";
int64_t LatestBuildOf(Database& db, const PinRecord& record);
// The last build of the target's pin. A pin that is new is stored as one of which no copy is kept.
int64_t BuildOfReplay(Database& db, const Target& target);

// Oldest first. With no target, of all targets.
std::vector<PinRecord> ListPins(Database& db, const std::string& target = "");
// The pin that the target was last swept or rechecked with, or else the last that was added.
std::optional<PinRecord> LatestPin(Database& db, const std::string& target);
// Of those that are kept and came before the context's, the one that was last used.
std::optional<PinRecord> EarlierPin(Database& db, const RunContext& context);
// The pin that the target was last compared with.
std::optional<PinRecord> LatestReference(Database& db, const std::string& target);
Strings ListTargets(Database& db);

void MarkPruned(Database& db, int64_t pin);
// Marks all but the `keep` pins of the target that were used last. Returns their hashes.
Strings MarkOldPins(Database& db, const std::string& target, int keep, bool also_held);
Strings LivePinHashes(Database& db);

PinStore PinStoreOf(const Path& state);

// A kept build, ready to run with these arguments. Throws if it was pruned.
std::unique_ptr<Target> RestorePin(const Path& state, PinRecord record, const Strings& args);

// By a prefix of its hash, or by its version. Throws NotFound, or an Error if that names several.
PinRecord RequirePin(Database& db, const std::string& target, const std::string& name);

}  // namespace fuzzd
