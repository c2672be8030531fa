#include "service/lanes/narrower.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "generators/base/long_work.h"
#include "generators/probe/render.h"
#include "service/oracle/layout.h"

namespace fuzzd {
namespace {

// A failure that no single suspect explains is looked for this many probes to either side.
constexpr size_t kNeighbourhood = 2;

template <typename Range>
Pack Without(Pack pack, const Range& members) {
  std::erase_if(pack, [&](uint32_t member) { return Contains(members, member); });
  return pack;
}

Pack Slice(const Pack& pack, size_t begin, size_t end) {
  return {pack.begin() + static_cast<ptrdiff_t>(begin), pack.begin() + static_cast<ptrdiff_t>(end)};
}

bool Fails(const Verdict& verdict) { return !verdict.violations.empty(); }

}  // namespace

Narrower::Narrower(const Seed& seed, std::vector<Sites> probes, bool packed, Validity is_valid)
    : seed_(seed), probes_(std::move(probes)), is_valid_(std::move(is_valid)) {
  Pack all(probes_.size());
  std::iota(all.begin(), all.end(), 0);
  if (packed) {
    waiting_ = MakePacks(seed, probes_, all);
    StartWave();
  } else {
    for (const uint32_t probe : all) active_.push_back({probe});
  }
}

void Narrower::Tell(const Pack& pack, Verdict verdict) {
  verdict.first = verdict.second = verdict.of_twin = verdict.of_reference = nullptr;
  verdicts_.emplace(pack, std::move(verdict));
}

std::vector<Pack> Narrower::Advance() {
  const LongWork work;
  const auto resolve_active = [&] {
    std::erase_if(active_, [&](const Pack& pack) {
      work.Check();
      return Resolve(pack) != Found::kPending;
    });
  };
  resolve_active();
  // While failures give no hint of their place, the packs go out in growing waves, and each wave
  // learns from those before which probes to keep out.
  while (!waiting_.empty() && (active_.empty() || (!searched_blindly_ && !verdicts_.empty()))) {
    wave_size_ = searched_blindly_ ? 2 * wave_size_ : waiting_.size();
    StartWave();
    resolve_active();
  }
  std::vector<Pack> wanted(wanted_.begin(), wanted_.end());
  wanted_.clear();
  return wanted;
}

Strings Narrower::FeaturesOf(uint32_t probe) const {
  Strings features;
  for (const Site& site : probes_[probe]) {
    const Surroundings& around = seed_.gaps()[site.gap].around;
    const Tree& tree = seed_.tree();
    Strings kinds = {"", site.recipe->name};
    for (const CommentKind& kind : site.recipe->comments) {
      kinds.push_back(std::to_string(static_cast<int>(kind.form)));
    }
    for (const std::string& kind : kinds) {
      features.push_back(kind);
      features.push_back(fmt::format("{}<{}", kind, LeftKind(tree, around)));
      features.push_back(fmt::format("{}>{}", kind, RightKind(tree, around)));
      features.push_back(fmt::format("{}^{}", kind, tree[around.parent].kind));
    }
  }
  return features;
}

void Narrower::StartWave() {
  const size_t count = std::min(wave_size_, waiting_.size());
  std::map<std::string, int> lead;  // Of failures over passes.
  for (const uint32_t probe : searched_blindly_ ? started_ : Pack()) {
    const bool lost = failing_.contains({probe}) || skipped_.contains(probe);
    for (const std::string& feature : FeaturesOf(probe)) lead[feature] += lost ? 2 : -1;
  }
  std::erase_if(lead, [](const auto& entry) { return entry.second <= 0; });
  const auto is_suspect = [&](uint32_t probe) {
    return !lead.empty() && std::ranges::any_of(FeaturesOf(probe), [&](const std::string& feature) {
      return lead.contains(feature);
    });
  };
  for (Pack& pack : std::span(waiting_).first(count)) {
    started_.insert(started_.end(), pack.begin(), pack.end());
    const auto suspects = std::ranges::stable_partition(pack, std::not_fn(is_suspect));
    for (const uint32_t probe : suspects) active_.push_back({probe});
    pack.erase(suspects.begin(), suspects.end());
    active_.push_back(std::move(pack));
  }
  waiting_.erase(waiting_.begin(), waiting_.begin() + static_cast<ptrdiff_t>(count));
}

const Verdict* Narrower::Ask(const Pack& pack) {
  const auto known = verdicts_.find(pack);
  if (known != verdicts_.end()) return &known->second;
  wanted_.insert(pack);
  return nullptr;
}

void Narrower::FindInvalid(const Pack& pack) {
  if (pack.size() == 1) {
    skipped_.insert(pack[0]);
    return;
  }
  const Pack first = Slice(pack, 0, pack.size() / 2);
  const Pack second = Slice(pack, pack.size() / 2, pack.size());
  if (!is_valid_(Combine(probes_, first))) FindInvalid(first);
  if (!is_valid_(Combine(probes_, second))) FindInvalid(second);
}

Narrower::Found Narrower::Resolve(const Pack& pack) {
  if (pack.empty()) return Found::kNothing;
  const Verdict* verdict = Ask(pack);
  if (verdict == nullptr) return Found::kPending;
  if (verdict->skip == Skip::kNotTheSameProgram && pack.size() > 1) {
    if (validated_.insert(pack).second) FindInvalid(pack);
    const Pack valid = Without(pack, skipped_);
    return valid.size() < pack.size() ? Resolve(valid) : Halve(pack);
  }
  if (verdict->skip == Skip::kRefusedOnPurpose && pack.size() > 1) return Halve(pack);
  if (verdict->skip != Skip::kNone) {
    skipped_.insert(pack.begin(), pack.end());
    return Found::kSomething;
  }
  if (pack.size() == 1) {
    if (verdict->reference_failed) failing_in_reference_.insert(pack[0]);
    if (Fails(*verdict)) failing_.insert(pack);
    return Fails(*verdict) || verdict->reference_failed ? Found::kSomething : Found::kNothing;
  }
  if (verdict->reference_failed) return Halve(pack);
  if (!Fails(*verdict)) return Found::kNothing;
  const auto located = [](const Violation& violation) { return !violation.spots.empty(); };
  if (std::ranges::all_of(verdict->violations, located)) return ResolveSpots(pack, *verdict);
  searched_blindly_ = true;
  return Halve(pack);
}

// The probes whose markers are at the spot or, failing that, the nearest; and `reach` more each
// way.
Pack Narrower::Suspects(const Pack& pack, const Spot& spot, size_t reach) {
  if (gap_positions_.empty()) {
    const CodeRuler ruler(seed_.language().Scan(seed_.text()));
    for (const Gap& gap : seed_.gaps()) gap_positions_.push_back(ruler.At(gap.span.begin));
  }
  const Sites sites = Combine(probes_, pack);
  const Edits edits = Render(seed_, sites);
  std::vector<size_t> at;
  for (size_t i = 0; i < sites.size() && !spot.markers.empty(); ++i) {
    const auto is_there = [&](int marker) { return Contains(spot.markers, marker); };
    if (std::ranges::any_of(FindMarkers(edits[i].text), is_there)) at.push_back(i);
  }
  const auto position = [this](const Site& site) { return gap_positions_[site.gap]; };
  const size_t first =
      std::ranges::lower_bound(sites, spot.code.begin, {}, position) - sites.begin();
  const size_t end = std::ranges::upper_bound(sites, spot.code.end, {}, position) - sites.begin();
  // A directive has no marker.
  for (size_t i = first; i < end; ++i) {
    if (spot.markers.empty() || FindMarkers(edits[i].text).empty()) at.push_back(i);
  }
  if (at.empty() && first > 0) at.push_back(first - 1);
  if (first >= end && spot.markers.empty() && first < sites.size()) at.push_back(first);

  Pack suspects = pack;
  std::erase_if(suspects, [&](uint32_t member) {
    return std::ranges::none_of(probes_[member], [&](const Site& site) {
      const size_t index =
          std::ranges::lower_bound(sites, site.gap, {}, &Site::gap) - sites.begin();
      return std::ranges::any_of(
          at, [&](size_t i) { return index + reach >= i && index <= i + reach; });
    });
  });
  return suspects;
}

Narrower::Found Narrower::ResolveSpots(const Pack& pack, const Verdict& verdict) {
  Pack guilty;
  std::vector<const Spot*> unexplained;
  bool pending = false;
  const LongWork work;
  for (const Violation& violation : verdict.violations) {
    for (const Spot& spot : violation.spots) {
      work.Check();
      Found found = Found::kNothing;
      for (const uint32_t suspect : Suspects(pack, spot, 0)) {
        const Found alone = Resolve({suspect});
        if (alone == Found::kSomething) guilty.push_back(suspect);
        found = Either(found, alone);
      }
      pending |= found == Found::kPending;
      if (found == Found::kNothing) unexplained.push_back(&spot);
    }
  }
  if (pending) return Found::kPending;
  const Pack rest = Without(pack, guilty);
  const auto search_rest = [&] {
    return guilty.empty() ? Halve(pack) : Either(Found::kSomething, Resolve(rest));
  };
  if (std::ranges::any_of(verdict.violations, &Violation::Masks)) return search_rest();
  // The other probes were judged in the same outputs, and passed.
  Found found = Found::kSomething;
  for (const Spot* spot : unexplained) {
    work.Check();
    const Pack near = Without(Suspects(pack, *spot, kNeighbourhood), guilty);
    const Found nearby = near.size() < rest.size() ? Resolve(near) : Found::kNothing;
    if (nearby == Found::kNothing) return search_rest();
    found = Either(found, nearby);
  }
  return found;
}

Narrower::Found Narrower::Halve(const Pack& pack) {
  const Found first = Resolve(Slice(pack, 0, pack.size() / 2));
  const Found found = Either(first, Resolve(Slice(pack, pack.size() / 2, pack.size())));
  return found == Found::kNothing && Fails(VerdictOf(pack)) ? Minimise(pack) : found;
}

// For a pack that fails although neither half does: leaves out parts while it still fails.
Narrower::Found Narrower::Minimise(const Pack& pack) {
  if (pack.size() == 1) return Resolve(pack);
  for (const size_t parts : {std::min<size_t>(pack.size(), 6), pack.size()}) {
    std::vector<Pack> smaller;
    Pack needed;
    bool pending = false;
    for (size_t i = 0; i < parts; ++i) {
      const Pack part = Slice(pack, pack.size() * i / parts, pack.size() * (i + 1) / parts);
      const Verdict* verdict = Ask(Without(pack, part));
      pending |= verdict == nullptr;
      if (verdict != nullptr && Fails(*verdict)) {
        smaller.push_back(Without(pack, part));
      } else {
        needed.insert(needed.end(), part.begin(), part.end());
      }
    }
    if (pending) return Found::kPending;
    if (smaller.empty()) continue;
    const Verdict* verdict = needed.empty() ? &VerdictOf(smaller[0]) : Ask(needed);
    if (verdict == nullptr) return Found::kPending;
    return Minimise(!needed.empty() && Fails(*verdict) ? needed : smaller[0]);
  }
  failing_.insert(pack);
  return Found::kSomething;
}

}  // namespace fuzzd
