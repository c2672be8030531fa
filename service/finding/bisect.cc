#include "service/finding/bisect.h"

#include <absl/strings/numbers.h>

#include <algorithm>
#include <numeric>

#include "generators/base/regex.h"

namespace fuzzd {

std::vector<size_t> OrderByVersion(const Strings& versions) {
  static const Regex kVersion(R"((\d+(?:\.\d+)+))");
  std::vector<size_t> order(versions.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<std::vector<uint64_t>> numbers;
  for (const std::string& version : versions) {
    const Strings found = kVersion.Captures(version);
    if (found.empty()) return order;
    numbers.emplace_back();
    for (const std::string& part : Split(found[0], '.')) {
      if (!absl::SimpleAtoi(part, &numbers.back().emplace_back())) return order;
    }
  }
  std::ranges::stable_sort(order, {}, [&](size_t index) { return numbers[index]; });
  return order;
}

std::vector<Episode> FindEpisodes(std::span<const Presence> presences) {
  std::vector<Episode> episodes;
  std::optional<size_t> last_good;
  for (size_t i = 0; i < presences.size(); ++i) {
    const bool within = !episodes.empty() && !episodes.back().first_fixed;
    if (presences[i] == Presence::kPresent && !within) episodes.push_back({last_good, i});
    if (presences[i] != Presence::kGone) continue;
    if (within) episodes.back().first_fixed = i;
    last_good = i;
  }
  return episodes;
}

}  // namespace fuzzd
