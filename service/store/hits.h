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

// Stores a hit under the finding that it names, or that its group is bound to. Any other waits
// under an unshrunk finding of its group's; the result says whether that had to be opened.
bool StoreHit(Database& db, const RunContext& context, const SeedRecord& seed,
              std::string_view lane, const Hit& hit);

// For how long a group's other hits follow the one that was shrunk.
enum class Binding : uint8_t { kNone, kThisBuild, kLasting };

// Hands a hit that waits to a finding. A group that someone has triaged by hand is always bound,
// and one that is left with no hits ends.
void JoinFinding(Database& db, const Hit& hit, const std::string& finding, Binding binding,
                 int64_t build);
// Whether an accepted finding held each of a waiting group's hits before it was signed again.
bool IsAcceptedByItsHits(Database& db, const std::string& group);
// Ends a finding's groups, so that patterns sort their hits when those come again.
void RetireGroups(Database& db, const std::string& finding);
// If it was its finding's original, that gets another, or none.
void MoveHit(Database& db, int64_t hit, const std::string& finding);

// Moves a hit's group out of its finding for good, into an unshrunk finding. Returns that one's id.
std::string SetApart(Database& db, int64_t id);

Hit LoadHit(Database& db, int64_t id);
std::string LaneOfHit(Database& db, int64_t id);
// The hits of one probe, the newest first. With no target, of all targets.
std::vector<Hit> FindHits(Database& db, int64_t seed, const std::string& probe,
                          const std::string& target);
// The hits to shrink: the simplest that are not unconfirmed, from this build if it has any. A
// regression goes first, and then a seed that has not been tried. A negative `most` gives all.
std::vector<Hit> SimplestHits(Database& db, const std::string& finding, int64_t build,
                              int64_t most);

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
