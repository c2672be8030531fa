#include "generators/comments/pairs.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "generators/base/hash.h"
#include "generators/base/long_work.h"

namespace fuzzd {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 7> kKindPairs = {{
    {"block", "block"},
    {"line", "line"},
    {"line-own", "line-own"},
    {"block", "line"},
    {"line", "block"},
    {"line", "line-own"},
    {"line-own", "line"},
}};

// Farther pairs stop being listed once there are this many times the cap to draw from.
constexpr size_t kPoolPerCap = 16;

using RecipePair = std::pair<const Recipe*, const Recipe*>;

struct Pair {
  Site first;
  Site second;
  double draw = 0;  // The lowest are kept.
};

// Calls `visit` for the legal pairs among gaps [begin, end) by rising distance, for as long as
// `more` holds at the start of a distance.
template <typename More, typename Visit>
void ForEachPair(const Seed& seed, uint32_t begin, uint32_t end,
                 const std::vector<RecipePair>& recipes, More more, Visit visit) {
  const LongWork work;
  for (uint32_t distance = 1; distance < end - begin && more(); ++distance) {
    work.Check();
    for (uint32_t gap = begin; gap + distance < end; ++gap) {
      for (const auto& [one, other] : recipes) {
        const Site first{gap, one};
        const Site second{gap + distance, other};
        if (IsLegal(seed, first) && IsLegal(seed, second)) visit(first, second);
      }
    }
  }
}

void AddSample(const Seed& seed, uint32_t begin, uint32_t end,
               const std::vector<RecipePair>& recipes, size_t cap, ProbeList& list) {
  const uint64_t salt = Hash64(seed.tree().Text(seed.gaps()[begin].declaration));
  std::vector<Pair> pool;
  size_t listed = 0;
  const auto keep_lowest = [&] {
    std::ranges::stable_sort(pool, {}, &Pair::draw);
    pool.resize(cap);
  };
  ForEachPair(
      seed, begin, end, recipes, [&] { return listed < kPoolPerCap * cap; },
      [&](Site first, Site second) {
        const double distance = second.gap - first.gap;
        const auto random = static_cast<double>(Mix(salt, listed++) >> 11);
        pool.push_back({first, second, random * distance * distance});
        // A large declaration has millions of pairs at each distance.
        if (pool.size() > 2 * kPoolPerCap * cap) keep_lowest();
      });
  if (listed > cap) {
    keep_lowest();
    std::ranges::stable_sort(pool, {}, [](const Pair& p) { return p.second.gap - p.first.gap; });
  }
  for (const Pair& pair : pool) list.Add(pair.first, pair.second);
}

}  // namespace

std::unique_ptr<Generator> MakePairsGenerator(const Seed& seed, const GeneratorOptions& options) {
  std::vector<RecipePair> recipes;
  for (const auto& [one, other] : kKindPairs) {
    const RecipePair pair(options.book->Find(one), options.book->Find(other));
    if (pair.first != nullptr && pair.second != nullptr) recipes.push_back(pair);
  }
  const LongWork work;
  auto list = std::make_unique<ProbeList>(seed);
  const std::vector<Gap>& gaps = seed.gaps();
  for (uint32_t begin = 0, end = 0; begin < gaps.size(); begin = end) {
    while (end < gaps.size() && gaps[end].declaration == gaps[begin].declaration) ++end;
    if (gaps[begin].declaration == kNoNode) continue;
    work.Check();
    if (options.pairs_cap > 0) {
      AddSample(seed, begin, end, recipes, options.pairs_cap, *list);
    } else {
      ForEachPair(
          seed, begin, end, recipes, [] { return true; },
          [&](Site first, Site second) { list->Add(first, second); });
    }
  }
  list->Interleave();
  return list;
}

}  // namespace fuzzd
