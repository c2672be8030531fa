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

bool IsDirective(const Site& site) {
  return std::ranges::any_of(site.recipe->comments,
                             [](const CommentKind& kind) { return !kind.directive.empty(); });
}

// Puts each probe into the first pack that has room for it.
class Packer {
 public:
  struct Bin {
    Pack pack;
    int markers = 0;
    std::vector<bool> units;
    std::vector<bool> gaps;
  };

  explicit Packer(const Seed& seed) : seed_(seed), first_free_(seed.units()) {}

  const std::vector<Bin>& bins() const { return bins_; }

  void Add(uint32_t member, const Sites& sites) {
    const int markers = MostMarkers(sites);
    absl::InlinedVector<Span, 2> reaches;
    for (const Site& site : sites) reaches.push_back(Reach(site));
    const uint32_t unit = UnitOf(seed_, sites[0]);
    size_t& first = first_free_[unit];
    while (first < bins_.size() && bins_[first].units[unit]) ++first;
    auto bin = std::find_if(
        bins_.begin() + static_cast<ptrdiff_t>(first), bins_.end(), [&](const Bin& one) {
          return one.markers + markers <= kMaxMarkers && HasRoom(one, sites, reaches);
        });
    if (bin == bins_.end())
      bin = bins_.insert(
          bin, {{}, 0, std::vector<bool>(seed_.units()), std::vector<bool>(seed_.gaps().size())});
    bin->pack.push_back(member);
    bin->markers += markers;
    for (size_t i = 0; i < sites.size(); ++i) {
      bin->units[UnitOf(seed_, sites[i])] = true;
      std::fill(bin->gaps.begin() + reaches[i].begin, bin->gaps.begin() + reaches[i].end, true);
    }
  }

 private:
  // The gaps that a site keeps to itself, by index: its neighbours, and all that a directive
  // governs.
  Span Reach(const Site& site) const {
    const std::vector<Gap>& gaps = seed_.gaps();
    Span reach = SpanOf(site.gap, std::min(gaps.size(), size_t{site.gap} + 2));
    if (!IsDirective(site)) return reach;
    const Tree& tree = seed_.tree();
    const Surroundings& around = gaps[site.gap].around;
    const auto first_from = [&](ByteOffset offset) {
      return static_cast<uint32_t>(
          std::ranges::lower_bound(gaps, offset, {},
                                   [](const Gap& gap) { return gap.span.begin; }) -
          gaps.begin());
    };
    // Within a statement, it may be taken to govern the node around it.
    const bool within = gaps[site.gap].left_unit == gaps[site.gap].right_unit;
    for (const NodeId token : {around.left, around.right}) {
      if (token == kNoNode) continue;
      const Span governed =
          tree[within ? around.parent : tree.ChildToward(around.parent, token)].span;
      reach = {std::min(reach.begin, first_from(governed.begin)),
               std::max(reach.end, first_from(governed.end))};
    }
    return reach;
  }

  bool HasRoom(const Bin& bin, const Sites& sites, std::span<const Span> reaches) const {
    for (size_t i = 0; i < sites.size(); ++i) {
      const auto end = bin.gaps.begin() + reaches[i].end;
      if (bin.units[UnitOf(seed_, sites[i])] ||
          std::find(bin.gaps.begin() + reaches[i].begin, end, true) != end)
        return false;
    }
    return true;
  }

  const Seed& seed_;
  std::vector<Bin> bins_;
  std::vector<size_t> first_free_;  // For each unit; no earlier pack has room in it.
};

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
  // A directive would hide the plain comments in the code that it applies to.
  Packer plain(seed);
  Packer directives(seed);
  std::vector<Pack> alone;
  for (const uint32_t member : members) {
    const Sites& sites = probes[member];
    const auto packable = [](const Site& site) { return site.recipe->MayBePacked(); };
    if (sites.empty() || !std::ranges::all_of(sites, packable)) {
      alone.push_back({member});
    } else {
      (std::ranges::any_of(sites, IsDirective) ? directives : plain).Add(member, sites);
    }
  }
  std::vector<Pack> packs;
  for (const Packer* packer : {&plain, &directives}) {
    for (const Packer::Bin& bin : packer->bins()) {
      std::ranges::sort(packs.emplace_back(bin.pack), {},
                        [&](uint32_t member) { return probes[member].front().gap; });
    }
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
