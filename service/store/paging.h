#pragma once

#include <cstdint>
#include <vector>

namespace fuzzd {

// Over HTTP.
inline constexpr int64_t kLargestPage = 1000;

// A part of a list.
struct Paging {
  int64_t limit = -1;  // Negative for all.
  int64_t offset = 0;
};

template <typename Item>
struct Page {
  int64_t total = 0;
  std::vector<Item> items;
};

}  // namespace fuzzd
