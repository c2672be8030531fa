// Which of a row of builds have a bug. It knows nothing of processes or SQL.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "service/finding/recheck.h"

namespace fuzzd {

// Indices of the builds, oldest first, by the numbers in their versions where all have some, and
// else as given.
std::vector<size_t> OrderByVersion(const Strings& versions);

// A stretch of builds that have the bug. Builds that could not tell are passed over.
struct Episode {
  std::optional<size_t> last_good;  // Empty if no older build is free of it.
  size_t first_bad = 0;
  std::optional<size_t> first_fixed;
};

// Every build is tried, as a bug that was fixed often comes back, and halving would miss that.
std::vector<Episode> FindEpisodes(std::span<const Presence> presences);

}  // namespace fuzzd
