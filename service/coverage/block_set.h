// Blocks of a pin's code. A set means the same in every process that runs that pin.
#pragma once

#include <cstdint>
#include <map>

#include <string>
#include <vector>

namespace fuzzd {

struct BlockId {
  std::string file;
  uint32_t index = 0;

  auto operator<=>(const BlockId&) const = default;
};

struct BlockSet {
  // Sorted, by the name of the file. A file may be known, and have none.
  std::map<std::string, std::vector<uint32_t>> files;

  size_t size() const;
  bool empty() const { return size() == 0; }
  bool Has(const BlockId& block) const;

  void Add(const BlockSet& more);
  // Keeps the files that `other` does not know.
  BlockSet Without(const BlockSet& other) const;
  BlockSet Within(const BlockSet& other) const;
};

}  // namespace fuzzd
