// Seeds by content hash, and what each build makes of a file.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "generators/probe/label.h"
#include "service/lanes/lane.h"
#include "service/store/database.h"
#include "service/store/records.h"

namespace fuzzd {

enum class Fate : uint8_t { kFormatted, kDoesNotParse, kRejected, kFails };

struct SeedOutcome {
  Fate fate = Fate::kFormatted;
  std::string message;  // Why it is not formatted, or else why it is not validated.
  // The target's output if it differs, or the part of a failing file that the target accepts.
  std::optional<int64_t> derived;
};

// Returns the seed's id. Known bytes only gain the name, if it is the better one.
int64_t StoreSeed(Database& db, const std::string& language, Origin origin, const std::string& path,
                  const std::string& bytes);
SeedRecord LoadSeed(Database& db, int64_t id);
// The seeds that a label may mean: by its hash, or else by its path or the end of one.
std::vector<SeedRecord> FindSeeds(Database& db, const Label& label);
Label LabelIn(const SeedRecord& seed, Label probe);

std::optional<SeedOutcome> LoadSeedOutcome(Database& db, int64_t build, int64_t seed);
// The first that says that the file is formatted stays.
void StoreSeedOutcome(Database& db, int64_t build, int64_t seed, const SeedOutcome& outcome);

// Some files of the language that other builds of the target have changed. None once this build has
// changed one.
Strings ChangedOnlyByOthers(Database& db, const RunContext& context, const std::string& language);

// The file is still in the corpus, so retention must keep its cursors.
void MarkSeen(Database& db, int64_t build, int64_t seed);

// A seed for the cursor of a lane that has none, kept for as long as the build is swept with it.
int64_t StoreStandIn(Database& db, int64_t build, const Lane& lane, const std::string& language,
                     const std::string& text);
// The texts of those that this version of the lane has been swept with, the newest first.
Strings LoadStandIns(Database& db, const Lane& lane, const std::string& language);

}  // namespace fuzzd
