#include "generators/probe/windowed.h"

#include <algorithm>
#include <deque>
#include <mutex>
#include <vector>

namespace fuzzd {
namespace {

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

std::unique_ptr<Generator> Windowed(std::function<std::unique_ptr<Generator>()> make) {
  std::unique_ptr<Generator> whole = make();
  if (whole->size() <= kMostKeptWhole) return whole;
  return std::make_unique<WindowedGenerator>(std::move(make), *whole);
}

}  // namespace fuzzd
