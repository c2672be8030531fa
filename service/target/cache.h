// Outcomes by program and input, within a fixed size. Thread-safe.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <list>
#include <mutex>
#include <string_view>
#include <utility>
#include <vector>

#include "service/target/outcome.h"

namespace fuzzd {

class OutcomeCache {
 public:
  using Key = std::pair<uint64_t, uint64_t>;
  using Entry = std::pair<Key, OutcomePtr>;

  static constexpr size_t kDefaultBytes = size_t{48} << 20;
  explicit OutcomeCache(size_t max_bytes = kDefaultBytes) : max_bytes_(max_bytes) {}

  // `program` identifies the pin, its arguments and the language.
  static Key KeyOf(uint64_t program, std::string_view input);

  OutcomePtr Find(const Key& key);
  void Add(const Key& key, OutcomePtr outcome);
  // The entries used last, newest first.
  std::vector<Entry> Recent(size_t max_bytes) const;

 private:
  const size_t max_bytes_;
  mutable std::mutex mutex_;
  std::list<Entry> entries_;  // Newest first.
  absl::flat_hash_map<Key, std::list<Entry>::iterator> index_;
  size_t bytes_ = 0;
};

}  // namespace fuzzd
