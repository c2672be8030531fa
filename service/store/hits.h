// Hits, and the groups that lead them to their findings.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "service/oracle/hit.h"
#include "service/store/database.h"
#include "service/store/records.h"

namespace fuzzd {

// Stores a hit under its group's finding. A new group, or one whose finding was fixed, gets an
// unshrunk finding of its own; the result says whether that happened.
bool StoreHit(Database& db, const RunContext& context, const SeedRecord& seed,
              std::string_view lane, const Hit& hit);

// Moves a hit's group out of its finding for good, into an unshrunk finding. Returns that one's id.
std::string SetApart(Database& db, int64_t id);

Hit LoadHit(Database& db, int64_t id);
// The hits of one probe, the newest first. With no target, of all targets.
std::vector<Hit> FindHits(Database& db, int64_t seed, const std::string& probe,
                          const std::string& target);
// The hit to shrink: the simplest that is not unconfirmed, from this build if it has any. A
// regression goes first, and then a seed that has not been tried.
std::optional<Hit> SimplestHit(Database& db, const std::string& finding, int64_t build);

// Returns whether its finding has another hit that is worth a try.
bool MarkUnconfirmed(Database& db, const Hit& hit, int64_t build);

// Those that the context's build has shown.
void ForEachHitOfLane(Database& db, const RunContext& context, const std::string& lane,
                      const std::function<void(const Hit&)>& visit);

struct HitSummary {
  std::string label;
  std::string finding;  // After merges.
  Oracle oracle = Oracle::kCrash;
  std::string lane;
  std::string kind;
  std::string context;
  std::optional<std::string> decisions;
};

// By label. With no finding, the hits of all findings of the target, or of all targets.
void ForEachHit(Database& db, const std::string& target, const std::string& finding,
                const std::function<void(const HitSummary&)>& visit);

}  // namespace fuzzd
