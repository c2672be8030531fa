// Replays findings on a build.
#pragma once

#include <vector>

#include "service/oracle/judge.h"
#include "service/store/database.h"
#include "service/store/records.h"

namespace fuzzd {

// A bug is unknown if its input was skipped, or a worse failure hides it. That is never "fixed".
enum class Presence : uint8_t { kGone, kUnknown, kPresent };

Presence PresenceIn(const Verdict& verdict, Oracle oracle);

// For each finding, what its shrunk and original inputs show, together with those of the findings
// that were merged into it. It is gone only if all of them pass.
std::vector<Presence> Replay(SharedDatabase& db, Judges& judges, std::span<const Finding> findings);

// Whether the finding's shrunk input alone still fails.
bool Reproduces(Judges& judges, const Finding& finding);

// Throws if the build returns every input as it is, and so would pass what others formatted
// wrongly.
void RefuseEcho(Database& db, const RunContext& context, const Target& target, const Stop& stop);

// Stores what a replay showed, for the finding and those that were merged into it. Returns what it
// believes of that.
Presence RecordPresence(Database& db, const RunContext& context, const std::string& id,
                        Presence presence);

struct Rechecked {
  Finding finding;  // As it was before.
  Presence presence = Presence::kUnknown;
};

// Replays the target's findings, the baseline's first, and stores their new states. Unless `all`,
// leaves out those that were seen on this build. Returns what it got through before `stop`.
std::vector<Rechecked> Recheck(SharedDatabase& db, const RunContext& context, const Target& target,
                               bool all, int jobs, Stop& stop);

}  // namespace fuzzd
