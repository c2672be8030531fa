#include "service/coverage/block_set.h"

#include <algorithm>

namespace fuzzd {

size_t BlockSet::size() const {
  size_t count = 0;
  for (const auto& [file, blocks] : files) count += blocks.size();
  return count;
}

bool BlockSet::Has(const BlockId& block) const {
  const auto found = files.find(block.file);
  return found != files.end() && std::ranges::binary_search(found->second, block.index);
}

void BlockSet::Add(const BlockSet& more) {
  for (const auto& [file, blocks] : more.files) {
    std::vector<uint32_t> both;
    std::ranges::set_union(files[file], blocks, std::back_inserter(both));
    files[file] = std::move(both);
  }
}

BlockSet BlockSet::Without(const BlockSet& other) const {
  BlockSet rest;
  for (const auto& [file, blocks] : files) {
    const auto theirs = other.files.find(file);
    if (theirs == other.files.end()) {
      rest.files[file] = blocks;
    } else if (!std::ranges::includes(theirs->second, blocks)) {
      std::ranges::set_difference(blocks, theirs->second, std::back_inserter(rest.files[file]));
    }
  }
  return rest;
}

BlockSet BlockSet::Within(const BlockSet& other) const {
  BlockSet shared;
  for (const auto& [file, blocks] : files) {
    if (const auto theirs = other.files.find(file); theirs != other.files.end())
      std::ranges::set_intersection(blocks, theirs->second, std::back_inserter(shared.files[file]));
  }
  return shared;
}

}  // namespace fuzzd
