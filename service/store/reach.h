// How much of each pin's code has run, the programs that were kept for that, and suspects.
#pragma once

#include <optional>

#include "service/coverage/block_set.h"
#include "service/coverage/code_file.h"
#include "service/store/database.h"
#include "service/store/records.h"

namespace fuzzd {

// In this file, a build stands for its pin.
BlockSet LoadReach(Database& db, int64_t build);
std::optional<CodeFile> LoadCodeFile(Database& db, int64_t build, const std::string& name);
void StoreReach(Database& db, int64_t build, const std::string& name, const CodeFile& file,
                const std::vector<uint32_t>& ran);
void ForgetReach(Database& db, int64_t build, const std::string& name);
// Adds the present totals to the history.
void RecordReach(Database& db, int64_t build);

struct ReachShare {
  std::string name;  // Of a file.
  int64_t reached = 0;
  int64_t blocks = 0;
};

struct ReachMoment {
  int64_t at = 0;
  std::string pin;
  int64_t reached = 0;
  int64_t blocks = 0;
};

struct UnenteredFunction {
  CodePlace place;  // Without its source.
  int64_t blocks = 0;
};

struct ReachStatus {
  ReachShare total;
  int64_t kept = 0;
  std::vector<ReachShare> files;
  std::vector<ReachMoment> history;          // Of all the target's pins, the oldest first.
  std::vector<UnenteredFunction> unentered;  // The largest first.
};

// Empty if no coverage has been read of the build.
std::optional<ReachStatus> LoadReachStatus(Database& db, const std::string& target, int64_t build);

// Returns the seed, or nothing if the target had it already. Past a limit, the oldest goes.
std::optional<SeedRecord> StoreKept(Database& db, const std::string& target,
                                    const Language& language, const std::string& text);
// The newest first.
std::vector<SeedRecord> LoadKept(Database& db, const std::string& target);

// The open findings that the build shows, and whose suspects are not of the pin. Those that have
// none come first, and then the most severe.
Strings ListUnlocated(Database& db, const RunContext& context, const std::string& pin);
void StoreSuspects(Database& db, const std::string& id, const std::string& pin,
                   std::span<const CodePlace> suspects, const std::optional<BlockId>& first);
// The open findings that have its first suspect, and are merged into none. The oldest first.
std::vector<Finding> WithSameFirstSuspect(Database& db, const std::string& id);

}  // namespace fuzzd
