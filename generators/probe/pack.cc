#include "generators/probe/pack.h"

#include <algorithm>

#include "generators/probe/render.h"

namespace fuzzd {
namespace {

constexpr uint64_t kPacksInFirstBlock = 3;
constexpr uint64_t kPacksPerBlock = 48;
constexpr uint64_t kSmallestBlock = 8;
constexpr uint64_t kLargestBlock = 8192;
// Every hit is run alone, on the whole seed, so a block of a large seed must hold fewer probes.
constexpr uint64_t kProbeBytesPerBlock = uint64_t{64} << 20;

int MostMarkers(const Sites& sites) {
  int markers = 0;
  for (const Site& site : sites) {
    for (const CommentKind& kind : site.recipe->comments) {
      markers += kind.form == Form::kMultiLine ? 2 : 1;
    }
  }
  return markers;
}

}  // namespace

uint64_t BlockEnd(const Seed& seed, uint64_t index, uint64_t size) {
  const uint64_t most = std::min(kLargestBlock, kProbeBytesPerBlock / (seed.text().size() + 1));
  const auto length = [&](uint64_t packs) {
    return std::max(kSmallestBlock, std::min(packs * seed.units(), most));
  };
  uint64_t end = 0;
  for (uint64_t packs = kPacksInFirstBlock; packs < kPacksPerBlock && end <= index; packs *= 4) {
    end += length(packs);
  }
  const uint64_t full = length(kPacksPerBlock);
  if (end <= index) end += ((index - end) / full + 1) * full;
  return std::min(end, size);
}

std::vector<Pack> MakePacks(const Seed& seed, std::span<const Sites> probes, const Pack& members) {
  std::vector<Pack> packs;
  std::vector<Pack> alone;
  std::vector<int> markers;
  // For each unit and gap, the first pack after those that use it.
  std::vector<uint32_t> unit_free(seed.units());
  std::vector<uint32_t> gap_free(seed.gaps().size());
  for (const uint32_t member : members) {
    const Sites& sites = probes[member];
    const auto packable = [](const Site& site) { return site.recipe->MayBePacked(); };
    if (sites.empty() || !std::ranges::all_of(sites, packable)) {
      alone.push_back({member});
      continue;
    }
    uint32_t pack = 0;
    for (const Site& site : sites) {
      pack = std::max({pack, unit_free[UnitOf(seed, site)], gap_free[site.gap]});
    }
    const int needed = MostMarkers(sites);
    while (pack < packs.size() && markers[pack] + needed > kMaxMarkers) ++pack;
    if (pack == packs.size()) {
      packs.emplace_back();
      markers.push_back(0);
    }
    packs[pack].push_back(member);
    markers[pack] += needed;
    for (const Site& site : sites) unit_free[UnitOf(seed, site)] = gap_free[site.gap] = pack + 1;
  }
  for (Pack& pack : packs) {
    std::ranges::sort(pack, {}, [&](uint32_t member) { return probes[member].front().gap; });
  }
  packs.insert(packs.end(), alone.begin(), alone.end());
  return packs;
}

Sites Combine(std::span<const Sites> probes, const Pack& pack) {
  Sites sites;
  for (const uint32_t member : pack) {
    sites.insert(sites.end(), probes[member].begin(), probes[member].end());
  }
  std::ranges::sort(sites, {}, &Site::gap);
  return sites;
}

}  // namespace fuzzd
