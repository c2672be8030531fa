#include "generators/probe/generator.h"

#include <algorithm>
#include <deque>
#include <mutex>
#include <vector>

#include "generators/base/error.h"
#include "generators/base/hash.h"

namespace fuzzd {
namespace {

constexpr size_t kMaxProbesPerSeed = 20'000'000;

constexpr uint64_t kMostKeptWhole = 1 << 19;
constexpr uint64_t kProbesPerWindow = 1 << 16;
// Jobs that are under way may lie on both sides of a window's edge, and one far behind.
constexpr size_t kMostWindows = 3;

class WindowedGenerator : public Generator {
 public:
  WindowedGenerator(std::function<std::unique_ptr<Generator>()> make, const Generator& whole)
      : make_(std::move(make)),
        size_(whole.size()),
        illegal_(whole.illegal()),
        windows_{Cut(whole, 0)} {}

  uint64_t size() const override { return size_; }
  uint64_t illegal() const override { return illegal_; }

  Sites At(uint64_t index) const override {
    const std::lock_guard lock(mutex_);
    const uint64_t begin = index - index % kProbesPerWindow;
    const auto kept = std::ranges::find(windows_, begin, &Window::begin);
    if (kept != windows_.end()) return kept->probes[index - begin];
    if (windows_.size() == kMostWindows) windows_.pop_front();
    return windows_.emplace_back(Cut(*make_(), begin)).probes[index - begin];
  }

 private:
  struct Window {
    uint64_t begin = 0;
    std::vector<Sites> probes;
  };

  static Window Cut(const Generator& whole, uint64_t begin) {
    Window window{begin};
    for (uint64_t index = begin; index < std::min(begin + kProbesPerWindow, whole.size()); ++index)
      window.probes.push_back(whole.At(index));
    return window;
  }

  const std::function<std::unique_ptr<Generator>()> make_;
  const uint64_t size_;
  const uint64_t illegal_;
  mutable std::mutex mutex_;
  mutable std::deque<Window> windows_;
};

}  // namespace

uint8_t ProbeList::Intern(const Recipe* recipe) {
  const size_t index = std::ranges::find(recipes_, recipe) - recipes_.begin();
  if (index > UINT8_MAX) Fail("a lane has more than {} kinds of probe", UINT8_MAX);
  if (index == recipes_.size()) recipes_.push_back(recipe);
  return static_cast<uint8_t>(index);
}

void ProbeList::Add(Site first, Site second) {
  if (!IsLegal(seed_, first) || (second.recipe != nullptr && !IsLegal(seed_, second))) {
    ++illegal_;
    return;
  }
  if (entries_.size() == kMaxProbesPerSeed) {
    Fail("more than {} probes in one seed; split the file, or cap the pairs", kMaxProbesPerSeed);
  }
  entries_.push_back({first.gap, second.gap, 0, Intern(first.recipe), Intern(second.recipe)});
}

void ProbeList::PutNewContextsFirst() {
  std::vector<bool> seen(seed_.contexts().size() * recipes_.size());
  for (Entry& entry : entries_) {
    const size_t key = seed_.gaps()[entry.gap].context * recipes_.size() + entry.recipe;
    // Shuffled within each class, so that a pack is not all of one kind in one place.
    const auto shuffle = static_cast<uint32_t>(Mix(entry.gap, entry.recipe) >> 33);
    entry.order = (seen[key] ? uint32_t{1} << 31 : 0) | shuffle;
    seen[key] = true;
  }
  std::ranges::stable_sort(entries_, {}, &Entry::order);
}

void ProbeList::Interleave() {
  std::vector<uint32_t> dealt(seed_.units());
  for (Entry& entry : entries_) {
    entry.order = dealt[UnitOf(seed_, {entry.gap, recipes_[entry.recipe]})]++;
  }
  std::ranges::stable_sort(entries_, {}, &Entry::order);
}

Sites ProbeList::At(uint64_t index) const {
  const Entry& entry = entries_[index];
  Sites sites = {{entry.gap, recipes_[entry.recipe]}};
  if (entry.second_recipe != 0) sites.push_back({entry.second_gap, recipes_[entry.second_recipe]});
  return sites;
}

std::unique_ptr<Generator> Windowed(std::function<std::unique_ptr<Generator>()> make) {
  std::unique_ptr<Generator> whole = make();
  if (whole->size() <= kMostKeptWhole) return whole;
  return std::make_unique<WindowedGenerator>(std::move(make), *whole);
}

}  // namespace fuzzd
