// Asks a build whether inputs that have shown a bug still do.
#pragma once

#include <span>
#include <string>
#include <vector>
#include "service/oracle/judge.h"
#include "service/store/hits.h"

namespace fuzzd {

// A bug is unknown if its input was skipped, or a worse failure hides it. That is never "fixed".
enum class Presence : uint8_t { kGone, kUnknown, kPresent };

Presence PresenceIn(const Verdict& verdict, Oracle oracle);

// An input that has shown a bug.
struct Sighting {
  std::string label;  // What `fuzzctl repro` takes.
  std::string language;
  Strings args;
  Oracle oracle = Oracle::kCrash;
  Case input;
  int runs = 1;  // If more, it may take that many to show.

  static Sighting Of(const Hit& hit);
  // Its shrunk input, or its original while there is none.
  static Sighting Of(Database& db, const Finding& finding);

  bool is_slow() const { return oracle == Oracle::kHang || input.relation->is_timed; }
};

// A bug that shows in 2% of runs gets through these once in 400 times.
inline constexpr int kRunsIfFlaky = 300;

// One verdict for each, from one run through the fast driver. Each must be one that can be judged.
std::vector<Verdict> JudgeSightings(Judges& judges, std::span<const Sighting> sightings,
                                    bool fresh = false);
std::vector<Presence> Replay(Judges& judges, std::span<const Sighting> sightings);

}  // namespace fuzzd
