#include "service/target/cache.h"

#include "generators/base/hash.h"

namespace fuzzd {
namespace {

size_t Weight(const Outcome& outcome) {
  constexpr size_t kBookkeeping = 256;
  return kBookkeeping + outcome.output.capacity() + outcome.message.capacity();
}

}  // namespace

OutcomeCache::Key OutcomeCache::KeyOf(uint64_t program, std::string_view input) {
  return {Hash64(input, program), Hash64(input, ~program)};
}

OutcomePtr OutcomeCache::Find(const Key& key) {
  const std::lock_guard lock(mutex_);
  const auto found = index_.find(key);
  if (found == index_.end()) return nullptr;
  entries_.splice(entries_.begin(), entries_, found->second);
  return found->second->second;
}

void OutcomeCache::Add(const Key& key, OutcomePtr outcome) {
  const std::lock_guard lock(mutex_);
  if (const auto known = index_.find(key); known != index_.end()) {
    // A failure may have been an accident.
    if (known->second->second->ok() || !outcome->ok()) return;
    bytes_ -= Weight(*known->second->second);
    entries_.erase(known->second);
  }
  bytes_ += Weight(*outcome);
  entries_.emplace_front(key, std::move(outcome));
  index_[key] = entries_.begin();
  for (; bytes_ > max_bytes_; entries_.pop_back()) {
    bytes_ -= Weight(*entries_.back().second);
    index_.erase(entries_.back().first);
  }
}

std::vector<OutcomeCache::Entry> OutcomeCache::Recent(size_t max_bytes) const {
  const std::lock_guard lock(mutex_);
  std::vector<Entry> recent;
  size_t bytes = 0;
  for (const Entry& entry : entries_) {
    bytes += Weight(*entry.second);
    if (bytes > max_bytes) break;
    recent.push_back(entry);
  }
  return recent;
}

}  // namespace fuzzd
