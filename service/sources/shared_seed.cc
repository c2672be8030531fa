#include "service/sources/shared_seed.h"

#include <mutex>
#include <vector>

namespace fuzzd {

std::shared_ptr<const Seed> SharedSeed(const Language& language, std::string_view text) {
  // Smaller ones are not worth the search.
  constexpr size_t kLeastSharedBytes = 32 << 10;
  if (text.size() < kLeastSharedBytes) return std::make_shared<const Seed>(language, text);

  static std::mutex mutex;
  static std::vector<std::weak_ptr<const Seed>> live;
  const std::lock_guard lock(mutex);
  std::erase_if(live, [](const auto& seed) { return seed.expired(); });
  for (const std::weak_ptr<const Seed>& entry : live) {
    std::shared_ptr<const Seed> seed = entry.lock();
    if (seed && &seed->language() == &language && seed->text() == text) return seed;
  }
  auto seed = std::make_shared<const Seed>(language, text);
  live.push_back(seed);
  return seed;
}

}  // namespace fuzzd
